// The error budget: whether it is verified, and the measured error of accepted turns.

import { h, table } from "./dom.js";
import { THIN } from "./rates.js";
import { number, percent, plural } from "./words.js";

const STATES = { confirming: "Confirming", measured: "Measured", unverified: "Unverified" };

/** An error of a few percent needs its decimal. */
const fine = (share) => `${Number((100 * share).toFixed(1))}%`;
const likely = ({ low, high }) => `${fine(low)} to ${fine(high)}`;

function stand({ state, threshold, audited, answers }) {
  if (state === "unverified")
    return "No answers are used, so the model’s own thresholds decide. They are an estimate.";
  if (state === "confirming")
    return `The bot asks until callers’ answers show that accepting is safe. It has ${plural(answers, "answer")}.`;
  return `It accepts from a confidence of ${percent(threshold)}, and confirms ${percent(audited)} of those turns at random.`;
}

export function budgetNotice(budget) {
  if (!budget || (budget.state !== "unverified" && !budget.unverified_turns)) return false;
  const which =
    budget.state === "unverified" ? "" : ` for ${plural(budget.unverified_turns, "recent turn")}`;
  return h(
    "p.notice.warn",
    `The error budget is unverified${which}: the model’s own thresholds decided, and callers’ answers did not check them. Audit labels still measure the error.`,
  );
}

export function budgetCard(budget) {
  if (!budget) return false;
  const { allowed, state, error, intents } = budget;
  const part = (title, figure, words) =>
    h("div.tile", h("h2.eyebrow", title), h("strong", figure), h("p.quiet.small", words));
  const rows = Object.entries(intents).map(([name, intent]) => [
    name,
    fine(intent.allowed),
    STATES[intent.state],
    intent.error ? likely(intent.error) : "–",
    number(intent.error?.checked ?? 0),
  ]);
  const heads = ["Intent", "Budget", "State", "Wrong when accepted", "Turns checked"];
  return h(
    "section.card.stack",
    h(
      "div.budget",
      part(`Error budget of ${fine(allowed)}`, STATES[state], stand(budget)),
      part(
        "Wrong when accepted",
        error?.checked >= THIN ? fine(error.value) : "Too early",
        error
          ? `Likely ${likely(error)}, from ${plural(error.checked, "turn")} checked at random.`
          : "No accepted turn has been checked yet.",
      ),
    ),
    rows.length > 0 && table("Intents with budgets of their own", heads, rows, [1, 3, 4]),
  );
}
