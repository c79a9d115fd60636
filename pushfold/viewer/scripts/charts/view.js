// The Charts tab: one decision on the grid, with a verdict on the chosen hand.

import { drawAllIn } from "charts/all-in.js";
import { choose, settlePlace } from "charts/choice.js";
import { drawControls } from "charts/controls.js";
import { drawRound } from "charts/round.js";
import { gameText, spotNotes, spotSentence } from "charts/spot.js";
import { data } from "data.js";
import { HANDS } from "ranges/hands.js";
import { amend, change, state } from "state.js";
import { byId, setText, showInPlace } from "widgets/dom.js";
import { makeGrid } from "widgets/grid.js";
import { drawTable } from "widgets/table.js";

const drawGrid = makeGrid("chart-grid", (hand) => amend({ hand: HANDS[hand] }));

const isToLearn = (view) => Boolean(view.learn) && choose(view).chart.canBeLearned;

export const settle = settlePlace;

export function needs(view) {
  const { chart } = choose(view);
  return [chart.table, ...chart.twins.map((twin) => twin.chart.table)];
}

export function draw(view) {
  const { chart, options } = choose(view);
  drawControls(chart, options);
  setText("outdated", chart.series.outdated);
  drawChart(chart, view);
  return `${chart.title} - ${gameText(chart.series)}`;
}

/** `former` has, by hand, any play that it made before the spot was changed. */
export function drawChart(chart, view, former = null) {
  const [{ series }, toLearn] = [chart, Boolean(view.learn) && chart.canBeLearned];
  const name = view.hand || HANDS[chart.own?.hand];
  document.body.classList.toggle("round", chart.isRound);
  const hasTwins = data.series.some(({ game, twins }) => game === series.game && twins.length);
  document.body.classList.toggle("twins", hasTwins);
  byId("learn-field").hidden = !series.learned.length;
  showInPlace("learn-field", chart.canBeLearned);
  byId("learn").checked = toLearn;
  byId("best-play").hidden = !series.bestPlay;
  setText("chart-game", gameText(series) + (toLearn ? ", the chart to learn" : ""));
  const lookOf = (chart.isRound ? drawRound : drawAllIn)(chart, HANDS.indexOf(name), toLearn);
  drawGrid((hand) => marked(lookOf(hand), former?.[hand]), name);
  drawTable("chart-table", chart);
  setText("chart-spot", spotSentence(chart));
  setText("chart-notes", spotNotes(chart));
}

function marked(look, was) {
  if (!was) return look;
  return { ...look, className: `${look.className} differs`, spoken: `${look.spoken}, was ${was}` };
}

byId("learn").onchange = ({ target }) => change({ learn: target.checked ? "yes" : "" });
byId("drill-this").onclick = () => {
  const { series, place } = choose(state).chart;
  const [{ seat, facing }, stack] = [place, series.stacks ? "" : place.stack];
  const learn = isToLearn(state) ? "yes" : "";
  change({ tab: "drill", deal: "chart", seat, facing, from: stack, to: stack, learn });
};
byId("best-play").onclick = () => {
  const { game, ante, variant } = data.series[choose(state).chart.series.bestPlay];
  change({ game, ante, variant });
};
