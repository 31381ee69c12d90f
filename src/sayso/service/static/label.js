// The labelling view. It shows neither a row's weight nor why it was chosen, since either would
// give the audit sample away.

import { get } from "./api.js";
import { bot, watch, watchFor } from "./bot.js";
import { Desk } from "./desk.js";
import { intentEntries, isFree, pick } from "./dialogs.js";
import {
  announce,
  bar,
  button,
  empty,
  guarded,
  h,
  heading,
  intentName,
  key,
  redraw,
} from "./dom.js";
import { outbox } from "./outbox.js";
import { SlotEditor } from "./slots.js";
import { number, percent, plural, quoted } from "./words.js";

const NAME = "sayso labeller",
  NO_KEYS = "sayso no keys";
const MOST_CHOICES = 9,
  RECENT = 5;

/** The labeller's name, as a part of a label. */
export const signature = () => ({ labeller: localStorage.getItem(NAME)?.trim() || undefined });

export async function showLabel(parent, signal) {
  await new Labelling(parent, signal).open();
}

class Labelling {
  stage = h("section.stack", { "aria-label": "The row to label" });
  progress = h("div.stack");
  note = h("p.fault", { role: "alert" });
  pending = h("p", { role: "status" });
  /** For a turn with several requests: the intents chosen so far, and how many are still to come. */
  held = [];
  wanted = 1;
  intents = new Map();
  former = [];
  slotNames = new Set();
  editors = new WeakMap();
  /** The row on show and its choices, or what is said in its place. */
  shown = null;
  choices = [];
  actions = [
    { keys: ["f", "/"], words: "Search", run: () => this.search(false) },
    { keys: ["n"], words: "New intent", run: () => this.search(true) },
    { keys: ["a", "+"], words: "Another request", run: () => this.expect(this.wanted + 1) },
    { keys: ["r"], words: "Reject", run: () => this.label(null) },
    { keys: ["s"], words: "Skip", run: () => this.desk.skip() },
    { keys: ["m"], words: "Mark slots", run: () => this.editor.mark() },
    { keys: ["c"], run: () => this.editor.confirm() },
  ];

  constructor(parent, signal) {
    Object.assign(this, { parent, signal, desk: new Desk(signal, () => this.draw()) });
  }

  async open() {
    const { signal } = this;
    await this.readIntents();
    const side = h(
      "section.stack.side",
      { "aria-label": "Your work" },
      this.progress,
      preferences(),
    );
    this.parent.append(
      heading("Label", "What did the caller mean? Press a number, or find the intent."),
      h("div.desk", this.stage, side),
    );
    document.addEventListener("keydown", (event) => this.onKey(event), { signal });
    outbox.addEventListener("change", () => this.drawProgress(), { signal });
    outbox.addEventListener(
      "refused",
      guarded(() => this.readIntents()),
      { signal },
    );
    watch(() => this.draw(), signal);
    const takeUp = guarded(() => Promise.all([this.readIntents(), this.desk.claim()]));
    watchFor(({ version }) => version, takeUp, signal);
    this.desk.claim();
  }

  async readIntents() {
    const { intents, former, slots } = await get("admin/intents");
    for (const own of intents) this.intents.set(own.intent, own);
    for (const { intent } of former) this.intents.delete(intent);
    this.former = former;
    for (const name of slots) this.slotNames.add(name);
  }

  get editor() {
    const row = this.desk.rows[0];
    if (!this.editors.has(row)) {
      this.editors.set(row, new SlotEditor(row, this.slotNames, bot.overview?.language));
    }
    return this.editors.get(row);
  }

  label(intent) {
    if (this.editor.halfDone) {
      this.note.textContent = "Confirm the dashed slots with C, or remove them. Then choose again.";
      return;
    }
    if (intent !== null && !intent.includes("+") && !this.intents.has(intent)) {
      this.intents.set(intent, { intent, sample: this.desk.rows[0].text, live: false });
    }
    if (intent !== null && this.wanted > 1) return this.expect(this.wanted - 1, intent);
    const label = intent && [...new Set([...this.held, intent])].join("+");
    this.desk.label({ intent: label, slots: this.editor.label, ...signature() });
  }

  expect(wanted, ...chosen) {
    Object.assign(this, { wanted, held: [...this.held, ...chosen] });
    const sofar = this.held.map((intent) => [intentName(intent), " + "]);
    const words = `Choose ${plural(wanted, this.held.length ? "more intent" : "intent")}. U cancels.`;
    this.pending.hidden = wanted === 1 && !this.held.length;
    redraw(this.pending, !this.pending.hidden && [sofar, words]);
  }

  undo() {
    if (this.pending.hidden || !this.desk.rows.length) return this.desk.undo();
    this.held = [];
    this.expect(1);
  }

  async search(freshFirst) {
    const row = this.desk.rows[0];
    const options = { about: quoted(row.text), fresh: "New intent", freshFirst };
    const title = freshFirst ? "Name a new intent" : "Find an intent";
    const intent = await pick(title, intentEntries([...this.intents.values()]), options);
    if (intent && (await isFree(intent, this.former)) && row === this.desk.rows[0])
      this.label(intent);
  }

  onKey(event) {
    const typing = event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
    // Enter, held down on a suggestion, would label row after row.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (typing || event.repeat || event.altKey || event.defaultPrevented) return;
    const action = this.actionOf(event);
    if (!action) return;
    event.preventDefault();
    guarded(action)();
  }

