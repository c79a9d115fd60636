// The weights and widths in a range's tokens, refused where they have two readings.

import { Unreadable, isHand } from "ranges/parts.js";

const JUST_OVER = 1.01; // a weight that a solver's rounding has put over 1
const USE_A_POINT = "has two readings. Write a decimal with a point, and a space after a comma.";

export const numberOf = (text = "0") => Number(text.replace(",", "."));

export function checkWidth({ text, top, start = "", width }) {
  for (const written of [start, width]) {
    const [whole, decimals] = written.split(",");
    if (decimals && isHand(whole) && !top) throw new Unreadable(text, USE_A_POINT);
    if (numberOf(written) > 100) throw new Unreadable(text, "is over 100%.");
  }
}

/** Some tools start a range with its width. They round it from weights that they round too. */
export function checkLabel({ text, width }, percent) {
  const decimals = width.split(/[.,]/)[1]?.length ?? 0;
  if (Math.abs(numberOf(width) - percent) > 0.5 / 10 ** decimals + 0.05) {
    throw new Unreadable(text, `is not the width of the rest. Remove it, or write top ${text}.`);
  }
}

/** Of a tag, as in [50]AK[/50], or of a prefix, as in 50:AK. */
export function scopeWeight({ text, tag, prefix }) {
  const percent = numberOf(tag ?? prefix);
  if (percent > 100 * JUST_OVER) throw new Unreadable(text, "is a weight of over 100%.");
  if (prefix && percent > 0 && percent < 1 && !text.includes("%")) {
    throw new Unreadable(text, "could be a share or a percent. Write it with a %.");
  }
  return Math.min(percent / 100, 1);
}

export function ownWeight({ text, sign, weight, percent }) {
  const [number, [whole, decimals]] = [numberOf(weight), weight.split(",")];
  if (decimals && ["0", "1"].includes(whole) && (percent || isHand(decimals))) {
    throw new Unreadable(text, USE_A_POINT);
  }
  const share = number / (percent || sign === "@" ? 100 : 1);
  if (share > JUST_OVER || (sign === "@" && !percent && number > 0 && number <= 1)) {
    throw new Unreadable(text, "cannot be read. A weight runs to 1, as in AA:0.5 or AA:50%.");
  }
  return Math.min(share, 1);
}
