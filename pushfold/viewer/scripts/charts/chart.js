// One decision of one series at one depth. Its numbers need the series to be loaded.

import { data } from "data.js";
import { EVERY_HAND, HANDS } from "ranges/hands.js";
import { bigBlinds, commas } from "words.js";

export const VERSION = "3"; // of the address's keys

export const treeOf = (series) => data.trees[series.tree];
export const seatOf = (series, decision) => treeOf(series).keys[decision.seat];

export class Chart {
  /** `number` and `depth` count along the series' decisions and depths. */
  constructor(series, number, depth) {
    Object.assign(this, { series, number, depth, at: [depth, number] });
    this.decision = treeOf(series).decisions[number];
    this.stack = series.depths[depth];
  }

  /** The keys of the address that lead to it. */
  get place() {
    const { game, ante, variant } = this.series;
    const [seat, facing] = [seatOf(this.series, this.decision), this.decision.facing];
    return { v: VERSION, game, ante, variant, seat, facing, stack: String(this.stack) };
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
      : treeOf(series).positions[sweptSeat];
  }

  get title() {
    const { series, decision, sweptOpponent } = this;
    const whose = sweptOpponent && `${sweptOpponent} has `;
    const stack = series.stacks?.[decision.seat] ?? this.stack;
    return commas(decision.title, whose + bigBlinds(stack));
  }

  /** Each seat's position, stack, bounty, and status: waiting, folded, opened or all-in. */
  get seats() {
    const { series, decision, sweptSeat } = this;
    const opener = series.opening?.seat;
    const statusOf = (seat) => {
      if (decision.allIn.includes(seat)) return "all-in";
      if (seat === opener) return "opened";
      return seat < decision.seat || decision.seat === opener ? "folded" : "waiting";
    };
    return treeOf(series).positions.map((position, seat) => {
      const swept = sweptSeat === null || seat === sweptSeat;
      const stack = series.stacks?.[seat] ?? (swept ? this.stack : series.others);
      const status = statusOf(seat);
      const did = { waiting: "", opened: series.opening?.short }[status] ?? status;
      const knockout = series.knockouts?.(...this.at, seat);
      return { position, stack, status, did, bounty: series.heads[seat], knockout };
    });
  }

  /** The packed data that its numbers come from. */
  get needs() {
    return [this.series];
  }

  /** The fold or check, and the all-in. A slot says which button and colour a play has. */
  get plays() {
    const { choices, actions } = this.decision;
    return [
      { slot: "fold", label: choices[1] },
      { slot: "all-in", colour: actions[0], label: choices[0] },
    ];
  }

  often(hand, play) {
    return play ? this.frequency(hand) : 1 - this.frequency(hand);
  }

  /** What the play wins over the fold or check. */
  worth(hand, play) {
    return play ? this.gain(hand) : 0;
  }

  get isDecided() {
    return this.series.decided(...this.at) === 1;
  }

  /** Whether a pool's habits fix it. */
  get isLocked() {
    return this.series.locked.includes(this.number);
  }

  get canBeLearned() {
    return this.series.learned.includes(this.number);
  }

  /** The chance that it comes up in a hand. */
  get reach() {
    return this.series.reach(...this.at);
  }

  /** How far a gain may be from the real game's, in big blinds. */
  get error() {
    return this.series.errors(...this.at);
  }

  /** The same spot in chips, or at the equilibrium, each with the words that say which. */
  get twins() {
    return this.series.twins.map(({ label, series }) => ({
      label,
      chart: new Chart(data.series[series], this.number, this.depth),
    }));
  }

  /** How often the seat holds the hand here: an opener has only the hands that it opened. */
  held(hand) {
    const { opening } = this.series;
    return opening?.seat === this.decision.seat ? opening.weights[hand] : 1;
  }

  frequency(hand) {
    return this.series.frequencies(...this.at, hand);
  }

  /** The first action less the second, in big blinds' worth to the seat. */
  gain(hand) {
    return Math.sinh(this.series.gains(...this.at, hand) * this.series.steps(...this.at));
  }

  /** The hand's number on the chart to learn. */
  limit(hand) {
    return this.series.limits(this.number, hand);
  }

  learnedFrequency(hand) {
    return this.series.learnedFrequencies(...this.at, hand);
  }

  /** The hands that take the first action, as a range. */
  weights(toLearn = false) {
    const frequency = (hand) => (toLearn ? this.learnedFrequency(hand) : this.frequency(hand));
    return EVERY_HAND.map((hand) => this.held(hand) * frequency(hand));
  }

  placeOf(hand) {
    return { ...this.place, hand: HANDS[hand] };
  }
}
