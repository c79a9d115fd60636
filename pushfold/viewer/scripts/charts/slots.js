// Every play has a slot, which fixes its colour and its button's place throughout a game.

import { decisionsOf } from "charts/chart.js";
import { data } from "data.js";
import { distinct } from "lists.js";

const place = (slot) =>
  ({ fold: 0, call: 1, "all-in": 99 })[slot] ?? 1 + Number(slot.slice(5) || 1);
const known = new Map();

export function slotsOf(game) {
  if (!known.has(game)) {
    const slots = (series) =>
      series.tables.flatMap((_, depth) =>
        distinct(decisionsOf(series, depth).map(({ plays }) => plays)),
      );
    const plays = data.series.filter((series) => series.game === game).flatMap(slots);
    known.set(
      game,
      distinct(plays.flat().map(({ slot }) => slot)).sort((a, b) => place(a) - place(b)),
    );
  }
  return known.get(game);
}

/** The name of its class, and of its colour in the styles. */
export const colourOf = ({ colour }) =>
  colour === "fold" || colour in data.fills ? colour : "raise3";
