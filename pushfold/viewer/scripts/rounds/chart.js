// One decision of a whole round. It answers to the drill as a `Chart` does.
// A line is each turn's seat and code, with a space after it: "0f 1r2 ". rounds.py writes them.

import { VERSION, seatOf, treeOf } from "charts/chart.js";
import { data } from "data.js";
import { sum } from "lists.js";
import { EVERY_HAND, HANDS, combosOf } from "ranges/hands.js";
import { bigBlinds, commas } from "words.js";

const DID = { f: "folded", x: "checks", l: "limps", c: "calls", r: "raises to ", a: "all-in" };
const STATUS = { f: "folded", x: "waiting", l: "called", c: "called", r: "opened", a: "all-in" };

const shape = (line) => line.replace(/r[\d.]+/g, "r");

export const tableOf = (series, depth) => data.tables[series.tables[depth]];

export function roundDecisions(series, depth) {
  const table = tableOf(series, depth);
  return (table.decisions ??= table.turns.map((turn) => {
    const [seat, line, facing, title, plays, kind] = data.turns[turn];
    return { seat, line, facing, title, plays: data.plays[plays], kind: data.kinds[kind] };
  }));
}

export class RoundChart {
  isRound = true;
  isDecided = true;
  canBeLearned = false;
  sweptSeat = null;

  constructor(series, number, depth) {
    Object.assign(this, { series, number, depth, table: tableOf(series, depth) });
    this.decision = roundDecisions(series, depth)[number];
    this.stack = series.depths[depth];
  }

  get needs() {
    return [this.table];
  }

  get place() {
    const { game, ante, variant } = this.series;
    const [seat, facing] = [seatOf(this.series, this.decision), this.decision.facing];
    return { v: VERSION, game, ante, variant, seat, facing, stack: String(this.stack) };
  }

  placeOf(hand) {
    return { ...this.place, hand: HANDS[hand] };
  }

  get title() {
    return commas(this.decision.title, bigBlinds(this.table.stacks[this.decision.seat]));
  }

  get seats() {
    const { table, decision } = this;
    const codes = Object.fromEntries(
      decision.line.split(" ").map((turn) => [turn[0], turn.slice(1)]),
    );
    return treeOf(this.series).positions.map((position, seat) => {
      const code = codes[seat];
      return {
        position,
        stack: table.stacks[seat],
        status: code ? STATUS[code[0]] : "waiting",
        did: code ? DID[code[0]] + code.slice(1) : "",
        bounty: table.heads[seat],
        knockout: table.knockouts(decision.seat, seat),
      };
    });
  }

  /** From the fold or check up to the all-in. */
  get plays() {
    return this.decision.plays;
  }

  get reach() {
    return this.table.about(this.number, 0);
  }

  /** Whether its ranges were given, or it comes before the line that the set asked about. */
  get isLocked() {
    const { series, table, decision, number } = this;
    return table.locked.includes(number) || !shape(decision.line).startsWith(shape(series.start));
  }

  /** Whether it earns about the same as the play that the hand makes most. */
  isClose(hand, play) {
    return Boolean((this.table.close(this.number, hand) >> play) & 1);
  }

  /** A sentence for each rare action that it faces, with the range that is assumed. */
  get assumed() {
    return data.notes[this.table.assumed[this.number]] ?? "";
  }

  /** In a review, the hand that the player held here, and what they did with it. */
  get own() {
    return this.series.own?.number === this.number ? this.series.own : null;
  }

  held(hand) {
    return this.table.held(this.number, hand);
  }

  often(hand, play) {
    if (play) return this.table.strategy(this.number, play - 1, hand);
    const others = sum(this.plays.slice(1).map((_, n) => this.often(hand, n + 1)));
    return Math.round(100 * (1 - others)) / 100;
  }

  worth(hand, play) {
    return (
      play && this.table.values(this.number, play - 1, hand) * this.table.about(this.number, 1)
    );
  }

  /** The hands that make the play, as a range. */
  weights(play) {
    return EVERY_HAND.map((hand) => this.held(hand) * this.often(hand, play));
  }

  /** Of the hands that come here. */
  share(play) {
    const count = (weightOf) => sum(EVERY_HAND.map((hand) => weightOf(hand) * combosOf(hand)));
    return (
      count((hand) => this.held(hand) * this.often(hand, play)) / count((hand) => this.held(hand))
    );
  }

  /** The decision after the play, if the file has it. */
  next(play) {
    const line = `${this.decision.line}${this.decision.seat}${this.plays[play].code} `;
    const onlyFolds = (rest) => /^(\df )*$/.test(rest);
    return this.#byLength(
      (other) => other.startsWith(line) && onlyFolds(other.slice(line.length)),
    )[0];
  }

  get previous() {
    const { line } = this.decision;
    return this.#byLength((other) => other !== line && line.startsWith(other)).at(-1);
  }

  #byLength(isWanted) {
    const wanted = roundDecisions(this.series, this.depth).filter(({ line }) => isWanted(line));
    return wanted.sort((a, b) => a.line.length - b.line.length);
  }
}
