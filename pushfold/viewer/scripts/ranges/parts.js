// One part of a range, such as AQs+ or 66-22, turned into its hands.
// Ranks count down from the ace, as the grid's rows do.

const RANKS = "AKQJT98765432";
const SHAPE = /^([AKQJT2-9])([AKQJT2-9X])([SO]?)$/;
const WITH_SUITS = /^[AKQJT2-9]([CDHS♠♥♦♣][AKQJT2-9]|[AKQJT2-9][CDHS♠♥♦♣])[CDHS♠♥♦♣]/;

/** Text that cannot be read. The message names it, and is for the player. */
export class Unreadable extends Error {
  constructor(text, reason) {
    super(`“${text}” ${reason}`);
  }
}

export function readPart(part) {
  const ends = part.split("-");
  if (ends.length > 2) throw new Unreadable(part, "is not a span. Write it like 66-22.");
  if (ends.length === 2) {
    return between(readShape(ends[0], part), readShape(ends[1], part), part).flatMap(handsOf);
  }
  const shape = readShape(part.replace(/\+$/, ""), part);
  return (part.endsWith("+") ? andBetter(shape) : [shape]).flatMap(handsOf);
}

/** A `low` of null stands for x: any lower kicker. */
function readShape(text, part) {
  const plain = text.toUpperCase().replaceAll("10", "T");
  if (WITH_SUITS.test(plain)) {
    throw new Unreadable(part, "names suits. The viewer reads whole hands, such as AKs.");
  }
  const [, first, second, suits] = plain.match(SHAPE) ?? [];
  if (!first || (first === second && suits) || plain.startsWith("2X")) {
    throw new Unreadable(part, "is not a hand. Write hands like 66+, A8s+, KQo or T9s-54s.");
  }
  const [one, other] = [RANKS.indexOf(first), RANKS.indexOf(second)];
  if (second === "X") return { high: one, low: null, suits };
  return { high: Math.min(one, other), low: Math.max(one, other), suits };
}

function span(one, other) {
  return Array.from({ length: Math.abs(one - other) + 1 }, (_, n) => Math.min(one, other) + n);
}

/** For connectors with a plus, such as T9s+, the run that some tools take them for. Else "". */
export function runOf(part) {
  if (!part.endsWith("+")) return "";
  const { high, low, suits } = readShape(part.slice(0, -1), part);
  return low === high + 1 && high > 0 ? `${part.slice(0, -1)}-AK${suits.toLowerCase()}` : "";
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

function handsOf({ high, low, suits }) {
  return (low === null ? span(high + 1, 12) : [low]).flatMap((kicker) => {
    const [suited, offsuit] = [13 * high + kicker, 13 * kicker + high];
    return { S: [suited], O: [offsuit] }[suits] ?? [suited, offsuit];
  });
}
