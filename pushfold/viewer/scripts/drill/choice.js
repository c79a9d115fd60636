// Which charts the drill deals from. `state.deal` says how widely: from the whole game, one
// variant or one chart. `seats` and `kinds` are lists with commas, and empty for all.

import { Chart, decisionsOf, seatOf, tablesOf } from "charts/chart.js";
import { choose, settlePlace } from "charts/choice.js";
import { data } from "data.js";
import { distinct, keptOrFirst } from "lists.js";
import { withoutSizes } from "words.js";

const USUAL_STACKS = [3, 15]; // bb: shorter is mostly any two cards, and deeper is not push/fold

export const listOf = (text) => (text ? text.split(",") : []);

export function settleDrill(wish) {
  const deal = keptOrFirst(["game", "variant", "chart"], wish.deal);
  const view = { ...settlePlace(wish), deal };
  const options = filterOptions(view);
  const kept = (key) =>
    listOf(wish[key])
      .filter((value) => options[key].includes(value))
      .join();
  // Bounds that leave no stack, as another game's may, give way to the usual ones.
  const [from, to] = stackBounds({ ...view, from: wish.from, to: wish.to });
  const fits = choose(view).chart.series.depths.some((stack) => stack >= from && stack <= to);
  const bound = (key) => (wish[key] > 0 && fits ? wish[key] : "");
  return {
    ...view,
    seats: kept("seats"),
    kinds: kept("kinds"),
    from: bound("from"),
    to: bound("to"),
  };
}

export function drilledSeries({ game, ante, variant, deal }) {
  const ofGame = data.series.filter((series) => series.game === game && series.ante === ante);
  return ofGame.filter((series) => deal === "game" || series.variant === variant);
}

export const drillNeeds = (view) => drilledSeries(view).flatMap(tablesOf);

/** In a review, only the player's own. */
function ownDecisions(series, depth) {
  const decisions = decisionsOf(series, depth);
  return series.own ? [decisions[series.own.number]] : decisions;
}

/** The seats and the kinds of decision that there are to choose from. */
export function filterOptions(view) {
  const decisions = drilledSeries(view).flatMap((series) =>
    ownDecisions(series, series.depths.length - 1).map((decision) => ({
      ...decision,
      name: seatOf(series, decision),
    })),
  );
  const kinds = distinct(decisions.map(({ kind }) => kind));
  return {
    seats: distinct(decisions.sort((a, b) => a.seat - b.seat).map(({ name }) => name)),
    kinds,
  };
}

/** The shallowest and the deepest stack to deal: the player's, or else the usual ones. */
export function stackBounds(view) {
  const { depths, opening, isRound } = choose(view).chart.series;
  const [least, most] = USUAL_STACKS;
  const usual = depths.filter((stack) => stack >= least && (opening || isRound || stack <= most));
  const dealt = usual.length ? usual : depths;
  const [from, to] = [Number(view.from), Number(view.to)];
  // With one bound given, the other makes room for it.
  if (from > 0 && to > 0) return [from, to];
  if (from > 0) return [from, from > dealt.at(-1) ? depths.at(-1) : dealt.at(-1)];
  return [to > 0 && to < dealt[0] ? depths[0] : dealt[0], to > 0 ? to : dealt.at(-1)];
}

/** Needs the series to be loaded. */
export function drilledCharts(view) {
  const [from, to] = stackBounds(view);
  const only = choose(view).chart.decision;
  const allows = (key, value) => !view[key] || listOf(view[key]).includes(value);
  const isWanted = ({ series, decision }) =>
    view.deal === "chart"
      ? decision.seat === only.seat && withoutSizes(decision.facing) === withoutSizes(only.facing)
      : allows("seats", seatOf(series, decision)) && allows("kinds", decision.kind);
  const chartsOf = (series) =>
    series.depths.flatMap((stack, depth) => {
      if (!series.stacks && (stack < from || stack > to)) return [];
      const every = decisionsOf(series, depth);
      const dealt = view.deal === "chart" ? every : ownDecisions(series, depth);
      return dealt.map((decision) => new Chart(series, every.indexOf(decision), depth));
    });
  return drilledSeries(view)
    .flatMap(chartsOf)
    .filter((chart) => isWanted(chart) && chart.isDecided && !chart.isLocked)
    .filter((chart) => !view.learn || chart.canBeLearned);
}
