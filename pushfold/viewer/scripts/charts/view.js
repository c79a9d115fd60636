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
  const [{ series }, toLearn] = [chart, isToLearn(view)];
  const name = view.hand || HANDS[chart.own?.hand];
  document.body.classList.toggle("round", chart.isRound);
  const hasTwins = data.series.some(({ game, twins }) => game === series.game && twins.length);
  document.body.classList.toggle("twins", hasTwins);
  drawControls(chart, options);
  byId("learn-field").hidden = !series.learned.length;
  showInPlace("learn-field", chart.canBeLearned);
  byId("learn").checked = toLearn;
  byId("best-play").hidden = !series.bestPlay;
  setText("chart-game", gameText(series) + (toLearn ? ", the chart to learn" : ""));
  setText("outdated", series.outdated);
  drawGrid((chart.isRound ? drawRound : drawAllIn)(chart, HANDS.indexOf(name), toLearn), name);
  drawTable("chart-table", chart);
  setText("chart-spot", spotSentence(chart));
  setText("chart-notes", spotNotes(chart));
  return `${chart.title} - ${gameText(series)}`;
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
