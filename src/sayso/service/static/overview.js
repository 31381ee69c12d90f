// How the bot is doing: what needs a look, its training, and its rates over time.

import { bot, refresh, watch } from "./bot.js";
import { budgetCard, budgetNotice } from "./budget.js";
import { countChart, rateChart, when } from "./charts.js";
import { h, heading, redraw, table } from "./dom.js";
import { RATES, THIN, describe, pooled, range, rateOf, sum } from "./rates.js";
import { number, percent, plural } from "./words.js";

const PERIODS = {
  1: "The last day",
  7: "The last week",
  30: "The last 30 days",
  366: "The last year",
};
const STEPS = {
  600: "ten minutes",
  3600: "an hour",
  21600: "six hours",
  86400: "a day",
  604800: "a week",
};
const WORK = {
  retrain: "A new version is in training",
  survey: "Rows to label are being chosen",
  sweep: "Erased turns are being cleared",
};
const CAUTIONS = {
  held: "A rollback is in force. New versions wait until somebody promotes one.",
  wary: "The bot rolled itself back, as noes rose. A new version now has to be clearly better.",
};

export const caution = (overview, ...more) =>
  overview.caution in CAUTIONS && h("p.notice.warn", CAUTIONS[overview.caution], more);

export function showOverview(parent, signal) {
  const body = h("div.stack");
  const onchange = ({ target }) => {
    bot.days = Number(target.value);
    refresh();
  };
  const options = Object.entries(PERIODS).map(([value, words]) =>
    h("option", { value, selected: value === `${bot.days}` }, words),
  );
  const tools = [
    h("select", { "aria-label": "Period", onchange }, options),
    h("a.button", { href: "export", download: true }, "Export turns"),
  ];
  parent.append(heading("Overview", "How the bot is doing with its callers.", tools), body);
  const draw = (overview) =>
    redraw(body, notices(overview), tiles(overview), budgetCard(overview.budget), charts(overview));
  watch(draw, signal);
}

const link = (view, words) => [" ", h("a", { href: `#${view}`, "data-key": words }, words)];

function notices(overview) {
  const rising = Object.entries(overview.drift).filter(([, trend]) => trend.rising);
  return [
    caution(overview, link("versions", "See the versions")),
    budgetNotice(overview.budget),
    rising.map(([name, { recent, earlier }]) =>
      h(
        "p.notice.warn",
        `Drift: ${name} have risen to ${describe(recent)}, from ${describe(earlier)}.`,
      ),
    ),
    overview.clusters > 0 &&
      h(
        "p.notice",
        `No intent covers ${plural(overview.clusters, "cluster")} of turns.`,
        link("clusters", "Have a look"),
      ),
  ];
}

function tiles({ version, promotion, automatic, working, evidence, queue, drift }) {
  const tile = (title, figure, words) =>
    h("section.card.tile", h("h2.eyebrow", title), h("strong", figure), h("p.quiet.small", words));
  const trends = Object.values(drift);
  const judged = trends.some(
    ({ recent, earlier }) => Math.min(recent.total, earlier.total) >= THIN,
  );
  const progress = automatic
    ? `${number(evidence.new)} of ${number(evidence.needed)} points of new evidence`
    : "Only when you ask";
  const steady = judged ? "Steady" : "Too early";
  return h(
    "div.tiles",
    tile(
      "Live",
      version ? `Version ${version}` : "No model",
      version ? `Promotion is ${promotion}` : "Label a few turns to train one",
    ),
    tile("Training", working ? "At work" : "Idle", WORK[working] ?? progress),
    tile(
      "To label",
      number(queue),
      queue ? link("label", "Start labelling") : "The queue is empty",
    ),
    tile(
      "Drift",
      trends.some(({ rising }) => rising) ? "Rising" : steady,
      "Recent rejects and noes, against earlier ones",
    ),
  );
}

function charts({ series, totals, step }) {
  const span = { first: series[0]?.time, last: series.at(-1)?.time, step };
  const rates = RATES.filter((rate) => rate.none || sum(totals, rate.among));
  const counts = [
    { title: "Labels", names: ["label"], unit: "given", none: "No labels yet." },
    { title: "Turns", unit: "answered", none: "No calls yet." },
  ];
  const legend = `A column is ${STEPS[step]}. A dot pools enough time for ${THIN} cases, and is hollow with fewer. Its upright line is the 95% interval.`;
  return [
    h(
      "div.grid",
      rates.map((rate) => ratePanel(rate, series, totals, span)),
      counts.map((own) => countPanel(own, series, totals, span)),
    ),
    series.length > 0 && h("p.quiet.small", legend),
  ];
}

function ratePanel(rate, series, totals, span) {
  const whole = rateOf(rate, totals),
    { title, unit } = rate;
  const points = pooled(rate, series);
  if (!points.length) return panel(title, null, rate.none);
  const counted = `${number(whole.events)} of ${number(whole.total)}`;
  const [figure, words] =
    whole.total < THIN
      ? [counted, `${unit}: too few to tell. Likely ${range(whole)}.`]
      : [percent(whole.events / whole.total), `${counted} ${unit}. Likely ${range(whole)}.`];
  const rows = points.map((point) => [when(point.time, span), describe(point), range(point)]);
  return panel(
    title,
    figure,
    words,
    rateChart(title, points, span),
    table(title, ["From", title, "95% interval"], rows, [1, 2]),
  );
}

function countPanel({ title, names, unit, none }, series, totals, span) {
  const points = series
    .map(({ time, counts }) => ({ time, count: sum(counts, names) }))
    .filter(({ count }) => count > 0);
  if (!points.length) return panel(title, null, none);
  const rows = points.map(({ time, count }) => [when(time, span), number(count)]);
  return panel(
    title,
    number(sum(totals, names)),
    unit,
    countChart(title, points, span),
    table(title, ["From", title], rows, [1]),
  );
}

const panel = (title, figure, words, chart, figures) =>
  h(
    "section.card.stack.tight.panel",
    h("h2.eyebrow", title),
    h("p", figure && [h("strong", figure), " "], h("span.quiet.small.under", words)),
    chart,
    figures &&
      h(
        "details",
        { "data-key": title },
        h("summary.small", { "data-key": `open ${title}` }, "As a table"),
        figures,
      ),
  );
