// The 13 x 13 grid of buttons. It is one stop for Tab, and the arrow keys move within it.

import { HANDS } from "ranges/hands.js";
import { byId, element } from "widgets/dom.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

const onGrid = (place) => Math.min(12, Math.max(0, place));
export const handAt = (row, column) => 13 * onGrid(row) + onGrid(column);
export const hasModifier = (event) => event.altKey || event.ctrlKey || event.metaKey;

/** Returns the function that draws it, given what each hand looks like and the chosen hand. */
export function makeGrid(id, onPress) {
  const cells = HANDS.map((name, hand) => {
    const cell = element("button", { tabIndex: hand ? -1 : 0 }, name, element("b", {}));
    cell.dataset.hand = name;
    cell.onclick = (event) => onPress(hand, event);
    cell.onfocus = () => cells.forEach((other) => (other.tabIndex = other === cell ? 0 : -1));
    cell.onkeydown = (event) => {
      if (!(event.key in ARROWS) || hasModifier(event)) return;
      const [down, across] = ARROWS[event.key];
      cells[handAt(Math.floor(hand / 13) + down, (hand % 13) + across)].focus();
      event.preventDefault();
    };
    return cell;
  });
  byId(id).append(...cells);
  return (lookOf, chosen) =>
    cells.forEach((cell, hand) => {
      const { className = "", number = "", spoken, fill = "", ink = "" } = lookOf(hand);
      cell.className = className;
      // Text that is set again is laid out again, even if it is the same.
      if (cell.lastChild.textContent !== number) cell.lastChild.textContent = number;
      Object.assign(cell.style, { background: fill, color: ink });
      cell.setAttribute("aria-label", `${HANDS[hand]}: ${spoken}`);
      cell.setAttribute("aria-current", HANDS[hand] === chosen);
    });
}

/** The look of a hand that takes the first of two actions this often. */
export function actionLook(frequency, [first, second]) {
  if (frequency === 1) return { className: first, spoken: first };
  if (frequency === 0) return { className: "fold", spoken: second };
  const number = `${Math.min(99, Math.max(1, Math.round(100 * frequency)))}%`;
  const spoken = `mixed, ${first} ${number} of the time`;
  return { className: `mixed mixes-${first}`, number, spoken };
}

/** Each entry is a cell's class and what it means, or false. */
export function fillLegend(id, entries) {
  const drawn = ([className, text]) => element("span", {}, element("i", { className }), text);
  byId(id).replaceChildren(...entries.filter(Boolean).map(drawn));
}
