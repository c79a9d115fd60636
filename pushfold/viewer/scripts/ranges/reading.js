// A range's text, read as the package's ranges/notation.py reads it.

import { HANDS, combosOf, shareOf, topRange } from "ranges/hands.js";
import { checkLabel, checkWidth, numberOf, ownWeight, scopeWeight } from "ranges/numbers.js";
import * as parts from "ranges/parts.js";
import { tokensOf } from "ranges/tokens.js";

const { COMBO_SLOTS, EVERY_COMBO, Unreadable, handOf, readPart, topRankOf } = parts;

/**
 * Each hand's weight, which is the mean of its combos'. The last mention of a combo wins.
 * Throws `Unreadable`.
 */
export function readRange(text) {
  const reader = new Reader();
  for (const token of tokensOf(text)) reader.read(token);
  if (!reader.items) throw new Unreadable(text, "holds no hands. For an empty range, write none.");
  return reader.finish();
}

export function isReadable(text) {
  try {
    return Boolean(readRange(text));
  } catch (error) {
    if (error instanceof Unreadable) return false;
    throw error;
  }
}

class Reader {
  // By combo. Where tools read a part in two ways, it is read only if both come to the same.
  narrow = new Float64Array(COMBO_SLOTS);
  wide = new Float64Array(COMBO_SLOTS);
  doubts = []; // each such part, the ways to write it, and the combos in question
  items = 0;
  label = null; // a leading width, checked at the end
  scope = null; // the tag or prefix in force
  afterHand = false; // while only a space has followed one
  rowsFrom = null; // the N of the last Nx+
  spelled = []; // the top ranks of the unpaired hands since then

  read(token) {
    if (token.junk) {
      throw new Unreadable(token.text, "cannot be read. A weight follows its hand, as in AA:0.5.");
    }
    if (token.separator) this.afterHand &&= token.text === " ";
    else if (token.tag || token.prefix) this.changeScope(token);
    else this.add(token);
  }

  finish() {
    const { narrow, wide, scope, label } = this;
    if (scope?.tag) throw new Unreadable(scope.text, `is never closed by [/${scope.tag}].`);
    if (label && this.items === 1) this.weigh(1, topCombos(label));
    for (const [part, ways, combos] of this.doubts) {
      if (combos.every((combo) => narrow[combo] === wide[combo])) continue;
      throw new Unreadable(part, `has two readings. ${ways}`);
    }
    const weights = HANDS.map((_, hand) => {
      const own = narrow.subarray(16 * hand, 16 * (hand + 1));
      return Number((own.reduce((sum, weight) => sum + weight) / combosOf(hand)).toFixed(12));
    });
    if (label && this.items > 1) checkLabel(label, 100 * shareOf(weights));
    return weights;
  }

  changeScope(token) {
    const open = this.scope?.tag;
    if (token.closing ? !open || numberOf(open) !== numberOf(token.tag) : open) {
      throw new Unreadable(token.text, "is out of place. Tags come in pairs: [50]AA[/50].");
    }
    this.scope = token.closing ? null : { ...token, share: scopeWeight(token) };
  }

  add(token) {
    const { text, width, part } = token;
    const isBare = width && !(token.top || token.start || token.weight);
    if (isBare && this.afterHand) {
      throw new Unreadable(text, `could be a weight or a width. Write :${text}, or top ${text}.`);
    }
    this.items += 1;
    this.afterHand = Boolean(part);
    if (width) checkWidth(token);
    if (isBare && this.items === 1 && !this.scope) this.label = token;
    else if (width) this.weigh(this.weightOf(token), topCombos(token));
    else if (part) this.weigh(this.weightOf(token), ...this.readings(part));
    else if (token.all) this.weigh(this.weightOf(token), EVERY_COMBO);
  }

  weigh(weight, narrow, wide = narrow) {
    for (const combo of narrow) this.narrow[combo] = weight;
    for (const combo of wide) this.wide[combo] = weight;
  }

  weightOf(token) {
    if (!this.scope) return token.weight ? ownWeight(token) : 1;
    if (token.weight) throw new Unreadable(token.text, "has two weights. Keep one of them.");
    return this.scope.share;
  }

  readings(part) {
    const combos = readPart(part);
    if (/x\+$/i.test(part)) return this.rows(part, combos);
    this.spelled.push(...new Set(combos.filter((combo) => !parts.isPair(combo)).map(topRankOf)));
    const run = parts.runOf(part);
    if (!run) return [combos];
    this.doubts.push([part, `Write ${part.slice(0, -1)} alone, or ${run}.`, readPart(run)]);
    return [combos, readPart(run)];
  }

  /** HoldemResources lists rows from the top, and writes each run of full ones as Nx+. */
  rows(part, combos) {
    const [row, before] = [Math.max(...combos.map(topRankOf)), this.rowsFrom];
    const above = this.spelled.filter((rank) => rank < row && rank > (before ?? -1));
    Object.assign(this, { rowsFrom: row, spelled: [] });
    if (!above.length) return [combos];
    const below = combos.filter((combo) => topRankOf(combo) > Math.max(...above));
    if (before !== null) return [below];
    const first = `${parts.RANKS[row]}x`;
    this.doubts.push([part, `Write ${first}-Ax, or ${first} alone.`, combos]);
    return [below, combos];
  }
}

function topCombos({ text, start, width }) {
  const [from, to] = [numberOf(start), numberOf(width)].sort((a, b) => a - b);
  const [above, within] = [topRange(from), topRange(to)];
  const combos = EVERY_COMBO.filter((combo) => within[handOf(combo)] && !above[handOf(combo)]);
  if (from < to && !combos.length) {
    throw new Unreadable(text, "is too narrow to hold a hand. Widen it, or write none.");
  }
  return combos;
}
