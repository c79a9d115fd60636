// The menus and the stack of the Charts tab. The game and the ante serve the other tabs too.

import { namesOf, turnsOf } from "charts/chart.js";
import { choose } from "charts/choice.js";
import { data } from "data.js";
import { distinct, nearest } from "lists.js";
import { change, state } from "state.js";
import { byId, fillMenu, unlabelled } from "widgets/dom.js";
import { makeSlider } from "widgets/slider.js";
import { onStackTyped } from "widgets/stacks.js";
import { bigBlinds, commas, listed } from "words.js";

export function drawGameMenus({ game, ante }, options) {
  fillMenu("game", unlabelled(options.game), game);
  fillMenu("ante", unlabelled(options.ante), ante);
}

export function drawControls(chart, options) {
  const { series, place } = chart;
  const { keys, positions, seatsInWords } = namesOf(series);
  drawGameMenus(place, options);
  fillMenu(
    "variant",
    options.variant.map((name) => [name, name || "usual"]),
    place.variant,
  );
  const ofGame = data.series.filter(({ game }) => game === series.game);
  byId("variant-field").hidden = distinct(ofGame.map(({ variant }) => variant)).length < 2;
  const kind = series.own ? "Hand" : series.opening ? "Opener" : series.stacks ? "Table" : "Case";
  byId("variant-label").textContent = kind;
  const stackOf = (seat) => (series.stacks ? ` (${bigBlinds(series.stacks[seat])})` : "");
  const withStack = (seat) => positions[seat] + stackOf(seat);
  const inWords = (seat) => seatsInWords[seat].replace(positions[seat], withStack(seat));
  const seats = options.seat.map((seat) => [keys[seat], inWords(seat)]);
  fillMenu("seat", seats, place.seat);
  const named = (decision) => {
    const turns = turnsOf(decision).filter(({ status }) => status !== "folded");
    const soFar = turns.map(({ seat, did }) => `${withStack(seat)} ${did}`);
    if (chart.isRound) return commas(...soFar) || "first in";
    const allIn = turns.filter(({ status }) => status === "all-in");
    return listed(allIn.map(({ seat }) => withStack(seat))) || "nobody";
  };
  fillMenu(
    "facing",
    options.facing.map((each) => [each.facing, named(each)]),
    place.facing,
  );
  byId("facing-label").textContent = chart.isRound ? "So far" : "Already all-in";
  byId("facing").classList.toggle("faced", place.facing !== "nobody");
  drawStack(chart);
}

function drawStack({ series, depth, stack, sweptSeat }) {
  const deepest = series.depths.length - 1;
  const whose = sweptSeat === null ? "Stack" : `${namesOf(series).positions[sweptSeat]} stack`;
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

for (const key of ["game", "ante"]) {
  byId(key).onchange = ({ target }) => change({ [key]: target.value });
}
byId("variant").onchange = ({ target }) => {
  // Each of a review's hands has its own seat.
  const afresh = choose(state).chart.series.own && { seat: "", facing: "", hand: "" };
  change({ variant: target.value, ...afresh });
};
// What has happened belongs to the last seat's spot. A new seat starts first in.
byId("seat").onchange = ({ target }) => change({ seat: target.value, facing: "" });
byId("facing").onchange = ({ target }) => change({ seat: state.seat, facing: target.value });
byId("shallower").onclick = () => step(-1);
byId("deeper").onclick = () => step(1);
onStackTyped("stack-typed", (stack) => change({ stack: stack || state.stack }));
makeSlider("stack", () => goToDepth);
