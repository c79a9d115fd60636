// Handing the player a file.

import { element } from "widgets/dom.js";

export const fromBase64 = (text) => Uint8Array.from(atob(text), (each) => each.charCodeAt(0));

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
