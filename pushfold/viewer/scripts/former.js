// Addresses and drill records from before version 3, in which every seat was named back from the
// big blind: eight seats began with UTG1, and seven with UTG2.

import { VERSION, namesOf } from "charts/chart.js";
import { choose } from "charts/choice.js";
import { data } from "data.js";
import { spelled } from "words.js";

/** The same chairs by today's names. One in a game that this file lacks is left for another file. */
export function todaysPlace(place) {
  const found = renaming(place);
  if (!found) return place;
  const moved = { v: VERSION, ...place };
  for (const key of ["seat", "facing", "seats"]) {
    if (place[key]) moved[key] = found.rename(place[key]);
  }
  return Object.assign(moved, { v: VERSION }, place.variant && { variant: found.variant });
}

/** The same for words that name seats at the place. */
export function todaysWords(place, words) {
  const found = renaming(place);
  return found ? spelled(found.rename(words)) : words;
}

function renaming(place) {
  const ofGame = data.series.filter(({ game }) => game === (place.game || data.series[0].game));
  if (place.v || !ofGame.length) return null;
  const named = ofGame.find(({ formerVariant }) => formerVariant === place.variant);
  const variant = named?.variant ?? place.variant;
  const { series } = choose({ ...place, variant }).chart;
  if (series.isRound) return { variant, rename: (text) => text }; // those came with today's names
  const { keys, formerKeys } = namesOf(series);
  const rename = (text) => text.replace(/UTG\d/g, (key) => keys[formerKeys.indexOf(key)] ?? key);
  return { variant, rename };
}
