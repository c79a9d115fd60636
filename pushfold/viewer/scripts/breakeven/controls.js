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
import { makePaintedGrid } from "widgets/painting.js";
import { makeSlider } from "widgets/slider.js";
import { percent } from "words.js";

const drawCalls = makePaintedGrid("paint-grid", () => {
  const edit = new Edit();
  const number = edit.paintedNumber;
  const show = (weights) => edit.show(asOwn(weights, number));
  return { weights: callWeights(state), show, end: () => edit.keep() };
});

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
  drawCalls(weights);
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
