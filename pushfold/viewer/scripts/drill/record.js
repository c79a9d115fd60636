// The player's record, under the question: the score and the weakest spots.

import { addressOf } from "address.js";
import { gameText } from "charts/spot.js";
import { score, weakestSpots } from "drill/progress.js";
import { keptRecord } from "drill/storage.js";
import { byId, element, setText } from "widgets/dom.js";
import { sentences } from "words.js";

const WEAKEST = 5;

export function chartAddress(state, place) {
  return addressOf({ ...state, ...place, v: place.v, tab: "charts" });
}

export function drawRecord(state) {
  const { answered, right, lost, waiting } = score();
  const summary = sentences(
    `${right} of ${answered} right. Mistakes have cost ${lost.toFixed(2)} bb.`,
    waiting && `${waiting} ${waiting > 1 ? "misses" : "miss"} to repeat.`,
  );
  setText("drill-score", answered ? summary : "Each hand is near the edge of its range.");
  const spots = weakestSpots(WEAKEST).map((spot) => spotItem(state, spot));
  byId("weakest").replaceChildren(...spots);
  byId("weakest-field").hidden = !spots.length;
  byId("forget").disabled = !answered && !keptRecord.problem;
  setText("drill-storage", keptRecord.problem);
}

function spotItem(state, { place, title, answered, missed, lost, lastMiss }) {
  return element(
    "li",
    {},
    element("a", { href: chartAddress(state, lastMiss ?? place) }, title),
    `: ${lost.toFixed(2)} bb lost, ${missed} of ${answered} missed`,
    element("small", {}, gameText(place)),
  );
}
