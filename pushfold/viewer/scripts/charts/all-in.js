// A chart of all-in or fold on the Charts tab: its grid, its legend and its verdict.

import { costNote } from "charts/spot.js";
import { actionText, choicesOf, gainText, limitNumber, limitText } from "charts/verdict.js";
import { stacksText, upTo } from "charts/verdict.js";
import { HANDS, shareOf } from "ranges/hands.js";
import { showRange } from "widgets/copying.js";
import { fillCard, setText } from "widgets/dom.js";
import { actionLook, fillLegend } from "widgets/grid.js";
import { capital, percent, sentences } from "words.js";

/** Returns what each hand looks like. */
export function drawAllIn(chart, hand, toLearn) {
  const [weights, twins] = [chart.weights(1, toLearn), toLearn ? [] : chart.twins];
  const [action, width] = [chart.plays[1].label, percent(shareOf(weights))];
  const beside = twins.map((twin) => `(${percent(shareOf(twin.chart.weights(1)))} ${twin.label})`);
  setText("chart-title", sentences(`${chart.title}: ${action} ${width}`, beside));
  drawLegend(chart, toLearn, twins);
  drawVerdict(chart, hand, toLearn, twins);
  setText("chart-width", `${capital(action)} with ${width} of hands`);
  showRange("chart-range", weights);
  setText("chart-cost", costNote(chart, toLearn));
  return (each) => lookOf(chart, each, toLearn, twins);
}

function lookOf(chart, hand, toLearn, [twin]) {
  const choices = choicesOf(chart);
  if (!chart.held(hand)) return { className: "absent", spoken: "not opened" };
  if (toLearn) {
    const look = actionLook(chart.learned(hand), choices);
    return { ...look, number: limitNumber(chart, hand) };
  }
  const look = actionLook(chart.often(hand, 1), choices);
  if (!twin || twin.chart.often(hand, 1) >= 0.5 === chart.often(hand, 1) >= 0.5) return look;
  const spoken = `${look.spoken}, but ${actionText(twin.chart, hand)} ${twin.label}`;
  return { ...look, className: `${look.className} differs`, spoken };
}

function drawLegend(chart, toLearn, [twin]) {
  const [first, second] = choicesOf(chart);
  const entries = [
    [first, toLearn ? `${first} ${upTo(chart)} the number, in bb` : first],
    !toLearn && [`mixed mixes-${first}`, "mixed"],
    ["fold", second],
    HANDS.some((_, hand) => !chart.held(hand)) && ["absent", "not opened"],
    twin && ["fold differs", `differs ${twin.label}`],
  ];
  fillLegend("chart-legend", entries);
}

function drawVerdict(chart, hand, toLearn, twins) {
  const show = (...lines) => fillCard("chart-hand", ...lines);
  if (!chart.isDecided) {
    show("No decision", "At this stack a seat is all-in from posting, so there is no choice here.");
  } else if (hand < 0) {
    show("Tap a hand", "See how to play it, and how much that matters.");
  } else if (!chart.held(hand)) {
    show(
      `${HANDS[hand]}: not opened`,
      "It is not in the opening range, so you cannot hold it here.",
    );
  } else if (toLearn) {
    const { spoken } = lookOf(chart, hand, toLearn, twins);
    const exact = `Exact chart: ${actionText(chart, hand)}. ${gainText(chart, hand)}`;
    show(`${HANDS[hand]}: ${spoken}`, limitText(chart, hand), exact);
  } else {
    const beside = ({ label, chart: twin }) =>
      `${capital(label)}: ${actionText(twin, hand)}. ${gainText(twin, hand)}`;
    show(
      `${HANDS[hand]}: ${actionText(chart, hand)}`,
      sentences(gainText(chart, hand), stacksText(chart, hand)),
      ...twins.map(beside),
    );
  }
}
