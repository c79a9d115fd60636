// The player's own ranges. Each is known by its number, and is kept until it is deleted.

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

export const nextNumber = () => 1 + Math.max(0, ...ownRanges().map(({ number }) => number));

/** "" if there is no such range. */
export const textOf = (number) => ownRanges().find((range) => range.number === number)?.text ?? "";

/** With no text, the range is deleted. */
export function setRange(number, text) {
  const ranges = ownRanges().filter((range) => range.number !== number);
  if (text) ranges.push({ number, text });
  keptRanges.write({ ...fresh(), ranges: ranges.sort((a, b) => a.number - b.number) });
}

/** From a file, whose numbers are another browser's. */
export function addRanges(ranges) {
  const here = new Set(ownRanges().map(({ text }) => text));
  for (const { text } of ranges) if (!here.has(text)) setRange(nextNumber(), text);
}
