// The bot's versions: a list, one in full (#versions/3), or two side by side (#versions/2,3).

import { get, post } from "./api.js";
import { bot, refresh, watch, watchFor } from "./bot.js";
import { confirm } from "./dialogs.js";
import {
  announce,
  badge,
  button,
  empty,
  guarded,
  h,
  heading,
  intentName,
  redraw,
  table,
} from "./dom.js";
import { caution } from "./overview.js";
import { RATES, describe, rateOf, sum } from "./rates.js";
import { moment, number } from "./words.js";

const TONES = {
  live: "good",
  waiting: "warn",
  "rolled back": "warn",
  blocked: "bad",
  failed: "bad",
};
const DATA = {
  intents: "Intents",
  examples: "Examples",
  labels: "Labelled turns",
  yeses: "Yeses",
  noes: "Noes",
  unlabelled: "Unlabelled turns",
  held_out: "Turns held out",
  set_aside: "Disputed turns left out",
};
const JUDGED_ON = {
  audit: "Errors on audited turns",
  answers: "Errors on callers’ answers",
  examples: "Errors on the examples",
};

export async function showVersions(parent, signal, part) {
  const notice = h("div.optional"),
    body = h("div.stack");
  const load = part ? inFull(body, part.split(",", 2).map(Number)) : inList(body);
  const retrain = button("Retrain now", async () => {
    await post("admin/retrain");
    announce("A retraining was asked for.");
    await refresh();
  });
  const lead =
    "Each training makes a version, which is compared with the live one before it may answer.";
  parent.append(
    heading(
      "Versions",
      lead,
      part && h("a.button", { href: "#versions" }, "All versions"),
      retrain,
    ),
    notice,
    body,
  );
  watch((overview) => {
    redraw(notice, caution(overview));
    retrain.disabled = overview.working === "retrain";
    retrain.textContent = retrain.disabled ? "Training…" : "Retrain now";
  }, signal);
  watchFor(
    ({ version, caution, working, evidence }) => [version, caution, working, evidence],
    guarded(load),
    signal,
  );
  if (!bot.overview) await refresh(); // the buttons depend on it
  await load();
}

const status = (version) =>
  badge(version.watched ? "live, watched" : version.status, TONES[version.status]);

/** The buttons for what can be done with a version. */
function verbs(version) {
  const { number: own, status, kept, replaced } = version;
  const verb = (words, question, warning, path, body) =>
    button(
      words,
      async () => {
        if (!(await confirm(question, warning, words))) return;
        announce(`Version ${(await post(path, body)).version} is live.`);
        await refresh();
      },
      { "aria-label": `${words}: version ${own}`, "data-key": `${words} ${own}` },
    );
  const back = (words, to) =>
    verb(
      words,
      `Roll back to version ${to}?`,
      "It answers callers at once. New versions then wait until somebody promotes one.",
      "admin/rollback",
      { to },
    );
  const promote = (words, warning) =>
    verb(
      words,
      `Promote version ${own}?`,
      `${warning}Any rollback is lifted, so new versions may go live again.`,
      `admin/versions/${own}/promote`,
    );
  if (status === "live") {
    return [
      bot.overview?.caution === "held" && promote("Lift the rollback", ""),
      replaced && back("Roll back", replaced),
    ];
  }
  if (!kept) return [];
  if (status === "replaced") return [back("Go back to it", own)];
  return [promote("Promote", `${version.reason} It answers callers at once. `)];
}

function inList(body) {
  let oldest = Infinity,
    ticked = [];
  const compare = button(
    "Compare the two ticked",
    () => (location.hash = `versions/${ticked.toSorted((a, b) => a - b)}`),
  );

  function tick(own, on) {
    ticked = [...ticked.filter((other) => other !== own), ...(on ? [own] : [])].slice(-2);
    for (const box of body.querySelectorAll("input"))
      box.checked = ticked.includes(Number(box.value));
    compare.disabled = ticked.length < 2;
  }

  const line = (version) => {
    const own = version.number,
      onchange = ({ target }) => tick(own, target.checked);
    const box = h("input", {
      type: "checkbox",
      value: own,
      "aria-label": `Compare version ${own}`,
      "data-key": `tick ${own}`,
      onchange,
    });
    return [
      h(
        "span.tick",
        box,
        h("a.whole", { href: `#versions/${own}`, "data-key": own }, `Version ${own}`),
      ),
      status(version),
      h("span.whole", moment(version.time)),
      h("p.reason", version.reason),
      h("div.row.end", verbs(version)),
    ];
  };

  return async function load() {
    let { versions } = await get("admin/versions");
    const last = () => versions.at(-1)?.number ?? 1;
    while (last() > oldest)
      versions = [...versions, ...(await get(`admin/versions?before=${last()}`)).versions];
    if (!versions.length)
      return redraw(
        body,
        empty(
          "No versions yet",
          "Label a few turns, or add examples to the bot’s folder, and the first is trained.",
        ),
      );
    const older = () => {
      oldest = last() - 1;
      return load();
    };
    redraw(
      body,
      h(
        "div.card.flush.wrapped",
        table(
          "Versions",
          ["Version", "Status", "Made", "Why", h("span.unseen", "Actions")],
          versions.map(line),
        ),
      ),
      h(
        "div.row",
        versions.length > 1 && compare,
        last() > 1 && button("Show older versions", older),
      ),
    );
    tick(null, false);
  };
}

