// What to do with one hand, and how much it matters, in words.

import { Chart } from "charts/chart.js";
import { distinct, runsOf } from "lists.js";
import { actionLook } from "widgets/grid.js";
import { capital, sentences } from "words.js";

export const TOSS_UP = 0.05; // big blinds: a closer decision is not worth learning

const DOING = { "all-in": "going all-in", call: "calling", fold: "folding", check: "checking" };

export function actionText(chart, hand) {
  return actionLook(chart.frequency(hand), chart.decision.choices).spoken;
}

export function gainText(chart, hand) {
  const [gain, frequency] = [chart.gain(hand), chart.frequency(hand)];
  const size = Math.abs(gain);
  const isBetterPlay = size > 0 && frequency === Number(gain > 0);
  if (!size || (!isBetterPlay && size < TOSS_UP)) return "The two plays are too close to matter.";
  const [better, worse] = chart.decision.actions.map((action) => DOING[action]);
  const order = gain > 0 ? `${better} beats ${worse}` : `${worse} beats ${better}`;
  const doubt = size <= chart.error ? ", within the model's error" : "";
  const excuse = chart.isLocked ? "This is the pool's habit." : "The solver left this unsettled.";
  return sentences(
    `${capital(order)} by ${amountText(chart, size)}${doubt}.`,
    !isBetterPlay && excuse,
  );
}

function amountText({ series, at }, amount) {
  if (series.unit === "bb") return `${amount.toFixed(2)} bb`;
  const prize = Number((amount * series.bigBlindWorth(...at)).toPrecision(2)) + series.unit;
  // Where chips are worth next to nothing, as in a satellite, they make a poor yardstick.
  return amount < 100 ? `${amount.toFixed(2)} bb's worth (${prize})` : prize;
}

/** The depths at which the hand takes the first action at least half the time. "+" ends them
 *  if they reach the deepest that was solved. */
export function stacksText({ series, number, decision, sweptOpponent }, hand) {
  const { depths } = series;
  if (depths.length === 1) return "";
  const [first, second] = decision.choices.map(capital);
  const plays = depths.map((_, depth) => new Chart(series, number, depth).frequency(hand) >= 0.5);
  const runs = runsOf(plays);
  if (!runs.length) return `${second} at every stack from ${depths[0]} to ${depths.at(-1)} bb.`;
  const spans = runs.map((ends) => distinct(ends.map((depth) => depths[depth])).join(" to "));
  const when = sweptOpponent ? `if ${sweptOpponent} has` : "at";
  return `${first} ${when} ${spans.join(", ")}${plays.at(-1) ? "+" : ""} bb.`;
}

/** The hand's number on the chart to learn, as its cell has it. */
export function limitNumber(chart, hand) {
  const [limit, deepest] = [chart.limit(hand), Math.floor(chart.series.depths.at(-1))];
  return limit >= chart.series.depths.at(-1) ? `${deepest}+` : String(limit || "");
}

export function limitText(chart, hand) {
  const [first, second] = chart.decision.choices;
  const number = limitNumber(chart, hand);
  const played = `${first} ${upTo(chart)} ${number} bb`;
  return `To learn: ${number ? played : `${second} at every stack`}.`;
}

export function upTo({ sweptOpponent }) {
  return sweptOpponent ? `if ${sweptOpponent} has up to` : "up to";
}
