// The menus and the stack of the Charts tab. The game and the ante serve the other tabs too.

import { treeOf } from "charts/chart.js";
import { choose } from "charts/choice.js";
import { nearest } from "lists.js";
import { change, state } from "state.js";
import { byId, fillMenu, typedStack, unlabelled } from "widgets/dom.js";
import { makeSlider } from "widgets/slider.js";
import { bigBlinds, listed } from "words.js";

export function drawGameMenus({ game, ante }, options) {
  fillMenu("game", unlabelled(options.game), game);
  fillMenu("ante", unlabelled(options.ante), ante);
}

export function drawControls(chart, options) {
  const { series, place } = chart;
  const { keys, positions, seatsInWords } = treeOf(series);
  drawGameMenus(place, options);
  fillMenu("variant", unlabelled(options.variant), place.variant);
  byId("variant-field").hidden = options.variant.length < 2;
  byId("variant-label").textContent = series.opening ? "Opener" : series.stacks ? "Table" : "Case";
  const seats = options.seat.map((seat) => [keys[seat], seatsInWords[seat]]);
  fillMenu("seat", seats, place.seat);
  const named = (allIn) => listed(allIn.map((seat) => positions[seat])) || "nobody";
  const facings = options.facing.map(({ facing, allIn }) => [facing, named(allIn)]);
  fillMenu("facing", facings, place.facing);
  byId("facing").classList.toggle("call", chart.decision.allIn.length > 0);
  drawStack(chart);
}

function drawStack({ series, depth, stack, sweptSeat }) {
  const deepest = series.depths.length - 1;
  const whose = sweptSeat === null ? "Stack" : `${treeOf(series).positions[sweptSeat]} stack`;
  byId("stack-field").hidden = Boolean(series.stacks);
  byId("stack-label").textContent = whose;
  byId("stack-typed").value = stack;
  byId("shallower").disabled = depth === 0;
  byId("deeper").disabled = depth === deepest;
  Object.assign(byId("stack"), { max: deepest, value: depth });
  byId("stack").setAttribute("aria-valuetext", bigBlinds(stack));
}

function goToDepth(depth) {
  const stack = choose(state).chart.series.depths[depth];
  if (stack !== undefined) change({ stack: String(stack) }, "stack");
}

/** By one big blind, or to the next depth if that is further. */
function step(direction) {
  const { series, depth, stack } = choose(state).chart;
  const next = nearest(series.depths, stack + direction);
  goToDepth(next === depth ? depth + direction : next);
}

for (const key of ["game", "ante", "variant", "facing"]) {
  byId(key).onchange = ({ target }) => change({ [key]: target.value });
}
// Who was all-in belongs to the last seat's spot. A new seat starts first in.
byId("seat").onchange = ({ target }) => change({ seat: target.value, facing: "" });
byId("shallower").onclick = () => step(-1);
byId("deeper").onclick = () => step(1);
byId("stack-typed").onfocus = ({ target }) => target.select();
byId("stack-typed").onchange = ({ target }) => change({ stack: typedStack(target) || state.stack });
makeSlider("stack", () => goToDepth);
