// The Drill tab: a question, its answer, and the next. No button moves, and none both deals a
// hand and answers it, so a double tap or a held key cannot answer a hand unseen.

import { colourOf, slotsOf } from "charts/slots.js";
import { gameText, spotNotes, spotSentence } from "charts/spot.js";
import { gainText, limitText, ownText, worthsText } from "charts/verdict.js";
import { drillNeeds, drilledCharts, drilledSeries, settleDrill } from "drill/choice.js";
import { drawControls } from "drill/controls.js";
import { newQuestion, repeatedQuestion } from "drill/dealing.js";
import { duePlaces, record } from "drill/progress.js";
import { chartAddress, drawRecord } from "drill/record.js";
import { keptRecord } from "drill/storage.js";
import { HANDS } from "ranges/hands.js";
import { change, state, tell } from "state.js";
import { byId, element, keptButtons, setText } from "widgets/dom.js";
import { hasModifier } from "widgets/grid.js";
import { drawTable } from "widgets/table.js";
import { capital, sentences } from "words.js";

// Each key's slots: where a question lacks the first, as a call of an all-in does, the second.
const KEYS = { f: ["fold"], c: ["call", "all-in"], r: ["raise"], a: ["all-in", "call"] };
const SUITS = ["♠♥", "♥♣", "♣♦", "♦♠"];

// The hand in play. It is not in the address, where Back would offer it again once answered.
let deal = null;
// The one on the page when the finger came down. Leaving a field can deal another before it lifts.
let touched = null;

export const settle = settleDrill;
export const needs = drillNeeds;

export function draw(view) {
  if (deal?.choices !== choicesOf(view)) deal = newDeal(view);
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

function newDeal(view) {
  const charts = drilledCharts(view);
  return {
    choices: choicesOf(view),
    hasCharts: charts.length > 0,
    question: repeatedQuestion(duePlaces(), charts, view.learn) ?? newQuestion(charts, view.learn),
    suits: SUITS[Math.floor(Math.random() * SUITS.length)],
    answer: null,
  };
}

function drawQuestion() {
  byId("question").classList.toggle("empty", !deal.question);
  byId("no-question").hidden = Boolean(deal.question);
  if (!deal.question) {
    const cause = deal.hasCharts ? "no hand is both close and clear" : "there is no such decision";
    setText("no-question-cause", `With ${byId("drill-summary").textContent}, ${cause}.`);
    return setText("drill-notes", "");
  }
  const { chart, hand, isRepeat } = deal.question;
  const [[high, low, kind], [suit, otherSuit]] = [HANDS[hand], deal.suits];
  const card = (text) => element("span", { className: /[♥♦]/.test(text) ? "red" : "" }, text);
  byId("cards").replaceChildren(card(high + suit), card(low + (kind === "s" ? suit : otherSuit)));
  drawTable("drill-table", chart);
  setText("drill-title", `${HANDS[hand]}: ${chart.title}${isRepeat ? " (again)" : ""}`);
  setText("drill-spot", spotSentence(chart));
  setText("drill-notes", `${gameText(chart.series)}. ${spotNotes(chart)}`);
}

const playIn = ({ chart }, slot) => chart.plays.findIndex((play) => play.slot === slot);
const isRight = ({ right }, answer) => right[answer];

function drawAnswer(view) {
  const { question, answer } = deal;
  const isAnswered = answer !== null;
  const outcome = isAnswered ? (isRight(question, answer) ? "right" : "wrong") : "";
  const buttons = keptButtons("answers", slotsOf(question?.chart.series ?? drilledSeries(view)[0]), press);
  byId("answers").parentElement.style.setProperty("--answers", buttons.length);
  for (const button of buttons) {
    const play = question ? playIn(question, button.value) : -1;
    Object.assign(button, { id: `answer-${button.value}`, disabled: isAnswered });
    button.style.visibility = play < 0 ? "hidden" : "";
    if (play < 0) continue;
    const label = capital(question.chart.plays[play].label).replace("to ", "to\u00a0");
    button.replaceChildren(element("span", {}, label));
    const unanswered = colourOf(question.chart.plays[play]);
    button.className = isAnswered ? (play === answer ? outcome : "") : unanswered;
  }
  byId("next").disabled = !isAnswered;
  byId("verdict").className = outcome;
  byId("verdict").replaceChildren(...(isAnswered ? verdict(view) : []));
}

function verdict(view) {
  const { question, answer, returnsAfter } = deal;
  const { chart, hand, best, costs } = question;
  const better = `Best: ${chart.plays[best].label}`;
  const right = answer === best ? "✓ Right" : `✓ Close enough. ${better}`;
  const cost = () => `${capital(chart.plays[answer].doing)} costs ${costs[answer].toFixed(2)} bb.`;
  const reasons = sentences(
    chart.isRound
      ? [costs[answer] > 0 && cost(), worthsText(chart, hand), ownText(chart, hand)]
      : gainText(chart, hand),
    view.learn && limitText(chart, hand),
    returnsAfter && `It comes back after ${returnsAfter} hands.`,
  );
  const link = element("a", { href: chartAddress(view, chart.placeOf(hand)) }, "See its chart");
  const heading = isRight(question, answer) ? right : `✗ Wrong. ${better}`;
  return [element("h3", {}, heading, link), element("p", {}, reasons)];
}

/** A click with no pointer behind it came from the keyboard. */
function press(slot, { detail }) {
  const seen = (detail && touched) || deal;
  const answer = seen.question && seen.answer === null ? playIn(seen.question, slot) : -1;
  touched = null;
  if (answer < 0) return;
  const { question } = seen;
  const returnsAfter = record(question, question.costs[answer], isRight(question, answer));
  deal = { ...seen, choices: choicesOf(state), answer, returnsAfter };
  draw(state);
  byId("next").focus({ preventScroll: true });
}

// On the row, since the button under the finger may be hidden by then.
byId("answers").addEventListener("pointerdown", () => (touched = deal));
byId("next").onclick = () => {
  deal = newDeal(state);
  draw(state);
  byId("drill-title").focus({ preventScroll: true });
};
byId("widen").onclick = () => change({ deal: "game", seats: "", kinds: "", from: "", to: "" });
byId("forget").onclick = () => {
  if (!confirm("Forget the score and the misses on this device?")) return;
  keptRecord.forget();
  tell("The record is empty again.");
};
document.addEventListener("keydown", (event) => {
  const isPlaying = state.tab === "drill" && document.body.matches("[aria-busy=false]");
  if (!isPlaying || !deal.question || hasModifier(event) || event.target.matches(".number")) return;
  // Enter deals too, unless it is meant for a control that has the focus.
  const isFree = !event.target.closest("button, a, select, input, summary");
  const key = event.key === "Enter" && isFree ? "n" : event.key.toLowerCase();
  const isOurs = key === "n" || Object.hasOwn(KEYS, key);
  // A menu that has the focus would take the letter for the start of an option.
  if (isOurs || (event.repeat && key === "enter")) event.preventDefault();
  if (!isOurs || event.repeat) return;
  if (key === "n") return byId("next").click();
  const { chart } = deal.question;
  // In a whole round, C is never an all-in, and A is a call only where that is all there is.
  const slots = chart.isRound && key === "c" ? ["call"] : KEYS[key];
  const slot = slots.find((each) => playIn(deal.question, each) >= 0);
  if (slot) byId(`answer-${slot}`).click();
});
