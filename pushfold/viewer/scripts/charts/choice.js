// From what the state asks for to a chart that this file has.
// Each choice narrows the next: game, ante, variant, stack, seat, and what has happened so far.

import { Chart, decisionsOf, namesOf, seatOf } from "charts/chart.js";
import { data } from "data.js";
import { distinct, keptOrFirst, nearest } from "lists.js";
import { withoutSizes } from "words.js";

const [USUAL_STACK, USUAL_ROUND_STACK] = [10, 15];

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
  const usual = series.isRound ? USUAL_ROUND_STACK : USUAL_STACK;
  const depth = nearest(
    series.depths,
    Number.isFinite(parseFloat(wish.stack)) ? parseFloat(wish.stack) : usual,
  );
  const decisions = decisionsOf(series, depth);
  options.seat = distinct(decisions.map((decision) => decision.seat)).sort();
  const ofSeat = (position) => decisions.filter((each) => seatOf(series, each) === position);
  // A player who is studying re-shoves does not mean to become the next opener.
  const isOpener = wish.seat === namesOf(series).keys[series.opening?.seat];
  const keepsSeat = ofSeat(wish.seat).length > 0 && !(isOpener && wish.facing === "nobody");
  const first = firstDecision(series, decisions);
  options.facing = ofSeat(keepsSeat ? wish.seat : seatOf(series, first));
  const nearestLine = () => (series.own ? null : likestLine(options.facing, wish.facing));
  const kept = keepsSeat && (sameLine(options.facing, wish.facing) ?? nearestLine());
  if (!kept) options.facing = ofSeat(seatOf(series, first));
  return { chart: new Chart(series, decisions.indexOf(kept || first), depth), options };
}

/** A review's is the player's own, and a set's is the one that its pages start from. */
function firstDecision({ own, start }, decisions) {
  return decisions[own?.number] ?? decisions.find(({ line }) => line === start) ?? decisions[0];
}

/** A raise's size changes with the stack. */
function sameLine(decisions, wish) {
  const exact = decisions.find(({ facing }) => facing === wish);
  return exact ?? decisions.find(({ facing }) => withoutSizes(facing) === withoutSizes(wish));
}

/** Against the same opponents if it can be, whatever they did, and with as few others as can be. */
function likestLine(decisions, wish) {
  const seatsIn = (facing) => (facing || "nobody").replace(/-[^,]*/g, "").split(",");
  const wanted = seatsIn(wish);
  const unlikeness = ({ facing }) => {
    const own = seatsIn(facing);
    const lost = wanted.filter((seat) => !own.includes(seat)).length;
    return 10 * lost + Math.abs(own.length - wanted.length) + Number(own[0] !== wanted[0]) / 2;
  };
  return decisions[nearest(decisions.map(unlikeness), 0)];
}

/** The state's keys for the chosen chart. */
export function settlePlace(wish) {
  const { chart } = choose(wish);
  // A table of unequal stacks has no depth to choose, so the stack waits for the next game.
  const keepsStack = chart.series.stacks || Number(wish.stack) === chart.stack;
  const learn = wish.learn && chart.series.learned.length ? "yes" : "";
  return { ...chart.place, ...(keepsStack && { stack: wish.stack }), learn };
}
