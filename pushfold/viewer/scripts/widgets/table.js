// The small drawing of the table. The player sits at the bottom, and play runs clockwise.

import { byId, element } from "widgets/dom.js";
import { bigBlinds } from "words.js";

// Seats lie on |x|^p + |y|^p = 1. Squarer than an ellipse, it keeps nine of them apart.
const ROUNDNESS = 0.9; // 2 / p
const along = (value) => 50 + 50 * Math.sign(value) * Math.abs(value) ** ROUNDNESS;

export function drawTable(id, chart) {
  const { seats } = chart;
  const drawn = seats.map(({ position, stack, status, did, bounty }, seat) => {
    const isPlayer = seat === chart.decision.seat;
    const angle = (2 * Math.PI * (seat - chart.decision.seat)) / seats.length;
    const isOut = status === "folded";
    const made = element(
      "div",
      { className: `seat ${status}${isPlayer ? " player" : ""}` },
      element("b", {}, isPlayer ? `You: ${position}` : position),
      isOut ? "" : element("span", {}, bigBlinds(stack)),
      element("span", {}, did),
      bounty && !isOut ? element("i", { className: "bounty" }, `◎ ${bounty}`) : "",
    );
    made.style.left = `${along(-Math.sin(angle))}%`;
    made.style.top = `${along(Math.cos(angle))}%`;
    return made;
  });
  byId(id).replaceChildren(...drawn);
}
