// Tries an utterance as a caller would: the bot proposes, and you say yes or no.

import { post } from "./api.js";
import { bot, watch } from "./bot.js";
import {
  announce,
  badge,
  bar,
  button,
  empty,
  guarded,
  h,
  heading,
  intentName,
  redraw,
  table,
} from "./dom.js";
import { record } from "./microphone.js";
import { marked } from "./slots.js";
import { percent, quoted, slotValue } from "./words.js";

const DECISIONS = {
  accept: ["good", "Sure enough to act without asking."],
  confirm: ["warn", "Unsure, so the bot would ask the caller."],
  reject: ["bad", "None of the bot’s intents."],
};

export function showTry(parent, signal) {
  const input = h("input.large", {
    id: "said",
    required: true,
    autocomplete: "off",
    maxlength: 20_000,
  });
  const result = h("div.stack"),
    speech = h("p.quiet.small");
  let asked = 0;

  async function parse(path, body, text) {
    const own = ++asked;
    const reply = await post(path, body).catch((error) => error);
    if (own !== asked) return;
    if (reply instanceof Error) {
      redraw(result, empty("No answer", reply.message));
      announce(reply.message);
      return;
    }
    if (text === undefined) input.value = reply.text;
    else if (input.value === text) input.select();
    redraw(
      result,
      answer({ text, ...reply }, () => input.focus()),
    );
    announce(`${reply.intent ?? "No intent"}, ${percent(reply.confidence)}, ${reply.decision}.`);
  }

  const speak = microphone((wav) => parse("parse/audio", wav), signal);
  const onsubmit = guarded((event) => {
    event.preventDefault();
    return parse("parse", { text: input.value }, input.value);
  });
  const line = h("div.row.ask", input, h("button.primary", "Ask"), speak);
  parent.append(
    heading(
      "Try",
      "Say what a caller might. It is kept as a turn, and the bot learns from your yes or no.",
    ),
    h(
      "form.card.stack.tight",
      { onsubmit },
      h("label.field", { for: "said" }, "What the caller says"),
      line,
      speech,
    ),
    result,
  );
  input.focus();
  watch((overview) => {
    speak.hidden = !overview.speech;
    speech.hidden = overview.speech;
  }, signal);
  speak.hidden ||= !bot.overview;
  speech.append(
    "To speak instead, install ",
    h("code", "sayso[speech]"),
    ", add a ",
    h("code", "[speech]"),
  );
  speech.append(" section to ", h("code", "settings.toml"), " and start the bot again.");
}

function microphone(send, signal) {
  let recording = null,
    opening = false;
  const control = button("Speak", async () => {
    if (recording || opening) return recording?.stop();
    opening = true;
    recording = await record().finally(() => (opening = false));
    if (signal.aborted) recording.stop();
    show("Stop", "recording");
    try {
      const wav = await recording.wav;
      show("Hearing…", "");
      if (!signal.aborted) await send(wav);
    } finally {
      recording = null;
      show("Speak", "");
    }
  });
  const show = (words, look) => Object.assign(control, { textContent: words, className: look });
  signal.addEventListener("abort", () => recording?.stop());
  return control;
}

function answer(turn, finished) {
  const requests = [turn, ...(turn.also ?? [])],
    found = requests.flatMap((request) => request.slots);
  const understood = turn.intent === null && (turn.declined || turn.act);
  const chance = (share) => h("span.chance", bar(share), h("span", percent(share)));
  const ranking = turn.ranking
    .slice(0, 5)
    .map((own) => [intentName(own.intent), chance(own.confidence)]);
  const slots = found.map((slot) => [
    intentName(slot.name),
    h("bdi", slot.negated && h("em", "not "), slotValue(slot.value)),
    slot.confidence == null ? "" : percent(slot.confidence),
  ]);
  return h(
    "div.columns",
    h(
      "section.card.stack",
      h("h2.eyebrow", `Version ${turn.version} answers`),
      h(
        "p.utterance",
        { dir: "auto" },
        turn.text ? marked(turn.text, found) : h("em", "No words were heard."),
      ),
      requests.map((request) => verdict(request, turn.text)),
      turn.declined &&
        h(
          "p.row.declined",
          "Ruled out by the caller:",
          turn.declined.map((intent) => intentName(intent)),
        ),
      turn.act && h("p.row.act", "What any caller might say:", badge(turn.act.replace("_", " "))),
      h("p.quiet", understood ? "The caller makes no request." : DECISIONS[turn.decision][1]),
      turn.stored
        ? !understood && offers(turn, finished)
        : h("p.fault", "The store is down, so this turn was not kept and takes no answer."),
    ),
    h(
      "section.card.stack",
      h("h2.eyebrow", "In detail"),
      table("Ranking", ["Intent", "Chance"], ranking, [1]),
      slots.length > 0 && table("Slots", ["Slot", "Value", "Chance"], slots, [2]),
    ),
  );
}

function verdict({ intent, decision, confidence, start, end }, text) {
  // Offsets count code points, and a string's own indexes do not.
  const words = start !== undefined && [...text].slice(start, end).join("");
  return h(
    "div.stack.tight",
    h(
      "p.row.verdict",
      intentName(intent),
      badge(`${decision} · ${percent(confidence)}`, DECISIONS[decision][0]),
    ),
    words && h("p.quiet.small", "From ", h("bdi", quoted(words))),
  );
}

/** Asks about the intent, after each no about the next one, and then about each further request. */
function offers(turn, finished) {
  const past = h("ul.stack.tight.quiet"),
    question = h("div.row.apart");
  const further = [...new Set(turn.also?.map((request) => request.intent))].filter(
    (intent) => intent !== turn.intent,
  );

  function offer(intent, words) {
    const reply = (said) => async () => {
      const path = `turns/${encodeURIComponent(turn.id)}/feedback`;
      const { next } = await post(path, { answer: said, proposed: intent });
      if (!question.contains(asking)) return;
      past.append(h("li", `${said === "yes" ? "Yes" : "No"} to `, intentName(intent), "."));
      if (next) {
        offer(next.intent, "Then is it ");
      } else if (further.length) {
        offer(further.shift(), "And is it also ");
      } else {
        const end =
          said === "yes"
            ? "Recorded. The next training learns from it."
            : "Recorded. There is nothing else to offer.";
        redraw(question, h("p", end));
        finished();
      }
      announce(question.firstChild.textContent);
    };
    const asking = h("p", words, intentName(intent), "?");
    const yes = button("Yes", reply("yes"), { class: "primary", "data-key": "yes" });
    redraw(question, asking, h("div.row", yes, button("No", reply("no"), { "data-key": "no" })));
  }

  if (!turn.text || !turn.ranking.length) return null;
  offer(turn.intent ?? turn.ranking[0].intent, turn.intent ? "Is it " : "Is it after all ");
  return h("div.stack.tight.offers", past, question);
}
