// The common notation for a range. It reads less than the package's ranges/notation.py, and
// nothing differently: what it does not know, and whatever has two readings, it refuses by name.

import { EVERY_HAND, HANDS, topRange } from "ranges/hands.js";
import { Unreadable, readPart } from "ranges/parts.js";

const NUMBER = String.raw`(\d+(?:\.\d+)?|\.\d+)`;
const WEIGHTED = new RegExp(`^([^:]+)(?::${NUMBER}(%?))?$`);
const WIDTH = new RegExp(`^(top ?)?${NUMBER}%$`, "i");
const TAGGED = /\[(\d+(?:\.\d+)?)\]([^[\]:%]*)\[\/\1\]/g; // [50]AKs,AQs[/50]
const ITEM = /(?:top )?[^\s,;]+/gi;

/** The weights that `text` means. The last mention of a hand wins. Throws `Unreadable`. */
export function readRange(text) {
  const items = itemsOf(text);
  const weights = HANDS.map(() => 0);
  for (const item of items) {
    const [, part, number = "1", inPercent] = item.match(WEIGHTED) ?? [];
    const weight = Number(number) / (inPercent ? 100 : 1);
    if (!part || weight > 1) {
      throw new Unreadable(item, "cannot be read. A weight runs to 1, as in AA:0.5 or AA:50%.");
    }
    for (const hand of handsIn(part, items.length === 1)) weights[hand] = weight;
  }
  return weights;
}

function itemsOf(text) {
  const tidy = text
    .trim()
    .replace(/ ?[-\u2010-\u2015\u2212] ?/g, "-")
    .replace(/ ?: ?/g, ":")
    .replace(/ %/g, "%");
  const [decimalComma] = tidy.match(/\d+,\d+%|:0,\d+(?=[\s,;]|$)/) ?? [];
  if (decimalComma) throw new Unreadable(decimalComma, "may be a decimal. Write it with a point.");
  if (/^([2-9])(?!\1)[2-9]$/.test(tidy)) {
    throw new Unreadable(tidy, `could be a width or a hand. Write ${tidy}%, or add s or o.`);
  }
  const weigh = (_, share, inner) => ` ${inner.replace(ITEM, (item) => `${item}:${share}%`)} `;
  const items = tidy.replace(TAGGED, weigh).match(ITEM);
  if (!items) throw new Unreadable(text, "holds no hands. For an empty range, write none.");
  return items;
}

function handsIn(part, isAlone) {
  if (/^(random|any|all)$/i.test(part)) return EVERY_HAND;
  if (/^none$/i.test(part)) return [];
  const [, top, width] = part.match(WIDTH) ?? [];
  if (!width) return readPart(part);
  if (Number(width) > 100) throw new Unreadable(part, "is over 100%.");
  if (!top && !isAlone) {
    throw new Unreadable(part, `could be a label or a weight. Remove it, or write top ${part}.`);
  }
  const inTop = topRange(Number(width));
  if (Number(width) && !inTop.includes(1)) {
    throw new Unreadable(part, `is too narrow to hold a hand. Write ${100 * width}%, or none.`);
  }
  return EVERY_HAND.filter((hand) => inTop[hand]);
}
