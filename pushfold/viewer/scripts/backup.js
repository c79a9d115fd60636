// The record and the player's ranges, in a file: a browser may clear what it keeps.

import { addRanges, keptRanges } from "breakeven/own.js";
import { addRecord, keptRecord } from "drill/storage.js";
import { tell } from "state.js";
import { byId } from "widgets/dom.js";
import { download } from "widgets/downloads.js";

const FORMAT = { format: "pushfold viewer", format_version: 1 };
const LARGEST = 20e6; // bytes

function save() {
  const content = { ...FORMAT, drill: keptRecord.read(), ranges: keptRanges.read() };
  download("pushfold-record.json", JSON.stringify(content));
}

for (const button of document.querySelectorAll(".save")) button.onclick = save;
for (const button of document.querySelectorAll(".load")) {
  button.onclick = () => byId("load-file").click();
}
byId("load-file").onchange = async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const saved = file.size > LARGEST ? null : await new Response(file).json().catch(() => null);
  target.value = "";
  tell(loaded(saved, `“${file.name}”`));
};

/** Adds it to what is here, and says what happened. */
function loaded(saved, name) {
  const [record, own] = [keptRecord.check(saved?.drill), keptRanges.check(saved?.ranges)];
  const isOurs = saved?.format === FORMAT.format;
  if (isOurs && saved.format_version > FORMAT.format_version) {
    return `${name} is from a later pushfold. Nothing was loaded.`;
  }
  if (!isOurs || !record || !own) {
    return `${name} is damaged, or was not saved by this page. Nothing was loaded.`;
  }
  const replaced = addRecord(record);
  addRanges(own.ranges);
  const counted = ({ length }, noun) => `${length} ${noun}${length === 1 ? "" : "s"}`;
  const instead = ` The file's record, which has more answers, replaced this browser's for`;
  return (
    `Loaded ${counted(record.spots, "spot")} and ${counted(own.ranges, "range")}.` +
    (replaced.length ? `${instead} ${counted(replaced, "spot")}.` : "")
  );
}
