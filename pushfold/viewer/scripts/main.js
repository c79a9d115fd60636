// The tabs, and what they share. Each tab's view has three functions:
//   settle(wish)  the keys that it uses, set to the nearest values that this file has
//   needs(state)  the packed data that it draws from
//   draw(state)   which returns the page's title

import { viewAt } from "address.js";
import "backup.js";
import * as breakeven from "breakeven/view.js";
import * as charts from "charts/view.js";
import { data, load } from "data.js";
import * as drill from "drill/view.js";
import { showNotice } from "notice.js";
import { HANDS } from "ranges/hands.js";
import { change, start, state } from "state.js";
import { keepFocus, setText } from "widgets/dom.js";

// Only the app's page has these.
const [solve, hands] = data.app ? await Promise.all([import("app/view.js"), import("app/hands.js")]) : [];

/** Those that have anything to show, with the usual one first. A solved spot can add a game. */
const views = () => ({
  ...(data.app && { solve }),
  ...(data.series.length && { charts, drill }),
  breakeven,
  ...(data.app && { hands }),
});

function settle(wish) {
  const tab = Object.hasOwn(views(), wish.tab) ? wish.tab : Object.keys(views())[0];
  const hand = HANDS.includes(wish.hand) ? wish.hand : "";
  return { ...wish, tab, hand, ...views()[tab].settle(wish) };
}

async function draw(drawn) {
  const [view, giveBackFocus] = [views()[drawn.tab], keepFocus()];
  document.body.dataset.tab = drawn.tab;
  for (const button of document.querySelectorAll("nav button")) {
    button.setAttribute("aria-current", button.dataset.tab === drawn.tab);
    button.hidden = !(button.dataset.tab in views());
  }
  showNotice(drawn);
  // This hides the old numbers. If the new ones are unpacked already, it is never painted.
  document.body.setAttribute("aria-busy", true);
  try {
    await Promise.all(view.needs(drawn).map(load));
    if (drawn !== state) return;
    document.title = `${view.draw(drawn)} - pushfold`;
    document.body.setAttribute("aria-busy", false);
    giveBackFocus();
  } catch (error) {
    setText("loading", `This view cannot be shown. Build the file again. (${error.message})`);
    throw error;
  }
}

for (const button of document.querySelectorAll("nav button")) {
  button.onclick = () => change({ tab: button.dataset.tab });
}
setText("sets", data.sets.length ? `Sets in this file: ${data.sets.join(", ")}.` : "");
for (const [slot, fill] of Object.entries(data.fills)) {
  document.documentElement.style.setProperty(`--${slot}`, fill);
}
if (data.app) await solve.prepare(viewAt(location.hash));
start(settle, draw);
