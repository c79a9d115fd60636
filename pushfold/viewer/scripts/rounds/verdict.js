// What each play of a whole round is worth for one hand, in words.

import { capital, listed, percent, sentences, signed } from "words.js";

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

/** Which plays the model cannot tell apart, and any that it mixes in though they are not close. */
export function closeText(chart, hand) {
  if (chart.table.locked.includes(chart.number)) return "This play was given, not solved.";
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
