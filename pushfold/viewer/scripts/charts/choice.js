// From what the state asks for to a chart that this file has.
// Each choice narrows the next: game, ante, variant, seat, who is all-in, stack.

import { Chart, seatOf, treeOf } from "charts/chart.js";
import { data } from "data.js";
import { distinct, keptOrFirst, nearest } from "lists.js";

const USUAL_STACK = 10;

/** The chart, and the `options` that there were at each step. */
export function choose(wish) {
  const options = {};
  let candidates = data.series;
  for (const key of ["game", "ante", "variant"]) {
    options[key] = distinct(candidates.map((series) => series[key]));
    const chosen = keptOrFirst(options[key], wish[key]);
    candidates = candidates.filter((series) => series[key] === chosen);
  }
  const [series] = candidates;
  const { decisions, keys } = treeOf(series);
  options.seat = distinct(decisions.map((decision) => decision.seat)).sort();
  const ofSeat = (position) => decisions.filter((each) => seatOf(series, each) === position);
  // A player who is studying re-shoves does not mean to become the next opener.
  const isOpener = wish.seat === keys[series.opening?.seat];
  const keepsSeat = ofSeat(wish.seat).length > 0 && !(isOpener && wish.facing === "nobody");
  options.facing = ofSeat(keepsSeat ? wish.seat : seatOf(series, decisions[0]));
  const kept = keepsSeat && options.facing.find(({ facing }) => facing === wish.facing);
  const number = decisions.indexOf(kept || options.facing[0]);
  const stack = Number.isFinite(parseFloat(wish.stack)) ? parseFloat(wish.stack) : USUAL_STACK;
  return { chart: new Chart(series, number, nearest(series.depths, stack)), options };
}

/** The state's keys for the chosen chart. */
export function settlePlace(wish) {
  const { chart } = choose(wish);
  // A table of unequal stacks has no depth to choose, so the stack waits for the next game.
  const keepsStack = chart.series.stacks || Number(wish.stack) === chart.stack;
  const learn = wish.learn && chart.series.learned.length ? "yes" : "";
  return { ...chart.place, ...(keepsStack && { stack: wish.stack }), learn };
}
