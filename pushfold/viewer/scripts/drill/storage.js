// Keeping the drill's progress on the device. Where that fails, it lasts until the page is closed.
// docs/viewer.md gives the format. A change to it takes a new version, and a way to read this one.

import { todaysPlace, todaysWords } from "former.js";

const KEY = "pushfold-drill";
const FORMAT_VERSION = 2; // in version 1, no place had a version

const UNKEPT = "This browser does not let the page save, so the score lasts until you close it.";
const FOREIGN =
  "The saved score is from a later pushfold, or is damaged. It is left as it is, and " +
  "this one lasts until you close the page.";

const fresh = () => ({ format_version: FORMAT_VERSION, spots: [], misses: [] });

let inMemory = fresh();

/** Why progress is not being saved, or "". */
export let problem = "";

/** Read afresh each time, since another tab may have played on. */
export function readProgress() {
  if (problem) return inMemory;
  try {
    const text = localStorage.getItem(KEY);
    const saved = text === null ? fresh() : JSON.parse(text);
    if (isOurs(saved)) inMemory = withTodaysSeats(saved);
    else problem = FOREIGN;
  } catch (error) {
    problem = error instanceof SyntaxError ? FOREIGN : UNKEPT;
  }
  return inMemory;
}

function isOurs(saved) {
  const allHave = (entries, ...numbers) =>
    Array.isArray(entries) &&
    entries.every((entry) => entry?.place && numbers.every((key) => Number.isFinite(entry[key])));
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

export function writeProgress(progress) {
  inMemory = progress;
  if (problem) return;
  try {
    localStorage.setItem(KEY, JSON.stringify(progress));
  } catch {
    problem = UNKEPT;
  }
}

export function forgetProgress() {
  problem = "";
  writeProgress(fresh());
}
