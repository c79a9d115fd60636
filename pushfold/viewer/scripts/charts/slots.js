// Every play has a slot, which fixes its colour and its button's place throughout a game.

import { decisionsOf } from "charts/chart.js";
import { data } from "data.js";
import { distinct } from "lists.js";

const place = (slot) =>
  ({ fold: 0, call: 1, "all-in": 99 })[slot] ?? 1 + Number(slot.slice(5) || 1);
const known = new Map();

export function slotsOf({ game, spot, ...own }) {
  // A solved spot has only its own, in the usual places.
  if (spot) return inOrder(["fold", "call", "raise", "all-in", ...slotsIn(own)]);
  if (!known.has(game)) {
    known.set(game, inOrder(data.series.filter((series) => series.game === game).flatMap(slotsIn)));
  }
  return known.get(game);
}

const inOrder = (slots) => distinct(slots).sort((a, b) => place(a) - place(b));

function slotsIn(series) {
  const plays = series.tables.flatMap((_, depth) =>
    distinct(decisionsOf(series, depth).map((decision) => decision.plays)),
  );
  return plays.flat().map(({ slot }) => slot);
}

/** The name of its class, and of its colour in the styles. */
export const colourOf = ({ colour }) =>
  colour === "fold" || colour in data.fills ? colour : "raise3";
