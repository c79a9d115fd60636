// A grid on which a range is painted. A stroke that starts in the range takes hands out of it.

import { byId } from "widgets/dom.js";
import { actionLook, handAt, makeGrid } from "widgets/grid.js";
import { onStroke } from "widgets/strokes.js";

/** `begin()` gives the range's `weights`, what to `show` as they change, and what to do at the `end`.
 *  Returns the function that draws a range. */
export function makePaintedGrid(id, begin) {
  function beginAt(firstHand) {
    const { weights: before, show, end } = begin();
    const [weights, weight] = [[...before], before[firstHand] ? 0 : 1];
    const paint = (hands) => {
      const changed = hands.filter((hand) => weights[hand] !== weight);
      for (const hand of changed) weights[hand] = weight;
      if (changed.length) show(weights);
    };
    return { paint, end: () => end(weights) };
  }

  /** A pointer's place on the grid, in cells. */
  function placeOf({ clientX, clientY }) {
    const { left, top, width, height } = byId(id).getBoundingClientRect();
    return [(13 * (clientY - top)) / height, (13 * (clientX - left)) / width];
  }

  onStroke(byId(id), (down) => {
    let last = placeOf(down);
    const { paint, end } = beginAt(handAt(...last.map(Math.floor)));
    return { follow: (event) => paint(handsAlong(last, (last = placeOf(event)))), end };
  });
  // A click with no pointer behind it came from the keyboard.
  const draw = makeGrid(id, (hand, { detail }) => {
    if (detail) return;
    const { paint, end } = beginAt(hand);
    paint([hand]);
    end();
  });
  return (weights) => draw((hand) => lookOf(weights[hand]));
}

/** A hand that is played some of the time is filled that far. */
function lookOf(weight) {
  const part = `linear-gradient(90deg, var(--call) ${100 * weight}%, var(--stripe) 0)`;
  const fill = weight > 0 && weight < 1 ? part : "";
  return { ...actionLook(weight, ["call", "fold"]), number: "", fill };
}

/** A fast drag reports few points, so the line between two is walked in quarters of a cell. */
function handsAlong(from, to) {
  const steps = Math.ceil(4 * Math.hypot(to[0] - from[0], to[1] - from[1])) || 1;
  const point = (step) => from.map((start, axis) => start + ((to[axis] - start) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => point(step).map(Math.floor))
    .filter((cell) => cell.every((place) => place >= 0 && place < 13))
    .map((cell) => handAt(...cell));
}
