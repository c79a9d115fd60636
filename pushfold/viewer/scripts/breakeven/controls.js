// The ways to change the calling range: the menu, the slider, painting, pasting and the buttons.

import { OWN, TOP } from "address.js";
import { Edit, asOwn, callWeights, isKept, undoEdit } from "breakeven/caller.js";
import { keptRanges, ownRanges } from "breakeven/own.js";
import { data } from "data.js";
import { HANDS, shareOf } from "ranges/hands.js";
import { Unreadable } from "ranges/parts.js";
import { readRange } from "ranges/reading.js";
import { state } from "state.js";
import { byId, fillMenu, setText, unlabelled } from "widgets/dom.js";
import { actionLook, handAt, makeGrid } from "widgets/grid.js";
import { makeSlider } from "widgets/slider.js";
import { onStroke } from "widgets/strokes.js";
import { percent } from "words.js";

// A pointer paints by strokes. A click with no pointer behind it came from the keyboard.
const drawCalls = makeGrid("paint-grid", (hand, { detail }) => detail || paintByKey(hand));

export function drawControls(view, weights) {
  const isTop = view.caller === TOP;
  const top = [TOP, `Top ${view.top}%`];
  const named = unlabelled(data.callers.map(({ name }) => name));
  fillMenu("caller", [top, ...ownOptions(view), ...named], view.caller);
  fillMenu("ante", unlabelled(data.blinds.map(({ name }) => name)), view.ante);
  byId("top").value = isTop ? view.top : 100 * shareOf(weights);
  setText("top-label", isTop ? top[1] : `Calls ${percent(shareOf(weights))}`);
  byId("undo").disabled = !view.undo.length;
  byId("clear").disabled = !shareOf(weights);
  byId("delete").disabled = view.caller !== OWN;
  setText("paste-problem", "");
  setText("ranges-storage", keptRanges.problem);
  drawCalls((hand) => callLook(weights[hand]));
}

/** A hand that calls some of the time is filled that far. */
function callLook(weight) {
  const part = `linear-gradient(90deg, var(--call) ${100 * weight}%, var(--stripe) 0)`;
  const fill = weight > 0 && weight < 1 ? part : "";
  return { ...actionLook(weight, ["call", "fold"]), number: "", fill };
}

/** The state's own range is `OWN`, and each of the others has its number after that. */
function ownOptions(view) {
  const option = ({ number, text }) => [
    number === view.own && isKept(view) ? OWN : `${OWN} ${number}`,
    `Your range ${number}: ${percent(shareOf(readRange(text)))}`,
  ];
  const isNew = view.range && !isKept(view);
  return [...ownRanges().map(option), ...(isNew ? [[OWN, "Your own range"]] : [])];
}

/** A stroke that starts on a call takes hands out. Any other puts them in. */
function beginPaint(firstHand) {
  const [edit, weights] = [new Edit(), [...callWeights(state)]];
  const [weight, number] = [weights[firstHand] ? 0 : 1, edit.paintedNumber];
  const paint = (hands) => {
    const changed = hands.filter((hand) => weights[hand] !== weight);
    for (const hand of changed) weights[hand] = weight;
    if (changed.length) edit.show(asOwn(weights, number));
  };
  return { paint, end: () => edit.keep() };
}

function paintByKey(hand) {
  const { paint, end } = beginPaint(hand);
  paint([hand]);
  end();
}

/** A pointer's place on the grid, in cells. */
function placeOf({ clientX, clientY }) {
  const { left, top, width, height } = byId("paint-grid").getBoundingClientRect();
  return [(13 * (clientY - top)) / height, (13 * (clientX - left)) / width];
}

/** A fast drag reports few points, so the line between two is walked in quarters of a cell. */
function handsAlong(from, to) {
  const steps = Math.ceil(4 * Math.hypot(to[0] - from[0], to[1] - from[1])) || 1;
  const point = (step) => from.map((start, axis) => start + ((to[axis] - start) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => point(step).map(Math.floor))
    .filter((cell) => cell.every((place) => place >= 0 && place < 13))
    .map((cell) => handAt(...cell));
}

onStroke(byId("paint-grid"), (down) => {
  let last = placeOf(down);
  const { paint, end } = beginPaint(handAt(...last.map(Math.floor)));
  return { follow: (event) => paint(handsAlong(last, (last = placeOf(event)))), end };
});

makeSlider("top", () => {
  const edit = new Edit();
  return (top) => edit.show({ caller: TOP, top: String(top) });
});

function startRange(weights) {
  const edit = new Edit();
  edit.show(asOwn(weights, edit.newNumber)).keep();
}

byId("paste-form").onsubmit = (event) => {
  event.preventDefault();
  try {
    startRange(readRange(byId("paste").value));
    byId("paste").value = "";
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    setText("paste-problem", error.message);
  }
};
byId("caller").onchange = ({ target: { value } }) => {
  const own = ownRanges().find(({ number }) => value === `${OWN} ${number}`);
  if (own) new Edit().show({ caller: OWN, range: own.text, own: own.number }).keep();
  else new Edit().show({ caller: value });
};
byId("clear").onclick = () => startRange(HANDS.map(() => 0));
byId("delete").onclick = () => {
  const edit = new Edit();
  if (isKept(state)) edit.write(state.own, "");
  edit.show({ caller: TOP, range: "", own: undefined });
};
byId("undo").onclick = undoEdit;
