// What to do with one hand, and how much it matters, in words: of two plays, or of more.

import { Chart } from "charts/chart.js";
import { distinct, runsOf } from "lists.js";
import { actionLook } from "widgets/grid.js";
import { capital, listed, percent, sentences, signed } from "words.js";

export const TOSS_UP = 0.05; // big blinds: a closer decision is not worth learning
const SPECK = 0.005;

/** The two plays of all-in or fold as advice, with the all-in or call first. */
export const choicesOf = ({ plays }) => [plays[1].label, plays[0].label];

export function actionText(chart, hand) {
  return actionLook(chart.often(hand, 1), choicesOf(chart)).spoken;
}

export function gainText(chart, hand) {
  const [gain, frequency] = [chart.worth(hand, 1), chart.often(hand, 1)];
  const size = Math.abs(gain);
  const isBetterPlay = size > 0 && frequency === Number(gain > 0);
  if (!size || (!isBetterPlay && size < TOSS_UP)) return "The two plays are too close to matter.";
  const [worse, better] = chart.plays.map(({ doing }) => doing);
  const order = gain > 0 ? `${better} beats ${worse}` : `${worse} beats ${better}`;
  const doubt = size <= chart.error ? ", within the model's error" : "";
  const excuse = chart.isLocked ? "This is the pool's habit." : "The solver left this unsettled.";
  return sentences(
    `${capital(order)} by ${amountText(chart, size)}${doubt}.`,
    !isBetterPlay && excuse,
  );
}

function amountText({ table, at }, amount) {
  if (table.unit === "bb") return `${amount.toFixed(2)} bb`;
  const prize = Number((amount * table.worths(...at)).toPrecision(2)) + table.unit;
  // Where chips are worth next to nothing, as in a satellite, they make a poor yardstick.
  return amount < 100 ? `${amount.toFixed(2)} bb's worth (${prize})` : prize;
}

/** The depths at which the hand takes the first action at least half the time. "+" ends them
 *  if they reach the deepest that was solved. */
export function stacksText({ series, number, decision, sweptOpponent }, hand) {
  const { depths } = series;
  if (depths.length === 1) return "";
  const [first, second] = choicesOf(decision).map(capital);
  const plays = depths.map((_, depth) => new Chart(series, number, depth).often(hand, 1) >= 0.5);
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
  const [first, second] = choicesOf(chart);
  const number = limitNumber(chart, hand);
  const played = `${first} ${upTo(chart)} ${number} bb`;
  return `To learn: ${number ? played : `${second} at every stack`}.`;
}

export function upTo({ sweptOpponent }) {
  return sweptOpponent ? `if ${sweptOpponent} has up to` : "up to";
}

const numbers = ({ plays }) => [...plays.keys()];

/** The plays that the hand makes, the commonest first. */
export const playsOf = (chart, hand) =>
  numbers(chart)
    .filter((play) => chart.often(hand, play) > SPECK)
    .sort((a, b) => chart.often(hand, b) - chart.often(hand, a));

export function playsText(chart, hand) {
  const made = playsOf(chart, hand);
  const said = (play) =>
    chart.plays[play].label + (made.length > 1 ? ` (${percent(chart.often(hand, play), 0)})` : "");
  return listed(made.map(said));
}

export function worthsText(chart, hand) {
  const [{ label }, ...others] = chart.plays;
  const each = others.map((play, n) => `${play.label}: ${signed(chart.worth(hand, n + 1))}`);
  const unit = chart.table.unit === "bb" ? "bb" : "bb's worth";
  const unbroken = each.map((text) => text.replaceAll(" ", "\u00a0").replace("-", "\u2011"));
  return `${capital(unbroken.join(" · "))} ${unit} over a ${label}.`;
}

/** Which plays the model cannot tell apart, and any that it mixes in though they are not close. */
export function closeText(chart, hand) {
  if (chart.isGiven) return "This play was given, not solved.";
  const made = playsOf(chart, hand);
  const said = (plays, one, several) =>
    plays.length > 0 &&
    `${capital(listed(plays.map((play) => chart.plays[play].doing)))} ${plays.length > 1 ? several : one}.`;
  const isBetter = (play) => chart.worth(hand, play) > chart.worth(hand, made[0]);
  const near = numbers(chart).filter((play) => chart.isClose(hand, play) && !made.includes(play));
  const better = numbers(chart).filter((play) => !chart.isClose(hand, play) && isBetter(play));
  const worse = made.filter((play) => !chart.isClose(hand, play) && !isBetter(play));
  const mixesEvenly = made.length > 1 && made.every((play) => chart.isClose(hand, play));
  return sentences(
    said(better, "earns more", "earn more"),
    said(worse, "earns less", "earn less"),
    near.some(isBetter)
      ? said(near, "earns about the same", "earn about the same")
      : said(near, "is close", "are close"),
    mixesEvenly && !near.length && "The plays that it mixes earn about the same.",
  );
}

export const ownText = (chart, hand) =>
  chart.own?.hand === hand ? `At the table you chose: ${chart.plays[chart.own.played].label}.` : "";
