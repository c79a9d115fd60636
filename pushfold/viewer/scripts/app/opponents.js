// Who the opponents are: perfect, a pool, or perfect but for the ranges that the player paints.

import { goToSpot } from "app/solving.js";
import { data } from "data.js";
import { shareOf } from "ranges/hands.js";
import { isReadable, readRange } from "ranges/reading.js";
import { rangeText } from "ranges/writing.js";
import { byId, fillMenu, setText } from "widgets/dom.js";
import { makePaintedGrid } from "widgets/painting.js";
import { percent } from "words.js";

const [PAINTED, OWN] = ["painted", "own"];
let [spot, ranges, isPainting, hasOwnPool] = [null, [], false, false];

const chosen = () => ranges.find(({ lock }) => lock === byId("whose-range").value) ?? ranges[0];

function weightsOf({ lock, weights }) {
  const given = String(spot.locks?.[lock] ?? "");
  return given && isReadable(given) ? readRange(given) : weights;
}

// The solve waits for the end of the stroke.
const drawGrid = makePaintedGrid("range-grid", () => {
  const range = chosen();
  const end = (weights) =>
    goToSpot({ ...spot, locks: { ...spot.locks, [range.lock]: rangeText(weights) } });
  return { weights: weightsOf(range), show: drawRange, end };
});

function drawRange(weights = weightsOf(chosen())) {
  drawGrid(weights);
  const whose = spot.locks?.[chosen().lock] ? "as you painted it" : "as solved";
  setText("range-width", `${percent(shareOf(weights))} of hands, ${whose}. Tap or drag sideways.`);
}

/** `series` is the spot's answer, if that is known. Until then the last one's ranges stay. */
export function drawOpponents(shown, series) {
  [spot, ranges] = [shown, series?.ranges ?? ranges];
  isPainting = !spot.pool && (isPainting || Boolean(spot.locks));
  const pools = data.app.pools.map((name) => [name, `${name} pool`]);
  if (hasOwnPool || spot.pool === OWN) pools.push([OWN, "your own pool"]);
  const choices = [["", "perfect"], ...pools, [PAINTED, "painted"]];
  fillMenu("opponents", choices, spot.pool ?? (isPainting ? PAINTED : ""));
  byId("painting").hidden = !isPainting || !ranges.length;
  if (byId("painting").hidden) return;
  fillMenu("whose-range", ranges.map(({ lock, label }) => [lock, label]), chosen().lock);
  drawRange();
}

export function offerOwnPool(isThere) {
  const isNew = spot && isThere !== hasOwnPool;
  hasOwnPool = isThere;
  if (isNew) drawOpponents(spot);
}

byId("whose-range").onchange = () => drawRange();
byId("opponents").onchange = ({ target: { value } }) => {
  const { pool, trust, locks, ...rest } = spot;
  isPainting = value === PAINTED;
  goToSpot(value && !isPainting ? { ...rest, pool: value } : rest);
};
