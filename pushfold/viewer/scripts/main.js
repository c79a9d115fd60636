// The tabs, and what they share. Each tab's view has three functions:
//   settle(wish)  the keys that it uses, set to the nearest values that this file has
//   needs(state)  the packed data that it draws from
//   draw(state)   which returns the page's title

import "backup.js";
import * as breakeven from "breakeven/view.js";
import * as charts from "charts/view.js";
import { data, load } from "data.js";
import * as drill from "drill/view.js";
import { HANDS } from "ranges/hands.js";
import { change, start, state } from "state.js";
import { setText } from "widgets/dom.js";
import { listed } from "words.js";

const VIEWS = data.series.length ? { charts, breakeven, drill } : { breakeven };
const NOUNS = {
  v: "version",
  variant: "case",
  facing: "chart against",
  caller: "range",
  top: "width",
  from: "stack",
  to: "stack",
  seats: "seat among",
  kinds: "decision among",
};

function settle(wish) {
  const tab = Object.hasOwn(VIEWS, wish.tab) ? wish.tab : Object.keys(VIEWS)[0];
  const hand = HANDS.includes(wish.hand) ? wish.hand : "";
  return { ...wish, tab, hand, ...VIEWS[tab].settle(wish) };
}

async function draw(drawn) {
  const view = VIEWS[drawn.tab];
  document.body.dataset.tab = drawn.tab;
  for (const button of document.querySelectorAll("nav button")) {
    button.setAttribute("aria-current", button.dataset.tab === drawn.tab);
  }
  setText("notice", drawn.notice || missingText(drawn.missing));
  // This hides the old numbers. If the new ones are unpacked already, it is never painted.
  document.body.setAttribute("aria-busy", true);
  try {
    await Promise.all(view.needs(drawn).map(load));
    if (drawn !== state) return;
    document.title = `${view.draw(drawn)} - pushfold`;
    document.body.setAttribute("aria-busy", false);
  } catch (error) {
    setText("loading", `This view cannot be shown. Build the file again. (${error.message})`);
    throw error;
  }
}

function missingText(missing) {
  const things = missing.map(([key, value]) =>
    key === "learn" ? "no chart to learn" : `no ${NOUNS[key] ?? key} “${value}”`,
  );
  return things.length ? `There is ${listed(things)} here. This is the nearest view.` : "";
}

for (const button of document.querySelectorAll("nav button")) {
  button.hidden = !(button.dataset.tab in VIEWS);
  button.onclick = () => change({ tab: button.dataset.tab });
}
setText("sets", data.sets.length ? `Sets in this file: ${data.sets.join(", ")}.` : "");
for (const [slot, fill] of Object.entries(data.fills)) {
  document.documentElement.style.setProperty(`--${slot}`, fill);
}
start(settle, draw);
