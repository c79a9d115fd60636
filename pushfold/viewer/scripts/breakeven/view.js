// The Break-even tab: each hand's deepest push against the calling range.

import { OWN, TOP } from "address.js";
import { callWeights, namedCaller, poolAt, settleCaller } from "breakeven/caller.js";
import { drawControls } from "breakeven/controls.js";
import { breakEven, poolRow } from "breakeven/sums.js";
import { data } from "data.js";
import { EVERY_HAND, HANDS, shareOf } from "ranges/hands.js";
import { amend } from "state.js";
import { showRange } from "widgets/copying.js";
import { byId, element, fillCard, setText } from "widgets/dom.js";
import { makeGrid } from "widgets/grid.js";
import { percent, sentences } from "words.js";

const drawStacks = makeGrid("breakeven-grid", (hand) => amend({ hand: HANDS[hand] }));

const blindsOf = ({ ante }) => data.blinds.find(({ name }) => name === ante) ?? data.blinds[0];

export const settle = (wish) => ({ ...settleCaller(wish), ante: blindsOf(wish).name });
export const needs = () => [data.counts];

export function draw(state) {
  const [weights, blinds] = [callWeights(state), blindsOf(state)];
  const pool = poolAt(state);
  const rows = pool?.rows.map(poolRow) ?? EVERY_HAND.map((h) => breakEven(h, weights, blinds));
  const most = namedCaller(state)?.most ?? data.stackEdges.at(-1);
  const width = percent(shareOf(weights));
  const notes = ["You are the small blind.", sourceText(state), blinds.text, data.notBestPlay];
  drawControls(state, weights);
  drawStacks((hand) => stackLook(rows[hand].stack, most), state.hand);
  drawWorking(state.hand, rows[HANDS.indexOf(state.hand)], pool && most);
  setText("caller-width", `The big blind calls with ${width} of hands${pool ? " at 10 bb" : ""}`);
  showRange("caller-range", weights);
  setText("breakeven-notes", sentences(notes));
  return `Break-even against ${pool ? state.caller : width} - ${blinds.name}`;
}

function sourceText(state) {
  if (state.caller === OWN) return "";
  if (state.caller === TOP) return `The top ${state.top}% is by the ${data.ranking.name} ranking.`;
  return namedCaller(state).pool ?? `${state.caller} is ${namedCaller(state).width}.`;
}

function stackLook(stack, most) {
  if (stack === Infinity) return { ...data.stackBands.at(-1), number: "any", spoken: "any stack" };
  const exact = stack >= 9999.5 ? "9k+" : stack.toFixed(stack < 99.95 ? 1 : 0);
  const number = stack >= most ? `${most}+` : exact;
  const band = data.stackEdges.filter((edge) => edge <= Number(stack.toFixed(1))).length;
  return { ...data.stackBands[band], number, spoken: `up to ${stack === most ? number : exact} big blinds` };
}

/** A pool is known only up to the `most`. */
function drawWorking(name, row, most) {
  const show = (...lines) => fillCard("breakeven-hand", ...lines);
  if (!row) return show("Tap a stack", "See the chances of a fold, a call and a win behind it.");
  const depth = row.stack === most ? `${most} bb or more` : `${row.stack.toFixed(2)} bb`;
  const limit = row.stack === Infinity ? "at any stack" : `up to ${depth}`;
  show(
    `${name}: a push beats a fold ${limit}`,
    `F, the chance of a fold: ${percent(1 - row.called, 2)}`,
    `C, the chance of a call: ${percent(row.called, 2)} (${Number(row.combos.toFixed(2))} combos)`,
    `W, your equity when called: ${row.combos ? percent(row.equity, 2) : "never called"}`,
  );
}

for (const { text, fill, ink } of data.stackBands) {
  const band = element("span", {}, text.replace(/-\d+/, "+"));
  Object.assign(band.style, { background: fill, color: ink });
  byId("stack-legend").append(band);
}
