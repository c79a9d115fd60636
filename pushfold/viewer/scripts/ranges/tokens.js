// A range's text cut into tokens, by the grammar of the package's ranges/notation.py.

import { DASH, Unreadable } from "ranges/parts.js";

const INVISIBLE = /[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufe0f]/g;
const WRAPPED = /^(?:\{.*\}|\(.*\)|'.*'|“.*”|\[[^[\]]*\])$/s;
const NUMBER = String.raw`(?:\d+(?:[.,]\d+)?|\.\d+)`;
const WEIGHT = String.raw`(?:\d+(?:\.\d*)?|\.\d+)(?:e-?\d+)?`;
const SEPARATOR = String.raw`\s,;|/&"`;
const END = `(?=[${SEPARATOR}[]|$)`;

const ITEM = [
  `(?<top>top ?)?(?:(?<start>${NUMBER}) ?%? ?${DASH} ?)?(?<width>${NUMBER}) ?%`,
  "(?<all>random|any ?two(?: cards)?|any|all|atc|xx)",
  "(?<none>none)",
  String.raw`(?=(?<part>(?: ?${DASH} ?| to |[^${SEPARATOR}[:@])+))\k<part>`, // never given back
].join("|");
const OWN_WEIGHT = String.raw`(?<weight>\d+,\d+(?= ?%)|0,\d+${END}|${WEIGHT})(?<percent> ?%)?`;

/** `guard` says which numbers are weights when they stand before two digits, as in 50:22. */
function grammar(guard) {
  const beforeHand = String.raw`%? ?: ?(?=\w)(?!${WEIGHT} ?%?${END})`;
  const beforeDigits = `${guard} ?: ?(?=[2-9]{2}${END})`;
  const tokens = [
    `(?<separator>[${SEPARATOR}]+|(?:and|or)${END})`,
    String.raw`\[(?<closing>/)? ?(?<tag>${NUMBER}) ?%?\]`,
    String.raw`(?<prefix>\d+(?:\.\d+)?)(?:${beforeHand}|${beforeDigits})`,
    `(?:${ITEM})(?: ?(?<sign>[:@]) ?${OWN_WEIGHT})?${END}`,
    `(?<junk>[^${SEPARATOR}]+)`,
  ];
  return new RegExp(tokens.join("|"), "gi");
}

const [TOKEN, PREFIXED_TOKEN] = ["(?<![2-9]{2})", ""].map(grammar);

/** Each is its `text`, and the grammar's named groups. */
export function tokensOf(pasted) {
  const text = normalised(pasted);
  if (/^([2-9])(?!\1)[2-9]$/.test(text) && (text[0] < text[1] || text[1] === "5")) {
    throw new Unreadable(text, `could be a width or a hand. Write ${text}%, or add s or o.`);
  }
  const cut = (token) => [...text.matchAll(token)].map((t) => ({ text: t[0], ...t.groups }));
  // Alone, 77:55 could be sevens at 55%.
  const hasPrefixes =
    /^([2-9])(?!\1)[2-9]:([2-9])\2,./.test(text) || cut(TOKEN).some(({ prefix }) => prefix);
  return cut(hasPrefixes ? PREFIXED_TOKEN : TOKEN);
}

function normalised(pasted) {
  const lines = pasted.replace(INVISIBLE, "").split(/\r\n?|\n/);
  const spaced = lines.map((line) => line.trim().replace(/\s+/g, " ")).join("\n");
  const sentence = spaced.trim().replace(/\.$/, "");
  return WRAPPED.test(sentence) ? sentence.slice(1, -1).trim() : sentence;
}
