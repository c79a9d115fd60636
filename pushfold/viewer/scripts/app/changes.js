// Which hands play differently, now that a stack or a range has changed.

import { playsOf } from "charts/verdict.js";
import { EVERY_HAND } from "ranges/hands.js";
import { rangeText } from "ranges/writing.js";
import { capital, sentences, withoutSizes } from "words.js";

const decisionOf = ({ place }) => `${place.seat}:${withoutSizes(place.facing)}`;

/** By hand, the label of its former play or "". Null if the two are not the same decision. */
export function formerPlays(chart, before) {
  if (!before || decisionOf(before) !== decisionOf(chart)) return null;
  return EVERY_HAND.map((hand) => {
    if (!chart.held(hand) || !before.held(hand)) return "";
    const [now, was] = [playsOf(chart, hand)[0], before.plays[playsOf(before, hand)[0]]];
    const same = chart.plays.findIndex(({ slot }) => slot === was.slot);
    // Between two ways into the pot that earn the same, a solve may tip either way.
    const isTipped = now > 0 && same > 0 && chart.isClose(hand, same);
    return same === now || isTipped ? "" : was.label;
  });
}

export function changesText(chart, former) {
  if (!former) return "";
  const moved = chart.plays.map(({ label }, play) => {
    const hands = former.map((was, hand) => Number(was !== "" && playsOf(chart, hand)[0] === play));
    return hands.includes(1) && `${capital(label)}: ${rangeText(hands).replaceAll(",", ", ")}.`;
  });
  if (!moved.some(Boolean)) return "No hand plays differently after that change.";
  return sentences("Hands with an orange corner have changed their play.", moved);
}
