// The view as the part of the address after "#". docs/viewer.md lists the keys.

import { data } from "data.js";
import { todaysPlace } from "former.js";
import { HANDS, topRange } from "ranges/hands.js";
import { rangeText } from "ranges/writing.js";

const KEYS = [
  ...["v", "tab", "game", "ante", "variant", "seat", "facing", "stack", "hand", "learn"],
  ...["caller", "top", "range"],
  ...["deal", "seats", "kinds", "from", "to"],
];
// The values of `caller` that name no set's range.
export const TOP = "Top x%";
export const OWN = "own";

export function addressOf(view) {
  const filled = KEYS.filter((key) => view[key]);
  return `#${new URLSearchParams(filled.map((key) => [key, view[key]]))}`;
}

/** Every key, with "" for those that the address leaves out. */
export function viewAt(address) {
  const given = Object.fromEntries(new URLSearchParams(address.slice(1)));
  const view = todaysPlace({ ...given, ...fromFirstRelease(given) });
  // In an address, the plus of a typed UTG+1 stands for a space.
  for (const key of ["seat", "facing", "seats"]) view[key] &&= view[key].replace(/UTG[+ ]/g, "UTG");
  return Object.fromEntries(KEYS.map((key) => [key, view[key] ?? ""]));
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
