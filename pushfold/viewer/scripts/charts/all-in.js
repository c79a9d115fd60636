// A chart of all-in or fold on the Charts tab: its grid, its legend and its verdict.

import { costNote } from "charts/spot.js";
import { actionText, gainText, limitNumber, limitText, stacksText, upTo } from "charts/verdict.js";
import { HANDS, shareOf } from "ranges/hands.js";
import { showRange } from "widgets/copying.js";
import { byId, element, fillCard, setText } from "widgets/dom.js";
import { actionLook } from "widgets/grid.js";
import { capital, percent, sentences } from "words.js";

/** Returns what each hand looks like. */
export function drawAllIn(chart, hand, toLearn) {
  const [weights, twins] = [chart.weights(toLearn), toLearn ? [] : chart.twins];
  const [action, width] = [chart.decision.actions[0], percent(shareOf(weights))];
  const beside = twins.map((twin) => `(${percent(shareOf(twin.chart.weights()))} ${twin.label})`);
  setText("chart-title", sentences(`${chart.title}: ${action} ${width}`, beside));
  drawLegend(chart, toLearn, twins);
  drawVerdict(chart, hand, toLearn, twins);
  setText("chart-width", `${capital(action)} with ${width} of hands`);
  showRange("chart-range", weights);
  setText("chart-cost", costNote(chart, toLearn));
  return (each) => lookOf(chart, each, toLearn, twins);
}

function lookOf(chart, hand, toLearn, [twin]) {
  const { choices } = chart.decision;
  if (!chart.held(hand)) return { className: "absent", spoken: "not opened" };
  if (toLearn) {
    const look = actionLook(chart.learnedFrequency(hand), choices);
    return { ...look, number: limitNumber(chart, hand) };
  }
  const look = actionLook(chart.frequency(hand), choices);
  if (!twin || twin.chart.frequency(hand) >= 0.5 === chart.frequency(hand) >= 0.5) return look;
  const spoken = `${look.spoken}, but ${actionText(twin.chart, hand)} ${twin.label}`;
  return { ...look, className: `${look.className} differs`, spoken };
}

function drawLegend(chart, toLearn, [twin]) {
  const [first, second] = chart.decision.choices;
  const entries = [
    [first, toLearn ? `${first} ${upTo(chart)} the number, in bb` : first],
    !toLearn && [`mixed mixes-${first}`, "mixed"],
    ["fold", second],
    HANDS.some((_, hand) => !chart.held(hand)) && ["absent", "not opened"],
    twin && ["fold differs", `differs ${twin.label}`],
  ];
  const drawn = ([className, text]) => element("span", {}, element("i", { className }), text);
  byId("chart-legend").replaceChildren(...entries.filter(Boolean).map(drawn));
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
