// The big blind's calling range: the top x%, one of the sets' ranges, or one of the player's own.
// `state.range` is the last of those to be shown.

import { OWN, TOP } from "address.js";
import { keepRange } from "breakeven/own.js";
import { data } from "data.js";
import { keptOrFirst } from "lists.js";
import { topRange } from "ranges/hands.js";
import { isReadable, readRange } from "ranges/reading.js";
import { rangeText } from "ranges/writing.js";
import { amend, change, state } from "state.js";

const USUAL_TOP = "15";

export const namedCaller = ({ caller }) => data.callers.find(({ name }) => name === caller);

export function settleCaller(wish) {
  const range = isReadable(wish.range) ? wish.range : "";
  const top = wish.top && wish.top >= 0 && wish.top <= 100 ? wish.top : USUAL_TOP;
  const names = [TOP, ...(range ? [OWN] : []), ...data.callers.map(({ name }) => name)];
  // An address with a range, and no word of the caller, means that range.
  return { range, top, caller: keptOrFirst(names, wish.caller || OWN) };
}

export function callWeights(view) {
  if (view.caller === OWN) return readRange(view.range);
  return namedCaller(view)?.weights ?? topRange(Number(view.top));
}

/** One step of Undo. Painting changes the range that is shown, and all else leaves it as it is. */
export class Edit {
  constructor(isPainting = false) {
    const { caller, top, range } = state;
    keepRange(range); // it may have come from an address
    this.inPlace = isPainting && caller === OWN;
    this.undo = [...state.undo, { view: { caller, top, range }, inPlace: this.inPlace }];
    this.before = range;
  }

  show(changes) {
    change({ ...changes, undo: this.undo }, "calling range");
    return this;
  }

  keep() {
    if (state.caller === OWN) keepRange(state.range, this.inPlace ? this.before : "");
    amend({});
  }
}

export const asOwn = (weights) => ({ caller: OWN, range: rangeText(weights) });

export function undoEdit() {
  const { view, inPlace } = state.undo.at(-1);
  keepRange(view.range, inPlace ? state.range : "");
  amend({ ...view, undo: state.undo.slice(0, -1) });
}
