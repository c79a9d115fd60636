// The big blind's calling range: the top x%, a set's range, a pool's, or the player's own.
// `state.range` is the last of those to be shown, and `state.own` is its number.

import { OWN, TOP } from "address.js";
import { nextNumber, ownRanges, setRange, textOf } from "breakeven/own.js";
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
  // An address gives only a range's text.
  const own = wish.own ?? ownRanges().find(({ text }) => text === range)?.number;
  // An address with a range, and no word of the caller, means that range.
  return { range, own, top, caller: keptOrFirst(names, wish.caller || OWN) };
}

/** A pool's range at 10 bb, and each hand's stack, combos and equity, at the view's ante. */
export function poolAt(view) {
  const byAnte = namedCaller(view)?.byAnte;
  return byAnte && (byAnte[view.ante] ?? byAnte[data.blinds[0].name]);
}

export function callWeights(view) {
  if (view.caller === OWN) return readRange(view.range);
  return (poolAt(view) ?? namedCaller(view))?.weights ?? topRange(Number(view.top));
}

/** It is not, if it is new and empty, or if Back has led to it as it was before some edit. */
export const isKept = ({ own, range }) => Boolean(range) && textOf(own) === range;

/** One step of Undo: the view before it, and what it did to each kept range. */
export class Edit {
  constructor() {
    const { caller, top, range, own } = state;
    this.step = { view: { caller, top, range, own }, writes: [] };
    this.undo = [...state.undo, this.step];
    // A range that only an address holds is given a number, so that no edit can lose it.
    this.adopted = range && range !== "none" && !own ? nextNumber() : 0;
    this.newNumber = this.adopted ? this.adopted + 1 : nextNumber();
  }

  /** Painting changes the range that is shown. Over any other, it starts a new one. */
  get paintedNumber() {
    const { view } = this.step;
    if (view.caller !== OWN) return this.newNumber;
    return this.adopted || (isKept(view) ? view.own : this.newNumber);
  }

  show(changes) {
    change({ ...changes, undo: this.undo }, "calling range");
    return this;
  }

  /** Once the edit is over, since a stroke may yet be cancelled. An empty new range is not kept. */
  keep() {
    if (state.undo !== this.undo) return;
    if (this.adopted) this.write(this.adopted, this.step.view.range);
    if (state.range !== "none" || textOf(state.own)) this.write(state.own, state.range);
    amend({});
  }

  write(number, text) {
    this.step.writes.unshift({ number, before: textOf(number), after: text });
    setRange(number, text);
    return this;
  }
}

export const asOwn = (weights, own) => ({ caller: OWN, range: rangeText(weights), own });

export function undoEdit() {
  const { view, writes } = state.undo.at(-1);
  for (const { number, before, after } of writes) {
    // Another tab may have changed it since. Then both are kept.
    if (textOf(number) === after) setRange(number, before);
    else if (before) setRange(nextNumber(), before);
  }
  amend({ ...view, undo: state.undo.slice(0, -1) });
}
