// Dealing a question: a spot about as often as it comes up, and a hand near the edge of its range.

import { TOSS_UP } from "charts/verdict.js";
import { distinct, sum } from "lists.js";
import { EVERY_HAND, HANDS, combosOf } from "ranges/hands.js";

const NEAR_EDGE = 6; // hands on each side of it
const OBVIOUS = 0.995; // big blinds: a clearer decision needs no practice
const TRIES = 200;
const MIXED_IN = 0.005; // a close play that is made more often than this costs nothing
// In a review: how often the hand is the one that was held, and how much more a mistake comes up.
const [OWN_HAND, MISTAKE] = [0.5, 4];

function pick(values, weightOf) {
  const weights = values.map(weightOf);
  let left = Math.random() * sum(weights);
  return values.find((_, n) => (left -= weights[n]) <= 0);
}

/** The question that a hand makes, or null if it has no clear answer. `costs` and `right` are by play.
 *  It is clear if about half the plays are wrong, and its `margin` is the least that one costs. */
function questionOf(chart, hand, toLearn) {
  const often = chart.plays.map((_, play) => chart.often(hand, play));
  const best = often.indexOf(Math.max(...often));
  const lost = (play) => Math.max(0, chart.worth(hand, best) - chart.worth(hand, play));
  const isMixedIn = (play) => often[play] > MIXED_IN && chart.isClose(hand, play);
  const costs = often.map((_, play) => (isMixedIn(play) ? 0 : lost(play)));
  const right = costs.map((cost, play) => cost < TOSS_UP - 1e-9 || chart.isClose(hand, play));
  const wrong = costs.filter((_, play) => !right[play]);
  const [margin, isClear] = [Math.min(...wrong), wrong.length >= Math.floor(costs.length / 2)];
  // Where the chart to learn departs from the exact one, neither answer should be marked wrong.
  const agrees = !toLearn || chart.learned(hand) === best;
  const isFit = (chart.held(hand) && isClear && agrees) || chart.own?.hand === hand;
  return isFit ? { chart, hand, costs, right, margin, best } : null;
}

/** Null if the charts have no edge to practise. */
export function newQuestion(charts, toLearn) {
  for (let tries = 0; charts.length && tries < TRIES; tries++) {
    const chart = pick(charts, ({ own, reach }) => (own ? (own.isMistake ? MISTAKE : 1) : reach));
    if (chart.own && Math.random() < OWN_HAND) return questionOf(chart, chart.own.hand);
    const clear = EVERY_HAND.map((hand) => questionOf(chart, hand, toLearn)).filter(Boolean);
    const answers = distinct(clear.map(({ best }) => best));
    // A range that holds every hand, or none, has no edge.
    if (answers.length < 2) continue;
    const answer = pick(answers, () => 1);
    const side = clear.filter(({ best, margin }) => best === answer && margin < OBVIOUS);
    const near = side.sort((a, b) => a.margin - b.margin).slice(0, NEAR_EDGE);
    if (near.length) return pick(near, ({ hand }) => combosOf(hand));
  }
  return null;
}

/** The first of the places that lies in one of the charts, as a question. */
export function repeatedQuestion(places, charts, toLearn) {
  for (const { hand, ...place } of places) {
    const isThere = (chart) =>
      chart.stack === Number(place.stack) && JSON.stringify(chart.place) === JSON.stringify(place);
    const chart = HANDS.includes(hand) && charts.find(isThere);
    const question = chart && questionOf(chart, HANDS.indexOf(hand), toLearn);
    if (question) return { ...question, isRepeat: true };
  }
  return null;
}
