// A chart's spot and its assumptions, in sentences.

import { namesOf, turnsOf } from "charts/chart.js";
import { distinct, runsOf } from "lists.js";
import { bigBlinds, capital, commas, listed, percent, sentences } from "words.js";

export const gameText = ({ game, ante, variant }) => commas(game, variant, ante);

export function spotSentence(chart) {
  const { series, decision, seats } = chart;
  const { stack } = seats[decision.seat];
  const you = `You are ${namesOf(series).seatsInWords[decision.seat]}, with ${bigBlinds(stack)}`;
  const quiet = decision.seat > 0 && "Everyone has folded to you.";
  const bounties = bountyText(chart);
  return sentences(
    series.stakes && !bounties && `${capital(series.stakes)}.`,
    `${you}${othersText(chart)}.`,
    soFarText(chart) || quiet,
    bounties,
  );
}

/** Of the seats that have come in, or failing those, of the seats behind. */
function bountyText({ decision, seats }) {
  const others = seats.filter(
    ({ bounty, status }, seat) => bounty && status !== "folded" && seat !== decision.seat,
  );
  const faced = others.filter(({ status }) => status !== "waiting");
  const covered = (faced.length ? faced : others).filter(({ knockout }) => knockout).slice(-2);
  const size = (bounty) => (bounty.endsWith("x") ? `${bounty} the starting one` : bounty);
  const worth = ({ position, bounty, knockout }) =>
    `${position}'s bounty (${size(bounty)}) is worth ${knockout} bb to you`;
  if (covered.length) return `${listed(covered.map(worth))}.`;
  return others.length
    ? `You can win no bounty from ${faced.length ? "that stack" : "these stacks"}.`
    : "";
}

/** Each seat's last turn. Seats that are all-in one after another are said together. */
function soFarText({ series: { opening }, decision, seats }) {
  const turns = turnsOf(decision).filter(
    ({ seat, status }, n, all) =>
      !["waiting", "folded"].includes(status) && all.findLastIndex((t) => t.seat === seat) === n,
  );
  const runs = runsOf(turns.map(({ status }, n) => status === "all-in" || n + 1));
  const said = ([first, last]) => {
    const { seat, status, did, youDid } = turns[first];
    const width = opening?.seat === seat ? ` with ${percent(opening.share, 0)} of hands` : "";
    if (seat === decision.seat) return `you ${youDid}${width}`;
    if (status !== "all-in") return `${seats[seat].position} ${did}${width}`;
    const allIn = turns.slice(first, last + 1).map((turn) => seats[turn.seat]);
    const stacks = listed(distinct(allIn.map(({ stack }) => bigBlinds(stack))));
    const who = listed(allIn.map(({ position }) => position));
    return `${who} ${allIn.length > 1 ? "are" : "is"} all-in with ${stacks}`;
  };
  return turns.length ? `${capital(listed(runs.map(said)))}.` : "";
}

function othersText({ series, decision, sweptSeat }) {
  if (series.stacks) return "";
  if (sweptSeat === null) return ", like every seat";
  return sweptSeat === decision.seat ? ` against stacks of ${bigBlinds(series.others)}` : "";
}

export function spotNotes({ notes, error, isRound }) {
  const doubt = `A gain near zero may be off by about ${error} bb in the real game.`;
  return sentences(notes, error && !isRound && doubt); // a round's notes give its own error
}

/** What following the chart to learn gives up, or what playing against the pool wins and risks. */
export function costNote(chart, toLearn) {
  const { table, at, depth } = chart;
  const per100 = (amount) => `${(100 * Math.max(0, amount)).toFixed(2)} bb`;
  if (toLearn) {
    const whose = chart.sweptOpponent ? `${chart.sweptOpponent}'s` : "your";
    return sentences(
      `Round ${whose} stack to the nearest half big blind, and play a hand up to its number.`,
      `In 100 hands at this stack, this chart gives up ${per100(table.learningCosts(...at))}`,
      `to the equilibrium. A perfect opponent wins ${per100(table.learningRisks(depth))}`,
      "more from the charts to learn than from the exact ones.",
    );
  }
  if (!table.adjustingWins || chart.isLocked) return "";
  return sentences(
    `In 100 hands, adjusting to the pool wins ${per100(table.adjustingWins(...at))}.`,
    `It risks ${per100(table.adjustingRisks(...at))} if the pool plays the equilibrium.`,
  );
}
