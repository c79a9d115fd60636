// The one state. A control only asks for a change; the address and the page follow from it.
// It holds the address's keys, `own` and `undo` (see breakeven/caller.js), `missing` and `notice`.

import { addressOf, viewAt } from "address.js";
import { withoutSizes } from "words.js";

// What the player chose outlasts a game that lacks it. It is kept with the view in the browser's
// history, so it also outlasts Back and a reload, which a phone may do unasked.
const REMEMBERED = ["ante", "variant", "seat", "facing", "stack", "learn", "seats", "kinds"];
const BY_GAME = ["ante", "variant"]; // failing the last choice, the one last seen in that game
const NEVER_SILENT = ["ante", "seat", "facing", "stack"];

export let state = { undo: [] };

let settle, draw;
let chosen = {};
const lastSeen = new Map(history.state?.lastSeen);
let lastRun = null;
let pendingAddress = null;

/** `settleView` turns a wish into the nearest view that this file has. `drawView` shows it. */
export function start(settleView, drawView) {
  [settle, draw] = [settleView, drawView];
  // "hashchange" comes too late: by then a pending address may have overwritten where Back led.
  addEventListener("popstate", followAddress);
  followAddress();
}

/** A new view, which Back leaves. Changes in one named `run`, such as a slide, make one view. */
export function change(changes, run = null) {
  if (run && run === lastRun) return amend(changes);
  if (pendingAddress) replaceAddress();
  const [before, { own }] = [addressOf(state), state];
  adopt(changes);
  if (addressOf(state) === before && state.own === own) return;
  lastRun = run;
  history.pushState({ chosen, lastSeen, own: state.own }, "", addressOf(state));
}

/** A change to the present view, too small for Back to stop at. */
export function amend(changes) {
  adopt(changes);
  // Safari refuses more than about three changes of address a second, if they keep coming.
  pendingAddress ??= setTimeout(replaceAddress, 350);
}

/** Draws the view again, with a notice that lasts until the next change. */
export function tell(notice) {
  state = Object.freeze({ ...state, missing: [], notice });
  draw(state);
}

function followAddress() {
  cancelPendingAddress();
  lastRun = null;
  const asked = viewAt(location.hash);
  adopt({ ...asked, own: history.state?.own });
  chosen = history.state?.chosen ?? only(REMEMBERED.filter((key) => asked[key]), state);
  // An address that names something missing is kept: it may open in another file.
  if (!state.missing.length) replaceAddress();
}

const only = (keys, view) =>
  Object.fromEntries(keys.filter((key) => key in view).map((key) => [key, view[key]]));

function adopt(asked) {
  chosen = { ...chosen, ...only(REMEMBERED, asked) };
  const wish = { ...state, ...chosen, ...asked };
  let settled = settle(wish);
  for (const key of BY_GAME) {
    const seen = lastSeen.get(settled.game)?.[key];
    if (seen && !(key in asked) && settled[key] !== wish[key]) {
      settled = settle({ ...wish, ...only(BY_GAME, settled), [key]: seen });
    }
  }
  if (asked.facing === "") chosen.facing = settled.facing;
  if (settled.tab !== "breakeven") lastSeen.set(settled.game, only(BY_GAME, settled));
  state = Object.freeze({ ...settled, missing: missing(asked, wish, settled), notice: "" });
  draw(state);
}

/** What was asked for and is not shown, and what was shown and has been lost on the way. */
function missing(asked, wish, settled) {
  const differs = (key, value) =>
    key === "facing" ? withoutSizes(value) !== withoutSizes(settled[key]) : value !== settled[key];
  const watched = (key) => key !== "facing" || wish.seat === settled.seat;
  // An ante that came with the last game was nobody's choice.
  const wasChosen = (key) => (key === "ante" ? chosen.ante : wish[key]) === state[key];
  const lost = NEVER_SILENT.filter(
    (key) => !(key in asked) && watched(key) && state[key] && wasChosen(key),
  );
  return [...Object.entries(asked), ...lost.map((key) => [key, state[key]])].filter(
    ([key, value]) => typeof value === "string" && value && key !== "spot" && differs(key, value),
  );
}

function replaceAddress() {
  cancelPendingAddress();
  history.replaceState({ chosen, lastSeen, own: state.own }, "", addressOf(state));
}

function cancelPendingAddress() {
  clearTimeout(pendingAddress);
  pendingAddress = null;
}
