// What each play of a whole round is worth for one hand, in words.

import { capital, listed, percent, signed } from "words.js";

const SPECK = 0.005;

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
  const unbroken = each.map((text) => text.replaceAll(" ", "\u00a0").replace("-", "\u2011"));
  return `${capital(unbroken.join(" · "))} ${chart.table.unit} over a ${label}.`;
}

/** The plays that it does not make, and that the model cannot tell from those that it does. */
export function closeText(chart, hand) {
  if (chart.table.locked.includes(chart.number)) return "This play was given, not solved.";
  const made = playsOf(chart, hand);
  const isClose = (play) =>
    !made.includes(play) && chart.worth(hand, made[0]) - chart.worth(hand, play) <= chart.error;
  const close = numbers(chart).filter(isClose);
  const words = listed(close.map((play) => chart.plays[play].doing));
  if (close.length) return `${capital(words)} ${close.length > 1 ? "are" : "is"} close.`;
  return made.length > 1 ? "The plays that it mixes earn about the same." : "";
}

export const ownText = (chart, hand) =>
  chart.own?.hand === hand ? `At the table you chose: ${chart.plays[chart.own.played].label}.` : "";
