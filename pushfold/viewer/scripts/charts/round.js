// A whole round's decision on the Charts tab: the grid split by play, and the buttons that walk on.

import { seatOf } from "charts/chart.js";
import { colourOf, slotsOf } from "charts/slots.js";
import { closeText, ownText, playsOf, playsText, worthsText } from "charts/verdict.js";
import { HANDS } from "ranges/hands.js";
import { change, tell } from "state.js";
import { showRange } from "widgets/copying.js";
import { byId, element, fillCard, keptButtons, setText } from "widgets/dom.js";
import { fillLegend } from "widgets/grid.js";
import { capital, percent, sentences } from "words.js";

let shown = null;

/** Returns what each hand looks like. */
export function drawRound(chart, hand) {
  const shares = chart.plays.map((_, play) => chart.share(play));
  setText("chart-title", chart.title);
  drawWalk(chart, shares);
  drawLegend(chart, shares);
  drawVerdict(chart, hand);
  // The range to copy is that of the chosen hand's play, or else the commonest.
  const [own] = hand < 0 ? [] : playsOf(chart, hand);
  const play = own || shares.indexOf(Math.max(...shares.slice(1)), 1);
  setText("chart-width", `${capital(chart.plays[play].label)} with ${percent(shares[play])}`);
  showRange("chart-range", chart.weights(play));
  setText("chart-cost", chart.assumed);
  return (each) => lookOf(chart, each);
}

function lookOf(chart, hand) {
  if (!chart.held(hand)) return { className: "absent", spoken: "does not come this way" };
  const made = playsOf(chart, hand);
  const look = { className: colourOf(chart.plays[made[0]]), spoken: playsText(chart, hand) };
  if (made.length === 1) return look;
  let along = 0;
  const stripe = (play) => {
    const ends = [along, (along += 100 * chart.often(hand, play))];
    return `var(--${colourOf(chart.plays[play]).replace("fold", "stripe")}) ${ends.join("% ")}%`;
  };
  const stripes = made.sort((a, b) => b - a).map(stripe);
  return { ...look, className: "striped", fill: `linear-gradient(90deg, ${stripes})` };
}

function drawWalk(chart, shares) {
  shown = chart;
  byId("walk-back").disabled = !(chart.series.spot ? chart.series.turns.length : chart.previous);
  for (const button of keptButtons("walk-plays", slotsOf(chart.series), walk)) {
    const play = chart.plays.findIndex(({ slot }) => slot === button.value);
    button.style.visibility = play < 0 ? "hidden" : "";
    if (play < 0) continue;
    button.className = colourOf(chart.plays[play]);
    const short = capital(chart.plays[play].brief);
    button.replaceChildren(element("b", {}, short), element("span", {}, percent(shares[play])));
  }
}

function drawLegend(chart, shares) {
  const entry = (play, n) => [colourOf(play), `${play.label} ${percent(shares[n])}`];
  const isAnyAbsent = HANDS.some((_, hand) => !chart.held(hand));
  fillLegend("chart-legend", [...chart.plays.map(entry), isAnyAbsent && ["absent", "not held here"]]);
}

function drawVerdict(chart, hand) {
  const show = (...lines) => fillCard("chart-hand", ...lines);
  if (hand < 0) {
    show(
      "Tap a hand, or a play",
      "A hand shows what each play is worth. A play moves on to the next seat.",
    );
  } else if (!chart.held(hand)) {
    show(`${HANDS[hand]}: not held here`, "It made another play earlier in the hand.");
  } else {
    const rest = sentences(worthsText(chart, hand), closeText(chart, hand), ownText(chart, hand));
    show(`${HANDS[hand]}: ${playsText(chart, hand)}`, rest);
  }
}

function goTo(decision) {
  change({ seat: seatOf(shown.series, decision), facing: decision.facing });
}

/** Where the app has solved it, each step is another question. */
function askAfter(turns) {
  const { after, seat, ...spot } = shown.series.spot;
  const asked = { ...spot, ...(turns.length && { after: turns.join(", ") }) };
  change({ tab: "solve", spot: JSON.stringify(asked) });
}

function walk(slot) {
  const [play, { series }] = [shown.plays.findIndex((each) => each.slot === slot), shown];
  if (play < 0) return;
  if (shown.plays[play].ends) tell("That ends the betting before the flop.");
  else if (series.spot) askAfter([...series.turns, series.plays[play]]);
  else if (shown.next(play)) goTo(shown.next(play));
  else if (series.own) tell("Only the line that you played was solved.");
  else tell("What follows comes up in under 1 hand in 1,000, and is not in this file.");
}

byId("walk-back").onclick = () => {
  if (shown.series.spot) askAfter(shown.series.turns.slice(0, -1));
  else if (shown.previous) goTo(shown.previous);
};
