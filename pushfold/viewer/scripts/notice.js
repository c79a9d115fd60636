// A word to the player, over the header, which goes by itself or at a tap.

import { byId, setText } from "widgets/dom.js";
import { lineWords, listed, spelled } from "words.js";

const NOUNS = {
  v: "version",
  variant: "case",
  caller: "range",
  top: "width",
  from: "stack",
  to: "stack",
  seats: "seat among",
  kinds: "decision among",
};
const [LEAST, A_LETTER] = [3000, 50]; // ms
let timer;

/** `missing` has the keys and values that were asked for, and are not shown. */
export function showNotice({ notice, missing }) {
  const things = missing.map(missingWords);
  const text = notice || (things.length && `There is ${listed(things)} here. This is the nearest view.`) || "";
  setText("notice", text);
  clearTimeout(timer);
  timer = setTimeout(() => setText("notice", ""), LEAST + A_LETTER * text.length);
}

function missingWords([key, value]) {
  if (key === "learn") return "no chart to learn";
  if (key === "facing") return `no chart ${lineWords(value)}`;
  return `no ${NOUNS[key] ?? key} “${key.startsWith("seat") ? spelled(value) : value}”`;
}

// It lets a tap through to what is under it.
addEventListener("pointerdown", () => (byId("notice").hidden = true));
