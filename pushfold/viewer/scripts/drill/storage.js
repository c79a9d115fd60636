// The drill's record, as it is kept.

import { todaysPlace, todaysWords } from "former.js";
import { Kept } from "kept.js";

const FORMAT_VERSION = 2; // in version 1, no place had a version

const fresh = () => ({ format_version: FORMAT_VERSION, spots: [], misses: [] });

export const keptRecord = new Kept("pushfold-drill", fresh, (saved) =>
  isOurs(saved) ? withTodaysSeats(saved) : null,
);

export const isAt = (place) => (entry) => JSON.stringify(entry.place) === JSON.stringify(place);

function isOurs(saved) {
  const isText = (value) => typeof value === "string";
  const isPlace = (place) => place?.constructor === Object && Object.values(place).every(isText);
  const isEntry = (entry, numbers) =>
    isPlace(entry?.place) &&
    isPlace(entry.lastMiss ?? {}) &&
    isText(entry.title ?? "") &&
    numbers.every((key) => Number.isFinite(entry[key]));
  const allHave = (entries, ...numbers) =>
    Array.isArray(entries) && entries.every((entry) => isEntry(entry, numbers));
  return (
    [1, FORMAT_VERSION].includes(saved?.format_version) &&
    allHave(saved.spots, "answered", "missed", "lost") &&
    allHave(saved.misses, "due", "streak")
  );
}

/** One record serves every file, so each moves the places that it has. */
function withTodaysSeats({ spots, misses }) {
  const moved = (entry) => ({ ...entry, place: todaysPlace(entry.place) });
  const movedSpot = (spot) => ({
    ...moved(spot),
    title: todaysWords(spot.place, spot.title ?? ""),
    lastMiss: spot.lastMiss && todaysPlace(spot.lastMiss),
  });
  return { ...fresh(), spots: spots.map(movedSpot), misses: misses.map(moved) };
}

/** Where both have a spot, the one with more answers stands, so nothing is counted twice.
 *  It returns the spots whose record here was replaced. */
export function addRecord(other) {
  const [record, replaced] = [keptRecord.read(), []];
  for (const spot of other.spots) {
    const own = record.spots.find(isAt(spot.place));
    if (!own) record.spots.push(spot);
    else if (spot.answered > own.answered) replaced.push(Object.assign(own, spot));
  }
  record.misses.push(...other.misses.filter(({ place }) => !record.misses.some(isAt(place))));
  keptRecord.write(record);
  return replaced;
}
