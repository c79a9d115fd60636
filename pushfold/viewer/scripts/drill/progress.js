// The score, spot by spot, and the misses that are to come back.

import { isAt, keptRecord } from "drill/storage.js";
import { sum } from "lists.js";

// A miss returns after the first of these many hands, and after the next each time it is right.
const INTERVALS = [3, 10, 30, 100];

const total = (spots, key) => sum(spots.map((spot) => spot[key]));

export function score() {
  const { spots, misses } = keptRecord.read();
  const [answered, missed, lost] = ["answered", "missed", "lost"].map((key) => total(spots, key));
  return { answered, right: answered - missed, lost, waiting: misses.length };
}

export function weakestSpots(count) {
  const missed = keptRecord.read().spots.filter((spot) => spot.missed);
  return missed.sort((a, b) => b.lost - a.lost).slice(0, count);
}

/** The places of the misses whose turn has come, the longest waiting first. */
export function duePlaces() {
  const { spots, misses } = keptRecord.read();
  const answered = total(spots, "answered");
  const due = misses.filter((miss) => miss.due <= answered);
  return due.sort((a, b) => a.due - b.due).map(({ place }) => place);
}

/** Returns after how many hands the question comes back, if it does. */
export function record({ chart, hand }, cost, isRight) {
  const progress = keptRecord.read();
  const { stack, ...place } = chart.place;
  if (!progress.spots.some(isAt(place))) {
    progress.spots.push({ place, title: chart.decision.title, answered: 0, missed: 0, lost: 0 });
  }
  const spot = progress.spots.find(isAt(place));
  spot.answered += 1;
  if (!isRight) {
    spot.missed += 1;
    spot.lost += cost;
    spot.lastMiss = chart.placeOf(hand);
  }
  const interval = schedule(progress, chart.placeOf(hand), isRight);
  keptRecord.write(progress);
  return interval;
}

function schedule(progress, place, isRight) {
  const earlier = progress.misses.find(isAt(place));
  const answered = total(progress.spots, "answered");
  // A miss that chance deals again before its turn has not been remembered for long enough.
  if (isRight && !(earlier?.due < answered)) return undefined;
  const streak = isRight ? earlier.streak + 1 : 0;
  const interval = INTERVALS[streak];
  progress.misses = progress.misses.filter((miss) => miss !== earlier);
  if (interval) progress.misses.push({ place, streak, due: answered + interval });
  return interval;
}
