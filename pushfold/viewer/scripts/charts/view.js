// The Charts tab: one range on the grid, with a verdict on the chosen hand.

import { choose, settlePlace } from "charts/choice.js";
import { drawControls } from "charts/controls.js";
import { costNote, gameText, spotNotes, spotSentence } from "charts/spot.js";
import { actionText, gainText, limitNumber, limitText, stacksText, upTo } from "charts/verdict.js";
import { HANDS, shareOf } from "ranges/hands.js";
import { amend, change, state } from "state.js";
import { showRange } from "widgets/copying.js";
import { byId, element, fillCard, setText } from "widgets/dom.js";
import { actionLook, makeGrid } from "widgets/grid.js";
import { drawTable } from "widgets/table.js";
import { capital, percent, sentences } from "words.js";

const drawGrid = makeGrid("chart-grid", (hand) => amend({ hand: HANDS[hand] }));

const isToLearn = (view) => Boolean(view.learn) && choose(view).chart.canBeLearned;

export const settle = settlePlace;

export function needs(view) {
  const { chart } = choose(view);
  return [chart.series, ...chart.twins.map((twin) => twin.chart.series)];
}

export function draw(view) {
  const { chart, options } = choose(view);
  const toLearn = isToLearn(view);
  const [weights, twins] = [chart.weights(toLearn), toLearn ? [] : chart.twins];
  const [action, width] = [chart.decision.actions[0], percent(shareOf(weights))];
  drawControls(chart, options);
  byId("learn-field").hidden = !chart.canBeLearned;
  byId("learn").checked = toLearn;
  const beside = twins.map((twin) => `(${percent(shareOf(twin.chart.weights()))} ${twin.label})`);
  setText("chart-title", sentences(`${chart.title}: ${action} ${width}`, beside));
  setText("chart-game", gameText(chart.series) + (toLearn ? ", the chart to learn" : ""));
  setText("outdated", chart.series.outdated);
  drawGrid((hand) => lookOf(chart, hand, toLearn, twins), view.hand);
  drawLegend(chart, toLearn, twins);
  drawVerdict(chart, HANDS.indexOf(view.hand), toLearn, twins);
  drawTable("chart-table", chart);
  setText("chart-spot", spotSentence(chart));
  setText("chart-width", `${capital(action)} with ${width} of hands`);
  showRange("chart-range", weights);
  setText("chart-cost", costNote(chart, toLearn));
  setText("chart-notes", spotNotes(chart));
  return `${chart.title} - ${gameText(chart.series)}`;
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
    !toLearn && ["mixed", "mixed"],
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

byId("learn").onchange = ({ target }) => change({ learn: target.checked ? "yes" : "" });
byId("drill-this").onclick = () => {
  change({ tab: "drill", deal: "chart", learn: isToLearn(state) ? "yes" : "" });
};
