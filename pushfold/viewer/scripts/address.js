// The view as the part of the address after "#". docs/formats.md lists the keys.

import { data } from "data.js";
import { todaysPlace } from "former.js";
import { HANDS, topRange } from "ranges/hands.js";
import { rangeText } from "ranges/writing.js";

const KEYS = [
  ...["v", "tab", "game", "ante", "variant", "seat", "facing", "stack", "hand", "learn"],
  ...["caller", "top", "range"],
  ...["deal", "seats", "kinds", "from", "to"],
  "spot",
];
const SEATS = ["UTG", "UTG1", "UTG2", "LJ", "HJ", "CO", "BTN", "SB", "BB"];
// The values of `caller` that name no set's range.
export const TOP = "Top x%";
export const OWN = "own";

export function addressOf(view) {
  const filled = KEYS.filter((key) => view[key]);
  return `#${new URLSearchParams(filled.map((key) => [key, view[key]]))}`;
}

/** Every key, with "" for those that the address leaves out. */
export function viewAt(address) {
  const given = asMeant(Object.fromEntries(new URLSearchParams(withPluses(address.slice(1)))));
  const view = todaysPlace({ ...given, ...fromFirstRelease(given) });
  return Object.fromEntries(KEYS.map((key) => [key, view[key] ?? ""]));
}

/** In an address a plus stands for a space, but not where someone has typed 66+. */
function withPluses(query) {
  const typed = (range) =>
    /%2B/i.test(range) ? range : range.replace(/(?<=(?:[2-9TJQKAX]|10)[so]?)(?<!\bto)\+/gi, "%2B");
  return query.replace(/(?<=(?:^|&)range=)[^&]*/, typed);
}

/** Seats and hands in any case and order, as the page itself writes them. */
function asMeant(given) {
  const meant = { ...given };
  for (const key of ["seat", "facing", "seats"]) meant[key] &&= seatList(given[key]);
  const isKnown = data.series.some(({ variant }) => variant === given.variant);
  if (!isKnown) meant.variant &&= withUtgPlus(given.variant);
  meant.game &&= nameMeant(data.series.map(({ game }) => game), given.game);
  meant.ante &&= nameMeant(data.blinds.map(({ name }) => name), given.ante);
  meant.tab &&= given.tab.toLowerCase().replace("-", "");
  meant.learn &&= /^(no?|false|off|0)$/i.test(given.learn) ? "" : "yes";
  meant.hand &&= handName(given.hand);
  meant.stack &&= given.stack.replace(/\s*bb$/i, "");
  return meant;
}

/** A name as a folder has it, such as `spin`, or in any other case. */
function nameMeant(names, text) {
  const plain = (name) => name.toLowerCase().replace(/[\s,-]+/g, " ");
  return names.includes(text) ? text : (names.find((name) => plain(name) === plain(text)) ?? text);
}

const withUtgPlus = (text) => text.replace(/(UTG) (?=\d)/gi, "$1+");

function seatList(text) {
  const inCapitals = (turn) =>
    turn.replace(/^[^-]*/, (seat) => seat.replace("+", "").toUpperCase());
  const turns = withUtgPlus(text)
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(inCapitals);
  if (turns.join() === "NOBODY") return "nobody";
  // Seats that are all-in can have acted in only one order.
  if (turns.every((turn) => SEATS.includes(turn))) {
    turns.sort((a, b) => SEATS.indexOf(a) - SEATS.indexOf(b));
  }
  return turns.join();
}

function handName(text) {
  const [high, low, suits = ""] = text.toUpperCase().replaceAll("10", "T");
  const names = [high + low, low + high].map((ranks) => ranks + suits.toLowerCase());
  return (text.length < 6 && names.find((name) => HANDS.includes(name))) || text;
}

/** Its break-even tab had an ante of its own, and its drill kept to one chart unless told. */
function fromFirstRelease({ tab, blinds, caller, top, added, removed, deal, seat, every }) {
  const view = {};
  if (tab === "breakeven" && blinds) view.ante = blinds;
  if (tab === "drill" && !deal && seat && !every) view.deal = "chart";
  const named = data.callers.find(({ name }) => name === caller);
  // Painted hands were kept as changes to a range. If that is not here, `caller` is reported.
  if ((added || removed) && (named || !caller || caller === TOP)) {
    const [ins, outs] = [added, removed].map((hands = "") => hands.split("."));
    const weights = (named?.weights ?? topRange(Number(top ?? 15))).map((weight, hand) =>
      outs.includes(HANDS[hand]) ? 0 : ins.includes(HANDS[hand]) ? 1 : weight,
    );
    Object.assign(view, { caller: OWN, range: rangeText(weights) });
  }
  return view;
}
