// Numbers and lists as people read them.

export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const spelled = (keys) => keys.replace(/UTG(?=\d)/g, "UTG+");
export const percent = (share, decimals = 1) => `${(100 * share).toFixed(decimals)}%`;
export const bigBlinds = (stack) => `${Number(stack.toFixed(2))} bb`;
export const sentences = (...parts) => parts.flat().filter(Boolean).join(" ");
export const commas = (...parts) => parts.filter(Boolean).join(", ");

export const signed = (amount) => `${amount < 0 ? "\u2212" : "+"}${Math.abs(amount).toFixed(2)}`;

/** A line such as `CO-raise2,BTN-call`, as it is at any stack. */
export const withoutSizes = (facing = "") => facing.replace(/raise[\d.]+/g, "raise");

/** Such as `against CO's raise to 2 and BB's all-in`, from `CO-raise2,BB`. */
export function lineWords(facing) {
  const said = (turn) => {
    const [, seat, did, size] = turn.match(/^([^-]*)-?(\D*)(.*)$/);
    return `${spelled(seat)}'s ${did || "all-in"}${size && ` to ${size}`}`;
  };
  return facing === "nobody" ? "first in" : `against ${listed(facing.split(",").map(said))}`;
}

export function listed(items) {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}
