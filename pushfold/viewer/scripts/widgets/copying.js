// A range's text, with the button that copies it.

import { rangeText } from "ranges/writing.js";
import { byId, element } from "widgets/dom.js";

export function showRange(id, weights) {
  // A line may break after any comma, with nothing added to what is copied.
  const parts = rangeText(weights).split(/(?<=,)/);
  // In print, the grid gives up the height that a long range needs.
  document.body.style.setProperty("--range-letters", parts.join("").length);
  byId(id).replaceChildren(...parts.flatMap((part) => [part, element("wbr", {})]));
}

async function copy(button) {
  const source = byId(button.dataset.copies);
  getSelection().selectAllChildren(source);
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

for (const button of document.querySelectorAll("[data-copies]")) {
  button.onclick = () => copy(button);
}
