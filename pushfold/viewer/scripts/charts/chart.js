// One decision of one series at one depth. Its numbers need its table to be loaded.
// A line is each turn's seat and code, with a space after it: "0f 1r2 ". tables.py writes them.

import { data } from "data.js";
import { sum } from "lists.js";
import { EVERY_HAND, HANDS, combosOf } from "ranges/hands.js";
import { bigBlinds, commas } from "words.js";

export const VERSION = "3"; // of the address's keys

// By a turn's code: the seat's status, what it does, and the same said of the player.
const TURNS = {
  f: ["folded", "folded", "fold"],
  x: ["waiting", "checks", "check"],
  l: ["called", "limps", "limp"],
  c: ["called", "calls", "call"],
  r: ["opened", "raises to ", "raise to "],
  a: ["all-in", "all-in", "move all-in"],
};

const SEAT_IN_TITLE = /([A-Z][A-Z+\d]+)(?:'s (\S+ to [\d.]+|[\w-]+))?/g;

const unsized = (line) => line.replace(/r[\d.]+/g, "r");

/** A spot that the app has solved brings its own. */
const listsOf = (series) => series.lists ?? data;

export const namesOf = (series) => listsOf(series).seats[series.seats];
export const seatOf = (series, decision) => namesOf(series).keys[decision.seat];

/** A series has one table for all its depths, or one for each. */
const tableOf = (series, depth) => tablesOf(series)[depth] ?? tablesOf(series)[0];

export const tablesOf = (series) => series.tables.map((number) => listsOf(series).tables[number]);

export function decisionsOf(series, depth) {
  const [table, lists] = [tableOf(series, depth), listsOf(series)];
  return (table.decisions ??= table.turns.map((turn) => {
    const [seat, line, facing, title, plays, kind] = lists.turns[turn];
    return { seat, line, facing, title, plays: lists.plays[plays], kind: lists.kinds[kind] };
  }));
}

/** What has been done before the decision, in order. */
export function turnsOf({ line }) {
  return [...line.matchAll(/(\d)(\w)(\S*) /g)].map(([, seat, code, size]) => {
    const [status, did, youDid] = TURNS[code];
    return { seat: Number(seat), status, did: did + size, youDid: youDid + size };
  });
}

export class Chart {
  /** `number` and `depth` count along the series' decisions and depths. */
  constructor(series, number, depth) {
    const at = [series.tables.length > 1 ? 0 : depth, number];
    Object.assign(this, { series, number, depth, at, table: tableOf(series, depth) });
    this.decision = decisionsOf(series, depth)[number];
    this.stack = series.depths[depth];
    this.isRound = series.isRound;
  }

  /** The keys of the address that lead to it. */
  get place() {
    const { game, ante, variant } = this.series;
    const [seat, facing] = [seatOf(this.series, this.decision), this.decision.facing];
    return { v: VERSION, game, ante, variant, seat, facing, stack: String(this.stack) };
  }

  placeOf(hand) {
    return { ...this.place, hand: HANDS[hand] };
  }

  /** The seat whose stack the depth is, or null if the depth is no one seat's. */
  get sweptSeat() {
    return this.series.sweptSeats?.[this.number] ?? null;
  }

  /** The position whose stack the depth is, if that is not the player's. */
  get sweptOpponent() {
    const { series, decision, sweptSeat } = this;
    return sweptSeat === null || sweptSeat === decision.seat
      ? ""
      : namesOf(series).positions[sweptSeat];
  }

  get title() {
    const { series, decision, sweptOpponent } = this;
    const whose = sweptOpponent && `${sweptOpponent} has `;
    if (new Set(series.stacks).size < 2) return commas(decision.title, whose + bigBlinds(this.stack));
    // At a real table each stack stands by its seat's name, where that is first said.
    const unsaid = new Set(namesOf(series).positions);
    return decision.title.replace(SEAT_IN_TITLE, (said, position, did) => {
      if (!unsaid.delete(position)) return said;
      const stack = bigBlinds(series.stacks[namesOf(series).positions.indexOf(position)]);
      return did ? `${said} ${did === "all-in" ? "for" : "from"} ${stack}` : `${said} (${stack})`;
    });
  }

  /** Each seat's position, stack and bounty, and its last turn. */
  get seats() {
    const { series, table, sweptSeat } = this;
    const turns = turnsOf(this.decision);
    return namesOf(series).positions.map((position, seat) => {
      const isSwept = sweptSeat === null || seat === sweptSeat;
      const stack = series.stacks?.[seat] ?? (isSwept ? this.stack : series.others);
      const { status = "waiting", did = "" } = turns.findLast((turn) => turn.seat === seat) ?? {};
      const knockout = table.knockouts(...this.at, seat);
      return { position, stack, status, did, bounty: table.heads[seat], knockout };
    });
  }

  /** From the fold or check up to the all-in. A slot says which button a play has. */
  get plays() {
    return this.decision.plays;
  }

  /** False where posting leaves no choice. */
  get isDecided() {
    return this.table.decided?.(...this.at) !== 0;
  }

  /** Whether its ranges were given, not solved. */
  get isGiven() {
    return this.table.locked.includes(this.number);
  }

  /** Whether it was given, or comes before the line that the set asked about. */
  get isLocked() {
    return this.isGiven || !unsized(this.decision.line).startsWith(unsized(this.series.start));
  }

  get canBeLearned() {
    return this.series.learned.includes(this.number);
  }

  /** The chance that it comes up in a hand. */
  get reach() {
    return this.table.reaches(...this.at);
  }

  /** How far a gain may be from the real game's, in big blinds. */
  get error() {
    return this.table.errors(...this.at);
  }

  get notes() {
    return listsOf(this.series).notes[this.table.notes[this.at[0]]];
  }

  /** A sentence for each rare action that it faces, with the range that is assumed. */
  get assumed() {
    return listsOf(this.series).notes[this.table.assumed[this.number]] ?? "";
  }

  /** In a review, the hand that the player held here, and what they did with it. */
  get own() {
    return this.series.own?.number === this.number ? this.series.own : null;
  }

  /** The same spot in chips, or at the equilibrium, each with the words that say which. */
  get twins() {
    return this.series.twins.map(({ label, series }) => ({
      label,
      chart: new Chart(data.series[series], this.number, this.depth),
    }));
  }

  /** How often the seat comes here with the hand. */
  held(hand) {
    return this.table.held(this.number, hand);
  }

  often(hand, play) {
    if (play) return this.table.strategy(...this.at, play - 1, hand);
    const others = sum(this.plays.slice(1).map((_, n) => this.often(hand, n + 1)));
    return Math.round(100 * (1 - others)) / 100;
  }

  /** What the play wins over the fold or check, in big blinds' worth to the seat. */
  worth(hand, play) {
    const { gains, steps, knee } = this.table;
    return play && knee * Math.sinh((gains(...this.at, play - 1, hand) * steps(...this.at)) / knee);
  }

  /** Whether it earns about the same as the play that the hand makes most. */
  isClose(hand, play) {
    if (this.table.close) return Boolean((this.table.close(this.number, hand) >> play) & 1);
    const isUsual = this.often(hand, play) >= 0.5;
    return isUsual || Math.abs(this.worth(hand, 1)) < this.error - 1e-9;
  }

  /** The hand's number on the chart to learn. */
  limit(hand) {
    return this.table.limits(this.number, hand);
  }

  /** 1 if that chart goes all-in with the hand. It takes the stack to the nearest half. */
  learned(hand) {
    return Number(Math.max(Math.round(2 * this.stack) / 2, 0.5) <= this.limit(hand));
  }

  /** The hands that make the play, as a range. */
  weights(play, toLearn = false) {
    const often = (hand) => (toLearn ? this.learned(hand) : this.often(hand, play));
    return EVERY_HAND.map((hand) => this.held(hand) * often(hand));
  }

  /** Of the hands that come here. */
  share(play) {
    const count = (weights) => sum(weights.map((weight, hand) => weight * combosOf(hand)));
    return count(this.weights(play)) / count(EVERY_HAND.map((hand) => this.held(hand)));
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
    const wanted = decisionsOf(this.series, this.depth).filter(({ line }) => isWanted(line));
    return wanted.sort((a, b) => a.line.length - b.line.length);
  }
}