const inFull = (body, numbers) => async () => {
  const versions = await Promise.all(numbers.map((own) => get(`admin/versions/${own}`)));
  const summary = (version) =>
    h(
      "section.card.stack.tight",
      h(
        "div.row.apart",
        h("div.row", h("h2", `Version ${version.number}`), status(version)),
        h("div.row", verbs(version)),
      ),
      h("p", version.reason),
      h(
        "p.quiet.small",
        `Made ${moment(version.time)}`,
        version.report.seconds && `, in ${version.report.seconds} s`,
        !version.kept && ". Its model is not kept",
      ),
    );
  redraw(
    body,
    h("div.columns", versions.map(summary)),
    ...versions.map(faults),
    figures(versions),
    h("div.columns", versions.map(changes)),
  );
};

function figures(versions) {
  const part = (title, rows) => {
    const cells = rows.map(([name, read]) => [
      name,
      ...versions.map((version) => read(version) ?? "–"),
    ]);
    const known = cells.filter((row) => row.slice(1).some((cell) => cell !== "–"));
    const columns = [title, ...versions.map((version) => `Version ${version.number}`)];
    return known.length > 0 && h("div.card.flush.even", table(title, columns, known, [1, 2]));
  };
  const data =
    (name) =>
    ({ report }) =>
      report.data?.[name] === undefined ? null : number(report.data[name]);
  const errors =
    (name) =>
    ({ report }) => {
      const { turns, errors, live_errors } = report.comparison?.[name] ?? {};
      return turns ? `${number(errors)} of ${number(turns)}, against ${number(live_errors)}` : null;
    };
  return [
    part(
      "Trained on",
      Object.entries(DATA).map(([name, words]) => [words, data(name)]),
    ),
    part("Against the version then live", [
      ["Compared with", ({ report }) => report.compared_with && `Version ${report.compared_with}`],
      ...Object.entries(JUDGED_ON).map(([name, words]) => [words, errors(name)]),
    ]),
    part("The bot’s tests", [
      ["Tests", ({ report }) => report.tests && number(report.tests.count)],
      ["Failed", ({ report }) => report.tests && number(report.tests.failed)],
      [
        "Rows with their words, left out of training",
        ({ report }) => report.tests && number(report.tests.left_out),
      ],
    ]),
    part("While live, on its own callers", [
      ["Turns", ({ counts }) => (sum(counts) ? number(sum(counts)) : null)],
      ...RATES.map((rate) => [rate.title, ({ counts }) => describe(rateOf(rate, counts))]),
    ]),
  ];
}

/** Each row has a turn's words, then what to say beneath them. */
const turnList = (label, rows) =>
  rows.length > 0 &&
  h(
    "ul.changes",
    { tabindex: 0, "aria-label": label },
    rows.map(([text, ...note]) => h("li", h("bdi", text), h("p.quiet.small", ...note))),
  );

const move = ([text, before, after]) => [text, intentName(before), " → ", intentName(after)];

function faults({ number: own, report, harmed }) {
  const card = (title, words, list) =>
    h("section.card.stack.tight", h("h2", ...title), words && h("p.quiet.small", words), list);
  const cards = harmed.map(({ intent, reason, turns }) =>
    card(
      [`What version ${own} does to `, intentName(intent)],
      reason,
      turnList(
        `Turns that version ${own} takes from ${intent}`,
        turns.map(({ text, after }) => move([text, intent, after])),
      ),
    ),
  );
  const failures = (report.tests?.failures ?? []).map(({ place, text, faults, new: fresh }) => [
    text,
    `${place}: ${faults.join("; ")}.${fresh ? " The version before it did better." : ""}`,
  ]);
  const title = `Tests that version ${own} fails`;
  if (failures.length) cards.unshift(card([title], null, turnList(title, failures)));
  return cards.length > 0 && h("div.columns", cards);
}

function changes({ number: own, report, changes }) {
  const list = (name, rows) => turnList(`${name} version ${own}`, rows.map(move));
  const { changed } = report,
    broken = report.comparison?.broken ?? [];
  const shown = changes.length < changed?.changed ? ` Here are ${number(changes.length)}.` : "";
  const words = changed
    ? `It answers ${number(changed.changed)} of the newest ${number(changed.turns)} turns otherwise than version ${report.compared_with}.${shown}`
    : "It was not compared with another version.";
  return h(
    "section.card.stack.tight",
    h("h2", `What version ${own} changed`),
    h("p.quiet.small", words),
    list(
      "Answers changed by",
      changes.map(({ text, before, after }) => [text, before, after]),
    ),
    broken.length > 0 && h("h3", "Examples that it breaks"),
    list(
      "Examples broken by",
      broken.map(({ text, intent, answered }) => [text, intent, answered]),
    ),
  );
}