  actionOf(event) {
    const letter = event.key.toLowerCase(),
      undo = () => this.undo();
    if (event.ctrlKey || event.metaKey) return letter === "z" && !event.shiftKey && undo;
    if (localStorage.getItem(NO_KEYS)) return null;
    if (letter === "u") return undo;
    if (!this.desk.rows.length) return null;
    // Letters go by what they type. Digits go by their place too, since AZERTY needs Shift for them.
    const named = this.actions.find(({ keys }) => keys.includes(letter));
    const digit = /^\d$/.exec(letter)?.[0] ?? /^Digit(\d)$/.exec(event.code)?.[1];
    const choice = this.choices[digit - 1];
    return named?.run ?? (choice && (() => this.label(choice.intent)));
  }

  draw() {
    const row = this.desk.rows[0],
      shown = row ?? this.absence().join();
    this.drawProgress();
    if (shown === this.shown) return;
    this.shown = shown;
    if (!row) {
      redraw(this.stage, empty(...this.absence()));
      announce(this.absence()[0]);
      return;
    }
    const known = row.suggestions.map(({ intent }) => intent);
    // No model can suggest an intent that was named after it was trained.
    const newer = [...this.intents.values()].filter(
      (own) => !own.live && !known.includes(own.intent),
    );
    this.choices = [...row.suggestions, ...newer.slice(known.length - MOST_CHOICES)];
    this.note.textContent = "";
    this.held = [];
    this.expect(1);
    this.editor.draw();
    redraw(this.stage, this.card(row));
    const offers = this.choices.slice(0, 3).map(({ intent }, place) => `${place + 1}, ${intent}.`);
    announce([`${row.text}.`, ...offers].join(" "));
  }

  card(row) {
    const tools = this.actions
      .filter(({ words }) => words)
      .map(({ keys: [letter], words, run }) =>
        button([key(letter.toUpperCase()), words], run, {
          "aria-keyshortcuts": letter,
          "data-key": words,
        }),
      );
    return h(
      "div.card.stack.task",
      h("h2.eyebrow", "The caller said", row.state && [", after ", h("bdi.name", row.state)]),
      this.editor.utterance,
      row.also_heard.length > 0 &&
        h("p.quiet.small", "Or perhaps: ", row.also_heard.map(quoted).join(", ")),
      this.editor.tools,
      this.note,
      this.pending,
      this.choices.length
        ? h(
            "ol.choices",
            this.choices.map((choice, place) => h("li", this.choice(choice, place + 1))),
          )
        : h("p.quiet", "There are no intents yet. Press N to name the first."),
      h("div.row", tools),
    );
  }

  choice({ intent, confidence }, digit) {
    const chance =
      confidence === undefined ? "new" : [bar(confidence), h("span", percent(confidence))];
    const content = [
      key(digit),
      h(
        "span.what",
        intentName(intent),
        h("span.quiet.small.clip", this.intents.get(intent)?.sample),
      ),
      h("span.chance", chance),
    ];
    return button(content, () => this.label(intent), {
      "aria-keyshortcuts": digit,
      "data-key": digit,
    });
  }

  absence() {
    const { waiting, exhausted, fault } = this.desk;
    if (fault) return ["No rows could be fetched", `${fault} The page goes on trying.`];
    if (!exhausted) return ["Fetching rows…", ""];
    if (waiting > 0)
      return ["Other labellers hold the rest", "A row comes here as soon as one is free."];
    if (bot.overview?.working)
      return ["The bot is at work", "Any rows that it chooses will appear here."];
    return [
      "Nothing waits for a label",
      "Rows appear here as calls come in. To bring in past traffic, run “sayso import BOT FILE”.",
    ];
  }

  drawProgress() {
    const { done, labelled, waiting } = this.desk,
      unsaved = outbox.waiting.length;
    const figure = (count, words) => h("p", h("strong", count), h("span.quiet.small", words));
    const step = ({ row, intent, skipped }) =>
      h(
        "li",
        h("bdi.clip", row.text),
        h("span.quiet.small.clip", skipped ? h("em", "skipped") : intentName(intent)),
      );
    redraw(
      this.progress,
      h(
        "div.figures",
        figure(number(labelled), "just labelled"),
        figure(waiting === null ? "–" : number(waiting), "in the queue"),
      ),
      nextTraining(bot.overview),
      h(
        "div.row.apart",
        h("p.quiet.small.saving", unsaved ? `Saving ${plural(unsaved, "change")}…` : "All saved"),
        button([key("U"), "Undo"], () => this.undo(), {
          "aria-keyshortcuts": "U",
          "aria-disabled": `${!done.length}`,
          "data-key": "undo",
        }),
      ),
      done.length > 0 &&
        h(
          "ol.recent",
          { "aria-label": "Your last labels" },
          done.slice(-RECENT).reverse().map(step),
        ),
    );
  }
}

function nextTraining(overview) {
  if (!overview?.automatic) return null;
  const share = Math.min(overview.evidence.new / overview.evidence.needed, 1);
  return h(
    "p.row.apart.quiet.small",
    "To the next training",
    h("span.chance", bar(share), h("span", percent(share))),
  );
}

function preferences() {
  const name = h("input", {
    value: localStorage.getItem(NAME),
    maxlength: 100,
    autocomplete: "name",
    oninput: () => localStorage.setItem(NAME, name.value.replace(/\p{Cc}/gu, " ")),
    onkeydown: (event) => event.key === "Enter" && name.closest("main").focus(),
  });
  const keys = h("input", {
    type: "checkbox",
    checked: !localStorage.getItem(NO_KEYS),
    onchange: () => localStorage.setItem(NO_KEYS, keys.checked ? "" : "yes"),
  });
  return h(
    "div.stack.preferences",
    h("label.field", "Your name (optional)", name),
    h("label.tick.small", keys, "Single-key shortcuts"),
  );
}
