// The player's own ranges. Each is known by its text, and is kept until it is deleted.

import { Kept } from "kept.js";
import { isReadable } from "ranges/reading.js";

const FORMAT_VERSION = 1;

const fresh = () => ({ format_version: FORMAT_VERSION, ranges: [] });
const isRange = (range) =>
  Number.isInteger(range?.number) && typeof range.text === "string" && isReadable(range.text);

export const keptRanges = new Kept("pushfold-ranges", fresh, (saved) => {
  const isOurs = saved?.format_version === FORMAT_VERSION && Array.isArray(saved.ranges);
  return isOurs && saved.ranges.every(isRange) ? saved : null;
});

export const ownRanges = () => keptRanges.read().ranges;

const write = (ranges) => keptRanges.write({ ...fresh(), ranges });

/** In place of the range `before`, if that is kept. An empty range is not worth keeping. */
export function keepRange(text, before = "") {
  const ranges = ownRanges();
  if (!text || text === "none" || ranges.some((range) => range.text === text)) return;
  const edited = ranges.find((range) => range.text === before);
  if (edited) edited.text = text;
  else ranges.push({ number: 1 + Math.max(0, ...ranges.map(({ number }) => number)), text });
  write(ranges);
}

export const deleteRange = (text) => write(ownRanges().filter((range) => range.text !== text));
