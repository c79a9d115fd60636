// The deepest stack at which the small blind's push beats a fold, from the exact counts.
// The package's pricing/breakeven.py derives it.

import { data } from "data.js";
import { combosOf } from "ranges/hands.js";

const OPPONENT_COMBOS = 1225;

/** Against a pool, as page.py has worked it out. */
export function poolRow([stack, combos, equity]) {
  return { combos, called: combos / OPPONENT_COMBOS, equity, stack };
}

/** Needs `data.counts` to be loaded. */
export function breakEven(hand, callWeights, blinds) {
  const { small_blind: smallBlind, ante, bb_ante: bbAnte, rake = 0, rake_cap: cap } = blinds;
  const { counts } = data;
  let [deals, margin] = [0, 0];
  callWeights.forEach((weight, other) => {
    if (!weight) return;
    deals += weight * counts.deals(hand, other);
    margin += weight * (counts.wins(hand, other) - counts.wins(other, hand));
  });
  const combos = deals / combosOf(hand);
  const called = combos / OPPONENT_COMBOS;
  const equity = deals ? 0.5 + margin / (2 * deals * counts.boards) : 0.5;
  const stolen = (1 - called) * (1 + ante + bbAnte);
  const saved = stolen + called * (1 - equity) * bbAnte + smallBlind + ante;
  const [lost, won] = [called * (1 - 2 * equity), called * equity];
  const zeroOf = (fixed, falls) => (falls > 0 ? fixed / falls : Infinity);
  const uncapped = zeroOf(saved + won * rake * bbAnte, lost + 2 * won * rake);
  const isCapped = cap && rake * (2 * uncapped - bbAnte) > cap;
  const stack = isCapped ? zeroOf(saved - won * cap, lost) : uncapped;
  return { combos, called, equity, stack };
}
