// The Drill tab: a question, its answer, and the next. No button moves, and none both deals a
// hand and answers it, so a double tap or a held key cannot answer a hand unseen.

import { gameText, spotNotes, spotSentence } from "charts/spot.js";
import { gainText, limitText } from "charts/verdict.js";
import { drilledCharts, drilledSeries, settleDrill } from "drill/choice.js";
import { drawControls } from "drill/controls.js";
import { newQuestion, repeatedQuestion } from "drill/dealing.js";
import { duePlaces, record } from "drill/progress.js";
import { chartAddress, drawRecord } from "drill/record.js";
import { forgetProgress } from "drill/storage.js";
import { HANDS } from "ranges/hands.js";
import { state } from "state.js";
import { byId, element, setText } from "widgets/dom.js";
import { hasModifier } from "widgets/grid.js";
import { drawTable } from "widgets/table.js";
import { capital, sentences } from "words.js";

const ANSWERS = [byId("answer-first"), byId("answer-second")]; // in the order of a decision's actions
const KEYS = { a: ANSWERS[0], c: ANSWERS[0], f: ANSWERS[1], n: byId("next") };
const SUITS = ["♠♥", "♥♣", "♣♦", "♦♠"];

// The hand in play. It is not in the address, where Back would offer it again once answered.
let round = null;

export const settle = settleDrill;
export const needs = drilledSeries;

export function draw(view) {
  if (round?.choices !== choicesOf(view)) round = newRound(view);
  drawControls(view);
  setText("outdated", drilledSeries(view)[0].outdated);
  drawQuestion();
  drawAnswer(view);
  drawRecord(view);
  return `Drill - ${view.game}, ${view.ante}`;
}

/** All that decides what is dealt, so that a visit to another tab keeps the hand. */
function choicesOf({ game, ante, variant, seat, facing, deal, seats, kinds, from, to, learn }) {
  const scope = { game: [], variant: [variant], chart: [variant, seat, facing] }[deal];
  return JSON.stringify([game, ante, scope, seats, kinds, from, to, learn]);
}

function newRound(view) {
  const charts = drilledCharts(view);
  return {
    choices: choicesOf(view),
    question: repeatedQuestion(duePlaces(), charts, view.learn) ?? newQuestion(charts, view.learn),
    suits: SUITS[Math.floor(Math.random() * SUITS.length)],
    answer: null,
  };
}

function drawQuestion() {
  byId("question").hidden = !round.question;
  byId("no-question").hidden = Boolean(round.question);
  if (!round.question) return setText("drill-notes", "");
  const { chart, hand, isRepeat } = round.question;
  const [[high, low, kind], [suit, otherSuit]] = [HANDS[hand], round.suits];
  const card = (text) => element("span", { className: /[♥♦]/.test(text) ? "red" : "" }, text);
  byId("cards").replaceChildren(card(high + suit), card(low + (kind === "s" ? suit : otherSuit)));
  drawTable("drill-table", chart);
  setText("drill-title", `${HANDS[hand]}: ${chart.title}${isRepeat ? " (again)" : ""}`);
  setText("drill-spot", spotSentence(chart));
  setText("drill-notes", `${gameText(chart.series)}. ${spotNotes(chart)}`);
}

function drawAnswer(view) {
  const { question, answer, returnsAfter } = round;
  const isAnswered = answer !== null;
  byId("next").disabled = !isAnswered;
  byId("verdict").className = "";
  byId("verdict").replaceChildren();
  if (!question) return;
  const { chart, hand, best } = question;
  const outcome = answer === best ? "right" : "wrong";
  ANSWERS.forEach((button, action) => {
    button.textContent = capital(chart.decision.choices[action]);
    button.disabled = isAnswered;
    button.className = isAnswered
      ? action === answer
        ? outcome
        : ""
      : chart.decision.actions[action];
  });
  if (!isAnswered) return;
  const heading = answer === best ? "✓ Right" : `✗ Wrong. Best: ${chart.decision.choices[best]}`;
  const reasons = sentences(
    gainText(chart, hand),
    view.learn && limitText(chart, hand),
    returnsAfter && `It comes back after ${returnsAfter} hands.`,
  );
  const link = element("a", { href: chartAddress(view, chart.placeOf(hand)) }, "See its chart");
  byId("verdict").className = outcome;
  byId("verdict").append(element("h3", {}, heading, link), element("p", {}, reasons));
}

function answerWith(answer) {
  const returnsAfter = record(round.question, answer === round.question.best);
  round = { ...round, answer, returnsAfter };
  draw(state);
  byId("next").focus({ preventScroll: true });
}

ANSWERS.forEach((button, action) => (button.onclick = () => answerWith(action)));
byId("next").onclick = () => {
  round = newRound(state);
  draw(state);
  byId("drill-title").focus({ preventScroll: true });
};
byId("forget").onclick = () => {
  if (!confirm("Forget the score and the misses on this device?")) return;
  forgetProgress();
  draw(state);
};
document.addEventListener("keydown", (event) => {
  const isPlaying = state.tab === "drill" && document.body.matches("[aria-busy=false]");
  if (!isPlaying || !round.question || hasModifier(event) || event.target.matches("input, select"))
    return;
  if (!event.repeat) KEYS[event.key.toLowerCase()]?.click();
  else if (event.key === "Enter") event.preventDefault();
});
