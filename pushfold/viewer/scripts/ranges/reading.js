// A range's text. It is read as the package's ranges/notation.py reads it, and nothing differently:
// single suits, other tools' rarer forms, and whatever has two readings are refused by name.

import { EVERY_HAND, HANDS, shareOf, topRange } from "ranges/hands.js";
import { Unreadable, readPart, runOf } from "ranges/parts.js";

const NUMBER = String.raw`(\d+(?:\.\d+)?|\.\d+)`;
const WEIGHTED = new RegExp(`^([^:@]+)(?:([:@])${NUMBER}(%?))?$`);
const WIDTH = new RegExp(`^(top ?)?(?:${NUMBER}%?-)?${NUMBER}%$`, "i");
const TAGGED = /\[(\d+(?:\.\d+)?)\]([^[\]:%@]*)\[\/\1\]/g; // [50]AKs,AQs[/50]
const ITEM = /(?:top )?[^\s,;|/&"]+/gi;
const INVISIBLE = /[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;
const WRAPPED = /^(?:\{.*\}|\(.*\)|'.*'|“.*”|\[[^[\]]*\])$/s;

/** The weights that `text` means. The last mention of a hand wins. Throws `Unreadable`. */
export function readRange(text) {
  const items = itemsOf(text);
  const label = items.length > 1 && /^[\d.]+%$/.test(items[0]) ? items.shift() : "";
  // To some tools T9s+ is T9s alone, and to others a run. It is read if both come to the same.
  const [narrow, wide] = [0, 1].map(() => HANDS.map(() => 0));
  const parts = items.map((item) => {
    const [part, weight] = weighted(item);
    const hands = handsIn(part, items.length === 1 && !label);
    for (const hand of hands) narrow[hand] = weight;
    for (const hand of runOf(part) ? readPart(runOf(part)) : hands) wide[hand] = weight;
    return part;
  });
  checkRows(parts);
  for (const part of parts.filter(runOf)) {
    if (readPart(runOf(part)).every((hand) => narrow[hand] === wide[hand])) continue;
    const ways = `Write ${part.slice(0, -1)} alone, or ${runOf(part)} for the run.`;
    throw new Unreadable(part, `has two readings. ${ways}`);
  }
  if (label) checkLabel(label, 100 * shareOf(narrow));
  return narrow;
}

export function isReadable(text) {
  try {
    return Boolean(readRange(text));
  } catch (error) {
    if (error instanceof Unreadable) return false;
    throw error;
  }
}

function itemsOf(text) {
  const sentence = text
    .replace(INVISIBLE, "")
    .replace(/[^\S\n]+/g, " ")
    .trim()
    .replace(/\.$/, "");
  const tidy = (WRAPPED.test(sentence) ? sentence.slice(1, -1).trim() : sentence)
    .replace(/ ?[-\u2010-\u2015\u2212] ?| to /gi, "-")
    .replace(/ ?([:@]) ?/g, "$1")
    .replace(/ %/g, "%")
    .replace(/\bany ?two(?: cards)?\b/gi, "any");
  const [decimalComma] = tidy.match(/\d+,\d+%|[:@]0,\d+(?=[\s,;|/&"]|$)/) ?? [];
  if (decimalComma) throw new Unreadable(decimalComma, "may be a decimal. Write it with a point.");
  if (/^([2-9])(?!\1)[2-9]$/.test(tidy) && (tidy[0] < tidy[1] || tidy[1] === "5")) {
    throw new Unreadable(tidy, `could be a width or a hand. Write ${tidy}%, or add s or o.`);
  }
  const words = (inner) => (inner.match(ITEM) ?? []).filter((item) => !/^(and|or)$/i.test(item));
  const weigh = (_, share, inner) => ` ${words(inner).map((item) => `${item}:${share}%`)} `;
  const items = words(tidy.replace(TAGGED, weigh));
  if (!items.length) throw new Unreadable(text, "holds no hands. For an empty range, write none.");
  return items;
}

function weighted(item) {
  const [, part, sign, number = "1", inPercent] = item.match(WEIGHTED) ?? [];
  const weight = Number(number) / (inPercent || sign === "@" ? 100 : 1);
  const isDoubtful = sign === "@" && !inPercent && weight > 0 && number <= 1;
  if (!part || weight > 1 || isDoubtful) {
    throw new Unreadable(item, "cannot be read. A weight runs to 1, as in AA:0.5 or AA:50%.");
  }
  return [part, weight];
}

function handsIn(part, isAlone) {
  if (/^(random|any|all|atc|xx)$/i.test(part)) return EVERY_HAND;
  if (/^none$/i.test(part)) return [];
  const [, top, start, end] = part.match(WIDTH) ?? [];
  if (!end) return readPart(part);
  const [from, to] = [Number(start ?? 0), Number(end)].sort((a, b) => a - b);
  if (to > 100) throw new Unreadable(part, "is over 100%.");
  if (!top && !start && !isAlone) {
    throw new Unreadable(part, `could be a label or a weight. Remove it, or write top ${part}.`);
  }
  const [above, within] = [topRange(from), topRange(to)];
  const hands = EVERY_HAND.filter((hand) => within[hand] && !above[hand]);
  if (from < to && !hands.length) {
    throw new Unreadable(part, "is too narrow to hold a hand. Widen it, or write none.");
  }
  return hands;
}

/** After a higher row that is spelled out, one tool's Kx+ stops below that row. */
function checkRows(parts) {
  const highest = (part) => {
    const hands = WIDTH.test(part) || !/^[2-9TJQKA1]/i.test(part) ? [] : handsIn(part);
    const unpaired = hands.length < HANDS.length ? hands.filter((hand) => hand % 14) : [];
    return unpaired.map((hand) => Math.min(Math.floor(hand / 13), hand % 13));
  };
  parts.forEach((part, place) => {
    if (!/x\+$/i.test(part)) return;
    const row = Math.max(...highest(part));
    const spelled = parts.slice(0, place).filter((other) => !/x\+$/i.test(other));
    if (spelled.flatMap(highest).some((other) => other < row)) {
      const first = part.slice(0, -1);
      throw new Unreadable(part, `has two readings. Write ${first}-Ax, or ${first} alone.`);
    }
  });
}

/** Some tools start a range with its width. */
function checkLabel(label, percent) {
  const decimals = label.match(/\.(\d+)/)?.[1].length ?? 0;
  if (!(Math.abs(parseFloat(label) - percent) <= 0.5 / 10 ** decimals + 0.05)) {
    throw new Unreadable(label, `is not the width of the rest. Remove it, or write top ${label}.`);
  }
}
