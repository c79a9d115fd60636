// The Your hands tab: files go to the app, and come back as a review and a report on the pool.

import { call } from "app/calls.js";
import { offerOwnPool } from "app/opponents.js";
import { forget, goToSpot, showProgress } from "app/solving.js";
import { change } from "state.js";
import { byId, element } from "widgets/dom.js";
import { download, fromBase64 } from "widgets/downloads.js";

const REPORTS = { pool: "Your opponents", review: "Your own play" };
let stopping = null;

export const settle = () => ({});
export const needs = () => [];
export const draw = () => "Your hands";

async function study(files) {
  if (!files.length) return;
  stopping?.abort();
  const { signal } = (stopping = new AbortController());
  const body = new FormData(byId("hands-form"));
  for (const file of files) body.append("files", file, file.name);
  for (const job in REPORTS) byId(`${job}-report`).replaceChildren();
  for (const [job, title] of Object.entries(REPORTS)) {
    const onProgress = (news) => showProgress("studying", news);
    onProgress({ progress: "Reading your hands" });
    const parts = await call(job, body, { signal, onProgress }).then(reportOf, refusalOf);
    if (signal.aborted) return;
    byId(`${job}-report`).replaceChildren(element("h2", {}, title), ...parts);
    if (job !== "pool" || parts[0].matches(".warning")) continue;
    forget((outcome) => outcome.spot?.pool === "own");
    offerOwnPool(true);
  }
  byId("studying").hidden = true;
}

const refusalOf = ({ message }) => [element("p", { className: "warning" }, message)];

function reportOf({ answer: { lines, notes, hands, files }, warnings }) {
  const saving = ({ name, content }) => {
    const label = name.endsWith(".toml") ? name : name.split(".").at(-1).toUpperCase();
    return element("button", { onclick: () => download(name, fromBase64(content)) }, label);
  };
  const item = ({ title, said, spot, hand, isMistake }) => {
    const link = element("button", { onclick: () => goToSpot(spot, { hand }) }, title);
    return element("li", { className: isMistake ? "wrong" : "" }, link, element("p", {}, said));
  };
  return [
    ...lines.map((line) => element("p", {}, line)),
    element("p", { className: "row" }, "Download:", ...files.map(saving)),
    element("ul", { className: "spots" }, ...hands.map(item)),
    ...[...warnings, ...notes].map((note) => element("p", { className: "notes" }, note)),
  ];
}

/** Of a file or a folder that was dropped. */
async function filesOf(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((done, fail) => entry.file(done, fail))];
  const [reader, entries] = [entry.createReader(), []];
  const more = () => new Promise((done, fail) => reader.readEntries(done, fail));
  for (let some; (some = await more()).length; ) entries.push(...some);
  return (await Promise.all(entries.map(filesOf))).flat();
}

for (const picker of byId("hands-form").querySelectorAll("[type=file]")) {
  picker.onchange = () => {
    study([...picker.files].filter(({ name }) => !name.startsWith(".")));
    picker.value = "";
  };
}
byId("hands-form").onsubmit = (event) => event.preventDefault();
byId("stop-studying").onclick = () => {
  stopping.abort();
  byId("studying").hidden = true;
};
const hasFiles = ({ dataTransfer }) => dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
addEventListener("drop", async (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  change({ tab: "hands" });
  const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
  const each = items.map((item) =>
    item.webkitGetAsEntry() ? filesOf(item.webkitGetAsEntry()) : [item.getAsFile()],
  );
  study((await Promise.all(each)).flat());
});
