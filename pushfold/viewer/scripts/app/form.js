// The table as a form. A spot is the keywords of `solve_preflop`, and each field is named for one.

import { data } from "data.js";
import { byId, element, fillMenu, unlabelled } from "widgets/dom.js";

const BY_SEAT = { stacks: "stack", bounties: "bounty" };
const form = byId("table-form");
const isBox = (field) => field.type === "checkbox";
const isOwn = ({ name }) => name && !(name in BY_SEAT);
const bySeat = (name) => [...form.querySelectorAll(`[name=${name}]`)];
const listOf = (value = []) => (Array.isArray(value) ? value : String(value).split(/[;,]\s*/));

/** In the form's order, which is how the server finds the field that an error belongs to. */
export function readForm() {
  const [stacks, bounties] = Object.keys(BY_SEAT).map((name) =>
    bySeat(name).map(({ value }) => value.trim()),
  );
  const filled = [...form.elements]
    .filter(isOwn)
    .map((field) => [field.name, isBox(field) ? field.checked : field.value.trim()])
    .filter(([, value]) => value);
  const spot = { stacks, ...Object.fromEntries(filled) };
  // A bounty in big blinds is what any knockout is worth, so there is only one.
  const given = bounties.filter(Boolean);
  const isOne = new Set(given).size === 1 && (given.length === 1 || /bb$/i.test(given[0]));
  if (given.length) spot.bounties = isOne ? given[0] : bounties.map((each) => each || "0");
  return spot;
}

/** Fields that already say the same are left alone, so that the caret stays where it is. */
export function fillForm(spot) {
  const positions = positionsOf(spot);
  const fill = (field, value = "") => field.value.trim() === String(value) || (field.value = value);
  fillMenu("seat-count", unlabelled(Object.keys(data.app.positions)), positions.length);
  const rows = byId("seat-rows");
  while (rows.children.length > positions.length) rows.lastChild.remove();
  while (rows.children.length < positions.length) rows.append(seatRow());
  const bounties = listOf(spot.bounties);
  positions.forEach((position, seat) => {
    const [label, ...fields] = rows.children[seat].children;
    label.textContent = position;
    fill(fields[0], listOf(spot.stacks)[seat]);
    fill(fields[1], bounties[bounties.length === 1 ? 0 : seat]);
    fields.forEach((field) => field.setAttribute("aria-label", `${position} ${BY_SEAT[field.name]}`));
  });
  const seats = positions.map((position) => [position.replace("+", ""), position]);
  fillMenu("asked-seat", [["", "next to act"], ...seats], "");
  for (const field of [...form.elements].filter(isOwn)) {
    // What an address or a pasted hand brings is not left out of sight.
    const isNew = spot[field.name] && !field[isBox(field) ? "checked" : "value"];
    if (isNew) field.closest("details:not(#table-details)")?.toggleAttribute("open", true);
    if (isBox(field)) field.checked = Boolean(spot[field.name]);
    else fill(field, spot[field.name]);
  }
  rows.style.setProperty("--digits", Math.max(...listOf(spot.stacks).map((s) => `${s}`.length)));
}

function positionsOf({ stacks, no_small_blind: isDead }) {
  const names = data.app.positions[listOf(stacks).length] ?? data.app.positions[2];
  return names[Number(Boolean(isDead))];
}

function seatRow() {
  const field = (name) =>
    element("input", { name, inputMode: "decimal", autocomplete: "off", placeholder: BY_SEAT[name] });
  return element("div", {}, element("b", {}), ...Object.keys(BY_SEAT).map(field));
}

/** Seats come and go at the front, so that the blinds and the button keep their stacks. */
export function withSeats({ after, seat, locks, ...spot }, count) {
  const resized = (list) => [...Array(count).fill(list[0]), ...list].slice(-count);
  const bounties = Array.isArray(spot.bounties) && { bounties: resized(spot.bounties) };
  return { ...spot, stacks: resized(listOf(spot.stacks)), ...bounties };
}

/** Beside its field, which is brought into sight. With no error, it is taken away. */
export function showProblem(error) {
  form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  const [note, field] = [byId("spot-problem"), form.querySelector(`[name="${error?.field}"]`)];
  Object.assign(note, { textContent: error?.message ?? "", hidden: !error });
  const place = error?.field === "locks" ? byId("opponents").closest("label") : field?.closest("label, #seat-rows");
  (place ?? byId("solving")).after(note);
  field?.setAttribute("aria-invalid", true);
  for (let part = note; (part = part.parentElement.closest("details")); ) part.open = true;
  if (error) note.scrollIntoView({ block: "nearest" });
}
