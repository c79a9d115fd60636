// The Solve tab: a table to fill in, over the same chart as the Charts tab has.

import { Refusal, call, checkIn } from "app/calls.js";
import { changesText, formerPlays } from "app/changes.js";
import { fillForm, readForm, showProblem, withSeats } from "app/form.js";
import { drawOpponents, offerOwnPool } from "app/opponents.js";
import { addToGames, forget, goToSpot, outcomeOf, spotOf } from "app/solving.js";
import { Chart, decisionsOf } from "charts/chart.js";
import { drawChart } from "charts/view.js";
import { amend, change, state, tell } from "state.js";
import { byId, element, setText } from "widgets/dom.js";
import { download, fromBase64 } from "widgets/downloads.js";
import { sentences } from "words.js";

const CHECK_IN = 4000; // ms
let [shown, before, drawn] = [null, null, null]; // charts, and the spot that the form was filled from

export const settle = (wish) => ({ spot: JSON.stringify(spotOf(wish.spot)) });
export const needs = () => [];

export function draw(view) {
  const outcome = outcomeOf(view.spot, () => amend({}));
  const series = outcome instanceof Error ? null : outcome;
  if (drawn !== view.spot) fillForm(spotOf((drawn = view.spot)));
  drawOpponents(spotOf(view.spot), series);
  showProblem(outcome instanceof Error ? outcome : null);
  // The last chart stays in place, but faint, so that nothing jumps and it is not misread.
  document.body.classList.toggle("stale", !series);
  document.body.classList.toggle("unsolved", !series && !shown);
  if (!series) return "Solve";
  if (shown?.series !== series) {
    [before, shown] = [shown, new Chart(series, decisionsOf(series, 0).length - 1, 0)];
    drawRecent();
  }
  const former = formerPlays(shown, before);
  drawChart(shown, view, former);
  setText("spot-changes", sentences(series.warnings, changesText(shown, former)));
  setText("table-summary", series.about);
  setText("spot-command", series.command + (view.hand ? ` --hand ${view.hand}` : ""));
  return series.title;
}

async function drawRecent() {
  const recent = await checkIn();
  if (!recent || byId("recent").dataset.listed === JSON.stringify(recent)) return;
  byId("recent").dataset.listed = JSON.stringify(recent);
  offerOwnPool(recent.hasPool);
  const item = ({ title, spot }) =>
    element("li", {}, element("button", { onclick: () => goToSpot(spot) }, title));
  byId("recent").replaceChildren(...recent.spots.map(item));
}

/** What the form has no field for is kept. */
function submit() {
  const { locks, pool, trust } = spotOf(state.spot);
  forget();
  goToSpot({ ...readForm(), pool, trust, locks });
}

async function usePasted() {
  try {
    const { answer } = await call("hand", { text: byId("pasted-hand").value });
    byId("pasted-hand").value = "";
    goToSpot(answer.spot, { hand: answer.hand });
  } catch (error) {
    showProblem(new Refusal({ error: error.message }));
    byId("pasted-hand").closest("label").after(byId("spot-problem"));
  }
}

async function saveHandout(button) {
  button.setAttribute("aria-disabled", true);
  try {
    const { answer } = await call("handout", { ...shown.series.spot, kind: button.value });
    for (const { name, content } of answer) download(name, fromBase64(content));
  } catch (error) {
    tell(error.message);
  }
  button.removeAttribute("aria-disabled");
}

/** The drill of a spot needs its answer before the page can settle on anything. */
export async function prepare({ spot, tab }) {
  if (!spot || !["charts", "drill"].includes(tab)) return;
  await new Promise((done) => outcomeOf(spot, done) && done());
  if (!(outcomeOf(spot) instanceof Error)) addToGames(outcomeOf(spot));
}

history.replaceState(history.state, "", location.pathname + location.hash); // without the token
byId("table-form").onchange = ({ target }) => target.name && submit();
byId("table-form").onsubmit = (event) => {
  event.preventDefault();
  submit();
  if (event.submitter?.matches(":focus, :hover")) byId("walk").scrollIntoView({ block: "start" });
};
byId("seat-count").onchange = ({ target }) =>
  goToSpot(withSeats({ ...spotOf(state.spot), ...readForm() }, Number(target.value)));
byId("pasted-hand").onchange = ({ target }) => target.value.trim() && usePasted();
byId("pasted-hand").onpaste = ({ target }) => setTimeout(() => target.blur());
byId("drill-spot-solved").onclick = () => {
  const { seat, facing } = shown.place;
  change({ tab: "drill", deal: "chart", ...addToGames(shown.series), seat, facing, learn: "" });
};
for (const button of byId("handouts").querySelectorAll("[value]")) {
  button.onclick = () => button.hasAttribute("aria-disabled") || saveHandout(button);
}
setInterval(() => document.hidden || drawRecent(), CHECK_IN);
drawRecent();
