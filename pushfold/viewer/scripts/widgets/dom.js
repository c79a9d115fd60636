// Making and filling elements. Names come from users' files, so they reach the page only as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** An element with nothing to say is hidden. */
export function setText(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: !text });
}

export function fillCard(id, heading, ...lines) {
  const paragraphs = lines.filter(Boolean).map((line) => element("p", {}, line));
  byId(id).replaceChildren(element("h3", {}, heading), ...paragraphs);
}

/** `options` are [value, label] pairs. An open menu would close if they were needlessly remade. */
export function fillMenu(id, options, chosen) {
  const menu = byId(id);
  if (menu.dataset.options !== JSON.stringify(options)) {
    menu.dataset.options = JSON.stringify(options);
    menu.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  }
  menu.value = chosen;
}

/** A button for each value. They are kept while the values are, so one in use keeps the focus. */
export function keptButtons(id, values, onPress) {
  const row = byId(id);
  if (row.dataset.values !== values.join()) {
    row.dataset.values = values.join();
    const button = (value) =>
      element("button", { value, onclick: (event) => onPress(value, event) });
    row.replaceChildren(...values.map(button));
  }
  return [...row.children];
}

/** Call it before drawing, and its result after. If the control that had the focus has gone by
 *  then, the focus goes to the nearest one that is left. */
export function keepFocus() {
  const around = [];
  for (let each = document.activeElement; each && each !== document.body; each = each.parentElement) {
    around.push(each);
  }
  const isUsable = (control) =>
    control.offsetParent && !control.disabled && getComputedStyle(control).visibility === "visible";
  return () => {
    const hasMoved = ![around[0], document.body].includes(document.activeElement);
    if (!around.length || hasMoved || isUsable(around[0])) return;
    const near = around.flatMap((each) => [...each.querySelectorAll("button, [tabindex]")]);
    near.find(isUsable)?.focus({ preventScroll: true });
  };
}

export const unlabelled = (values) => values.map((value) => [value, value]);

/** It keeps its room while it is hidden, so that nothing moves when it appears. */
export function showInPlace(id, isShown) {
  byId(id).style.visibility = isShown ? "" : "hidden";
}
