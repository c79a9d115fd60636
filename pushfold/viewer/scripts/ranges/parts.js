// One part of a range, such as AQs+, 66-22 or AhKh, turned into its combos.
// Ranks count down from the ace, as the grid's rows do.
// A combo is 16 times its hand, plus the place of its suits in `SUIT_PAIRS`.

export const RANKS = "AKQJT98765432";
export const DASH = "[-\\u2010-\\u2015\\u2212]";
export const COMBO_SLOTS = 16 * 169;

const [SUITS, SIGNS] = ["CDHS", "♣♦♥♠♧♢♡♤"];
const RANKS_FIRST = /^([AKQJT2-9])([AKQJT2-9X])([CDHS]{2}|[SO]?)$/;
const CARD_BY_CARD = /^([AKQJT2-9])([CDHS])([AKQJT2-9])([CDHS])$/;
const SPAN = new RegExp(`${DASH}| ${DASH} | to `, "i");
const SUIT_PAIRS = [...SUITS].flatMap((first) => [...SUITS].map((second) => first + second));

/** Text that cannot be read. The message names it, and is for the player. */
export class Unreadable extends Error {
  constructor(text, reason) {
    super(`“${text}” ${reason}`);
  }
}

export const handOf = (combo) => combo >> 4;
export const isPair = (combo) => handOf(combo) % 14 === 0;
export const topRankOf = (combo) => Math.min(Math.floor(handOf(combo) / 13), handOf(combo) % 13);
export const isHand = (text) => RANKS_FIRST.test(plain(text));

export function readPart(part) {
  const ends = part.split(SPAN);
  if (ends.length > 2 || ends.includes("")) {
    throw new Unreadable(part, "is not a span. Write it like 66-22.");
  }
  if (ends.length === 2) {
    return between(readShape(ends[0], part), readShape(ends[1], part), part).flatMap(combosOf);
  }
  const shape = readShape(part.replace(/\+$/, ""), part);
  return (part.endsWith("+") ? andBetter(shape) : [shape]).flatMap(combosOf);
}

export const EVERY_COMBO = ["22+", "3x+"].flatMap(readPart);

/** For connectors with a plus, such as T9s+, the run that some tools take them for. Else "". */
export function runOf(part) {
  if (!part.endsWith("+")) return "";
  const { high, low, suits } = readShape(part.slice(0, -1), part);
  const ending = suits.toLowerCase();
  return low === high + 1 && high > 0 ? `${RANKS[high]}${RANKS[low]}${ending}-AK${ending}` : "";
}

function plain(text) {
  const letter = (sign) => (SIGNS.includes(sign) ? SUITS[SIGNS.indexOf(sign) % 4] : sign);
  return [...text].map(letter).join("").toUpperCase().replaceAll("10", "T");
}

/** A `low` of null stands for x: any lower kicker. `suits` is "", "S", "O" or the two cards'. */
function readShape(text, part) {
  const ranksFirst = plain(text).replace(CARD_BY_CARD, "$1$3$2$4");
  const [, first, second, suits] = ranksFirst.match(RANKS_FIRST) ?? [];
  const isBadPair = first === second && new Set(suits).size === 1;
  const isLoneSpade = suits === "S" && SIGNS.includes(text.at(-1)); // which is not "suited"
  if (!first || isBadPair || isLoneSpade || ranksFirst.startsWith("2X")) {
    throw new Unreadable(part, "is not a hand. Write hands like 66+, A8s+, KQo or T9s-54s.");
  }
  const [high, low] = [RANKS.indexOf(first), RANKS.indexOf(second)];
  if (second === "X") return { high, low: null, suits };
  if (high <= low) return { high, low, suits };
  return { high: low, low: high, suits: [...suits].reverse().join("") };
}

function span(one, other) {
  return Array.from({ length: Math.abs(one - other) + 1 }, (_, n) => Math.min(one, other) + n);
}

function andBetter(shape) {
  const { high, low } = shape;
  if (low === null) return span(0, high).map((rank) => ({ ...shape, high: rank }));
  if (low === high) return span(0, high).map((rank) => ({ ...shape, high: rank, low: rank }));
  return span(high + 1, low).map((kicker) => ({ ...shape, low: kicker }));
}

function between(one, other, part) {
  if (one.suits === other.suits && one.low === null && other.low === null) {
    return span(one.high, other.high).map((high) => ({ ...one, high }));
  }
  if (one.suits === other.suits && one.low !== null && other.low !== null) {
    const gap = one.low - one.high;
    if (gap === other.low - other.high) {
      return span(one.high, other.high).map((high) => ({ ...one, high, low: high + gap }));
    }
    if (one.high === other.high && Math.min(one.low, other.low) > one.high) {
      return span(one.low, other.low).map((low) => ({ ...one, low }));
    }
  }
  throw new Unreadable(part, "has ends that do not line up, as 66-22, AQs-A9s and T9s-54s do.");
}

function combosOf({ high, low, suits }) {
  const isSuited = ([first, second]) => first === second;
  const pairs = SUIT_PAIRS.filter((pair) => ["", pair, isSuited(pair) ? "S" : "O"].includes(suits));
  if (high === low) {
    const inOrder = pairs
      .filter((pair) => !isSuited(pair))
      .map((pair) => [...pair].sort().join(""));
    return [...new Set(inOrder)].map((pair) => 16 * 14 * high + SUIT_PAIRS.indexOf(pair));
  }
  return (low === null ? span(high + 1, 12) : [low]).flatMap((kicker) =>
    pairs.map((pair) => {
      const hand = isSuited(pair) ? 13 * high + kicker : 13 * kicker + high;
      return 16 * hand + SUIT_PAIRS.indexOf(pair);
    }),
  );
}
