// Builds elements. A string only ever becomes a text node, so callers' words stay words.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h("p.quiet", {id: "x"}, "words")`. The attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  const element = fill(document.createElement(tag), attributes, children);
  element.classList.add(...classes);
  return element;
}

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replaces the children. Those with a `data-key` keep the focus, and stay open. */
export function redraw(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  const open = [...parent.querySelectorAll("details[open]")].map((own) => own.dataset.key);
  parent.replaceChildren(...present(children));
  for (const own of parent.querySelectorAll("[data-key]")) {
    if (open.includes(own.dataset.key)) own.open = true;
    if (own.dataset.key === focused) own.focus({ preventScroll: true });
  }
}

/** Tells a screen reader. */
export const announce = (words) => document.querySelector("#spoken").replaceChildren(h("p", words));

/** A warning that stays until it is replaced, or cleared by giving no words. */
export function alarm(name, words, action) {
  const alarms = document.querySelector("#alarms");
  const old = [...alarms.children].find((own) => own.dataset.name === name);
  if (old?.firstChild.textContent === words) return;
  old?.remove();
  if (words) alarms.append(h("div.alarm", { "data-name": name }, h("p", words), action));
}

/** A warning that stays until it is dismissed. */
export const complain = (words) =>
  alarm(
    words,
    words,
    button("Dismiss", () => alarm(words)),
  );

/** Wraps a handler, so that its failure is shown. */
export const guarded = (action) => async (event) => {
  try {
    await action(event);
  } catch (error) {
    complain(error.message);
  }
};

export function button(words, action, attributes = {}) {
  // The second half of a double click would land on whatever the first half brought up.
  const onclick = guarded((event) => event.detail < 2 && action(event));
  return h("button", { type: "button", onclick, ...attributes }, words);
}

export const key = (name) => h("kbd", { "aria-hidden": "true" }, name);

export const heading = (title, lead, ...tools) =>
  h("header.heading", h("div", h("h1", title), h("p.quiet", lead)), h("div.row", tools));

export const empty = (title, ...words) => h("div.card.empty", h("h2", title), h("p.quiet", words));

export const badge = (words, tone = "plain") => h(`span.badge.${tone}`, words);

/** On a narrow screen, a long name breaks between its words. */
export function intentName(intent) {
  if (intent === null) return h("em", "reject");
  const parts = intent.split(/(?<=[_,(+])/).map((part, place) => [place > 0 && h("wbr"), part]);
  return h("bdi.name", parts);
}

export function bar(share) {
  const element = h("span.bar", { "aria-hidden": "true" });
  element.style.setProperty("--share", Math.min(share, 1));
  return element;
}

/** Each row's first cell heads it. `numeric` has the columns that are set flush right. */
export function table(name, columns, rows, numeric = []) {
  const cell = (tag, scope) => (content, place) =>
    h(tag, { scope, class: numeric.includes(place) && "number" }, content);
  const line = (cells) =>
    h(
      "tr",
      cells.map((own, place) => (place ? cell("td") : cell("th", "row"))(own, place)),
    );
  return h(
    "div.scroll",
    { role: "group", "aria-label": name, tabindex: 0, "data-key": `table ${name}` },
    h("table", h("thead", h("tr", columns.map(cell("th", "col")))), h("tbody", rows.map(line))),
  );
}
