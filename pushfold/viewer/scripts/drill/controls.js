// The drill's choices: how widely to deal, and which seats, kinds of decision and stacks.

import { choose } from "charts/choice.js";
import { drawGameMenus } from "charts/controls.js";
import { filterOptions, listOf, stackBounds } from "drill/choice.js";
import { change, state } from "state.js";
import { byId, element, fillMenu, keptButtons, setText, showInPlace } from "widgets/dom.js";
import { onStackTyped } from "widgets/stacks.js";
import { commas, spelled } from "words.js";

const FILTERS = ["seats", "kinds"];

export function drawControls(view) {
  const { chart, options } = choose(view);
  const [from, to] = stackBounds(view);
  const choices = filterOptions(view);
  const scope = drawScopeMenu(view, chart, options.variant);
  drawGameMenus(view, options);
  for (const key of FILTERS) drawToggles(key, choices[key], listOf(view[key]));
  showInPlace("drill-filters", view.deal !== "chart");
  byId("drill-stacks").hidden = Boolean(chart.series.stacks);
  [byId("from").value, byId("to").value] = [from, to];
  byId("drill-learn-field").hidden = !chart.series.learned.length;
  byId("drill-learn").checked = Boolean(view.learn);
  const filters = view.deal === "chart" ? [] : FILTERS.flatMap((key) => listOf(view[key]));
  const stacks = chart.series.stacks ? "" : `${from === to ? "" : `${from} to `}${to} bb`;
  const spots = view.deal === "game" && filters.length ? "" : scope;
  setText(
    "drill-summary",
    commas(spots, ...filters.map(spelled), stacks, view.learn && "to learn"),
  );
}

/** An option's value is the change that it asks for. Returns the chosen one's label. */
function drawScopeMenu({ deal, variant }, chart, variants) {
  const option = (changes, label) => [JSON.stringify(changes), label];
  const scopes = [
    option({ deal: "game" }, "every spot"),
    ...variants.filter(Boolean).map((name) => option({ deal: "variant", variant: name }, name)),
    option({ deal: "chart" }, `only ${commas(chart.decision.title, variant)}`),
  ];
  const chosen = JSON.stringify(deal === "variant" ? { deal, variant } : { deal });
  const [value, label] = scopes.find(([changes]) => changes === chosen) ?? scopes[0];
  fillMenu("deal", scopes, value);
  return label;
}

function drawToggles(key, values, chosen) {
  const toggle = (value) => change({ [key]: toggled(listOf(state[key]), value).join() }, key);
  for (const button of keptButtons(key, ["", ...values], toggle)) {
    button.replaceChildren(element("span", {}, spelled(button.value) || "all"));
    const isPressed = button.value ? chosen.includes(button.value) : !chosen.length;
    button.setAttribute("aria-pressed", isPressed);
  }
}

function toggled(chosen, value) {
  if (!value) return [];
  return chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value];
}

for (const key of ["from", "to"]) {
  onStackTyped(key, (stack) => {
    // A bound that passes the other takes it along.
    const [other, sign] = key === "from" ? ["to", 1] : ["from", -1];
    const passes = stack && state[other] && sign * (stack - state[other]) > 0;
    change({ [key]: stack, ...(passes && { [other]: stack }) });
  });
}
byId("deal").onchange = ({ target }) => change(JSON.parse(target.value));
byId("drill-learn").onchange = ({ target }) => change({ learn: target.checked ? "yes" : "" });
