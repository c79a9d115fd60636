// The spots that this page has had solved. One is waited for at a time: a newer stops the older.

import { Refusal, call } from "app/calls.js";
import { data, load } from "data.js";
import { change } from "state.js";
import { byId } from "widgets/dom.js";

const USUAL = { stacks: Array(6).fill("15"), bb_ante: "1" };
const known = new Map(); // by the spot's text: a series for the charts, or a Refusal
let waiting = null;

/** An address holds a spot as JSON. */
export function spotOf(text) {
  try {
    const spot = JSON.parse(text);
    return spot.stacks ? spot : USUAL;
  } catch {
    return USUAL;
  }
}

export const goToSpot = (spot, more = {}) =>
  change({ tab: "solve", spot: JSON.stringify(spot), ...more });

/** Its series or its Refusal. While it is being solved, null, and then `onDone` is called. */
export function outcomeOf(text, onDone) {
  if (waiting?.text !== text) stopSolving();
  if (known.has(text)) return known.get(text);
  waiting ??= { text, stopping: new AbortController() };
  const own = waiting;
  own.solved ??= solve(text, own.stopping.signal).then(() => {
    if (waiting !== own) return;
    stopSolving();
    onDone();
  });
  return null;
}

export function stopSolving() {
  waiting?.stopping.abort();
  waiting = null;
  byId("solving").hidden = true;
}

/** After a failure, or when the pool that it was solved against has changed. */
export function forget(isStale = (outcome) => outcome instanceof Refusal) {
  for (const [text, outcome] of known) if (isStale(outcome)) known.delete(text);
}

async function solve(text, signal) {
  showProgress("solving", { progress: "Solving" });
  try {
    const onProgress = (news) => showProgress("solving", news);
    const { answer, warnings } = await call("spot", spotOf(text), { signal, onProgress });
    const { game, ...walk } = answer;
    await load(game.lists.tables[0]);
    known.set(text, { ...game, ...walk, spot: spotOf(text), warnings });
  } catch (error) {
    if (!signal.aborted) known.set(text, error);
  }
}

export function showProgress(id, { progress, share }) {
  const [words, bar] = byId(id).children;
  byId(id).hidden = false;
  words.textContent = `${progress}\u2026`;
  if (share) bar.value = share;
  else bar.removeAttribute("value");
}

/** So that the drill can deal it. Returns the keys that lead to it there. */
export function addToGames(series) {
  const { game, ante, variant } = series;
  const place = data.series.findIndex((each) => each.game === game && each.variant === variant);
  data.series[place < 0 ? data.series.length : place] = series;
  return { game, ante, variant };
}
