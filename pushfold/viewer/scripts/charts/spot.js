// A chart's spot and its assumptions, in sentences.

import { treeOf } from "charts/chart.js";
import { data } from "data.js";
import { distinct } from "lists.js";
import { shareOf } from "ranges/hands.js";
import { bigBlinds, capital, commas, listed, percent, sentences } from "words.js";

export const gameText = ({ game, ante, variant }) => commas(game, variant, ante);

export function spotSentence(chart) {
  const { series, decision, seats } = chart;
  const { stack } = seats[decision.seat];
  const you = `You are ${treeOf(series).seatsInWords[decision.seat]}, with ${bigBlinds(stack)}`;
  const events = chart.isRound ? [soFarText(chart)] : [openingText(chart), allInText(chart)];
  const quiet = decision.seat > 0 && "Everyone has folded to you.";
  const bounties = bountyText(chart);
  return sentences(
    series.stakes && !bounties && `${capital(series.stakes)}.`,
    `${you}${othersText(chart)}.`,
    events.some(Boolean) ? `${events.filter(Boolean).join(", and ")}.` : quiet,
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
  const worth = ({ position, bounty, knockout }) =>
    `${position}'s bounty (${bounty.replace(/x$/, "x the starting one")}) is worth ${knockout} bb to you`;
  if (covered.length) return `${listed(covered.map(worth))}.`;
  return others.length
    ? `You can win no bounty from ${faced.length ? "that stack" : "these stacks"}.`
    : "";
}

function soFarText({ decision, seats }) {
  const said = ({ position, status, did, stack }, seat) => {
    if (["waiting", "folded"].includes(status)) return "";
    if (seat === decision.seat) return `you ${did.replace(/s( |$)/, "$1")}`;
    return `${position} ${status === "all-in" ? `is all-in with ${bigBlinds(stack)}` : did}`;
  };
  const last = (seat) => decision.line.search(new RegExp(`(^| )${seat}\\D(?!.* ${seat}\\D)`));
  const inOrder = [...seats.keys()].sort((a, b) => last(a) - last(b));
  const events = listed(inOrder.map((seat) => said(seats[seat], seat)).filter(Boolean));
  return events && capital(events);
}

function othersText({ series, decision, sweptSeat }) {
  if (series.stacks) return "";
  if (sweptSeat === null) return ", like every seat";
  return sweptSeat === decision.seat ? ` against stacks of ${bigBlinds(series.others)}` : "";
}

function openingText({ series: { opening }, decision, seats }) {
  if (!opening) return "";
  const who = opening.seat === decision.seat ? "You" : seats[opening.seat].position;
  return `${who} ${opening.did} with ${percent(shareOf(opening.weights), 0)} of hands`;
}

function allInText({ decision, seats }) {
  const names = decision.allIn.map((seat) => seats[seat].position);
  const stacks = distinct(decision.allIn.map((seat) => bigBlinds(seats[seat].stack)));
  if (!names.length) return "";
  return `${listed(names)} ${names.length > 1 ? "are" : "is"} all-in with ${listed(stacks)}`;
}

export function spotNotes(chart) {
  const { series, depth } = chart;
  if (chart.isRound) return data.notes[chart.table.notes];
  return sentences(series.assumptions, data.notes[series.notes[depth]], errorText(chart));
}

function errorText({ error }) {
  return error ? `A gain near zero may be off by about ${error} bb in the real game.` : "";
}

/** What following the chart to learn gives up, or what playing against the pool wins and risks. */
export function costNote(chart, toLearn) {
  const { series, at, depth } = chart;
  const per100 = (amount) => `${(100 * Math.max(0, amount)).toFixed(2)} bb`;
  if (toLearn) {
    const whose = chart.sweptOpponent ? `${chart.sweptOpponent}'s` : "your";
    return sentences(
      `Round ${whose} stack to the nearest half big blind, and play a hand up to its number.`,
      `In 100 hands at this stack, this chart gives up ${per100(series.learningCosts(...at))}`,
      `to the equilibrium. A perfect opponent wins ${per100(series.learningRisks(depth))}`,
      "more from the charts to learn than from the exact ones.",
    );
  }
  if (!series.adjustingWins || chart.isLocked) return "";
  return sentences(
    `In 100 hands, adjusting to the pool wins ${per100(series.adjustingWins(...at))}.`,
    `It risks ${per100(series.adjustingRisks(...at))} if the pool plays the equilibrium.`,
  );
}
