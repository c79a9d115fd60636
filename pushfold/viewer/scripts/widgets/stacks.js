// A field in which a stack is typed.

import { tell } from "state.js";
import { byId } from "widgets/dom.js";

/** `use` gets a number as text, or "" for an empty field. Anything else changes nothing. */
export function onStackTyped(id, use) {
  const field = byId(id);
  field.onfocus = () => field.select();
  field.onkeyup = ({ key }) => {
    if (key === "Enter") field.blur(); // which gives the drill its keys back
  };
  field.onchange = () => {
    // Some phones' number keys have a comma and no point.
    const text = field.value
      .replace(/bb\s*$/i, "")
      .trim()
      .replace(",", ".");
    if (!text || (/^\d*\.?\d*$/.test(text) && Number(text) > 0)) use(text && String(Number(text)));
    else tell(`“${field.value}” is not a stack. Type a number of big blinds, such as 12.5.`);
  };
}
