"""A range's text, as players paste it from other tools, turned into weights.

The text is a list of items, each a part (see `parts`), a top x% or a word, with an optional
weight. Nothing is skipped but separators, and a text with two honest readings is refused.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pushfold.cards import COMBO_CARDS, COMBO_HAND, EMOJI_STYLE, HAND_COMBOS, RANKS, Integers
from pushfold.errors import InputError, quote
from pushfold.ranges.numbers import (
    check_label,
    check_width,
    own_weight,
    read_number,
    scope_weight,
    too_narrow,
)
from pushfold.ranges.parts import DASH, as_run, read_part, unpaired_rows
from pushfold.ranges.range import Range


@dataclass(frozen=True)
class Ranking:
    """An order of the hands for top x%. It needs equities, so it is asked for only if used."""

    name: str
    best_first: Callable[[], Integers]


_INVISIBLE = re.compile(f"[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff{EMOJI_STYLE}]")
_WRAPPERS = ("{}", "()", "''", "\u201c\u201d")
_NUMBER = r"(?:\d+(?:[.,]\d+)?|\.\d+)"
_WEIGHT = r"(?:\d+(?:\.\d*)?|\.\d+)(?:e-?\d+)?"
_SEPARATOR = r'\s,;|/&"'  # a spreadsheet puts quotes round a cell
_END = rf"(?=[{_SEPARATOR}\[]|$)"
# MonkerSolver's .rng has a hand on one line, and "frequency;EV" on the next.
_MONKER = re.compile(
    r"^([2-9TJQKA][2-9TJQKAcdhso]{1,3})\n+"
    r"(\d\.\d+(?:E-\d+)?|[01])(?:;(?:-?[\d.]+(?:E-?\d+)?|NaN)?)?$",
    re.MULTILINE | re.IGNORECASE,
)
_NOT_A_HAND = "(?<![2-9]{2})"
_GRAMMAR = rf"""
      (?P<separator> [{_SEPARATOR}]+ | (?:and|or){_END} )
    | \[ (?P<closing>/)? \ ? (?P<tag>{_NUMBER}) \ ?%? \]                   # GTO+, Flopzilla
    | (?P<prefix> \d+(?:\.\d+)? ) (?: %?\ ?:\ ? (?=\w) (?!{_WEIGHT}\ ?%?{_END})     # Power-Equilab
                                    | {_NOT_A_HAND} \ ?:\ ? (?=[2-9]{{2}}{_END}) )  # 50:22
    | (?: (?P<top>top\ ?)? (?: (?P<start>{_NUMBER}) \ ?%? \ ?{DASH}\ ? )? (?P<width>{_NUMBER}) \ ?%
        | (?P<all> random | any\ ?two(?:\ cards)? | any | all | atc | xx )
        | (?P<none> none )
        | (?P<part> (?: \ ?{DASH}\ ? | \ to\  | [^{_SEPARATOR}\[:@] )++ )
      )
      (?: \ ?(?P<sign>[:@])\ ?
          (?P<weight> \d+,\d+(?=\ ?%) | 0,\d+{_END} | {_WEIGHT} )
          (?P<percent>\ ?%)?
      )? {_END}
    | (?P<junk> [^{_SEPARATOR}]+ )
"""
_FLAGS = re.VERBOSE | re.IGNORECASE | re.ASCII
_TOKEN = re.compile(_GRAMMAR, _FLAGS)
_PREFIXED_TOKEN = re.compile(_GRAMMAR.replace(_NOT_A_HAND, ""), _FLAGS)  # 83:44 is 83% of 44


def parse(text: str, ranking: Ranking) -> Range:
    """The range that `text` means. Where parts overlap, the last mention of a combo wins."""
    reader = _Reader(ranking)
    text = _tidy(text)
    _check_bare_number(text)
    for token in (_PREFIXED_TOKEN if has_prefixes(text) else _TOKEN).finditer(text):
        reader.read(token)
    return reader.finish()


def has_prefixes(text: str) -> bool:
    """Whether weights stand before their hands. Alone, `77:55` could be sevens at 55%."""
    starts_with_one = re.match(r"([2-9])(?!\1)[2-9]:([2-9])\2,.", text)
    return bool(starts_with_one) or any(token["prefix"] for token in _TOKEN.finditer(text))


def _tidy(text: str) -> str:
    lines = _INVISIBLE.sub("", text).splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines).strip()
    text = _MONKER.sub(r"\1:\2", text).removesuffix(".")  # the end of a sentence
    if text[:1] + text[-1:] in _WRAPPERS or re.fullmatch(r"\[[^\[\]]*\]", text):
        text = text[1:-1].strip()
    return text


def _check_bare_number(text: str) -> None:
    """`25` alone is more likely a width without its % than five-deuce."""
    if re.fullmatch("[2-9]{2}", text) and text[0] != text[1]:
        hand = max(text, text[::-1])
        if text != hand or text.endswith("5"):
            raise InputError(
                f"{quote(text)} could be a width or a hand. "
                f"For the top {text}% write {text}%, and for the hand write {hand}s,{hand}o."
            )


class _Reader:
    def __init__(self, ranking: Ranking) -> None:
        self.ranking = ranking
        self.ranked = False
        # [reading, combo] where a part is read in two ways by different tools: narrow and wide.
        self.weights = np.zeros((2, 1326))
        self.doubts: dict[str, Integers] = {}  # what to say, and the combos that are in question
        self.items = 0
        self.label: re.Match[str] | None = None  # a leading width, checked at the end
        self.scope: re.Match[str] | None = None  # the tag or prefix in force
        self.after_hand = ""  # the last item, while only a space has followed it
        self.rows_from: int | None = None  # the N of the last Nx+
        self.spelled: set[str] = set()  # the other parts since then

    def read(self, token: re.Match[str]) -> None:
        if token["separator"]:
            if token[0] != " ":
                self.after_hand = ""
        elif token["junk"]:
            raise InputError(
                f"Cannot read {quote(token[0])}. A weight follows its hand, as in AA:0.5 or "
                "AA:50%, and commas go between hands."
            )
        elif token["tag"] or token["prefix"]:
            self._change_scope(token)
        else:
            self._add(token)

    def finish(self) -> Range:
        if self.scope and self.scope["tag"]:
            closing = f"[/{self.scope['tag']}]"
            raise InputError(f"{quote(self.scope[0])} is never closed. End it with {closing}.")
        if not self.items:
            raise InputError("The range is empty. For no hands at all, write 'none'.")
        if self.label and self.items == 1:
            self.weights[:, self._top(self.label)] = 1
        narrow, wide = self.weights
        for doubt, combos in self.doubts.items():
            if (narrow != wide)[combos].any():
                raise InputError(doubt)
        if self.label and self.items > 1:
            check_label(self.label, Range(narrow).percent)
        return Range(narrow, self.ranking.name if self.ranked else None)

    def _change_scope(self, token: re.Match[str]) -> None:
        open_tag = self.scope["tag"] if self.scope else None
        if token["closing"]:
            if open_tag is None or read_number(open_tag) != read_number(token["tag"]):
                raise InputError(
                    f"{quote(token[0])} closes no tag. Tags come in pairs, as in [50]AA[/50]."
                )
            self.scope = None
        elif open_tag:
            raise InputError(f"{quote(token[0])} is inside [{open_tag}]. Close that tag first.")
        else:
            scope_weight(token)
            self.scope = token

    def _add(self, token: re.Match[str]) -> None:
        self.items += 1
        bare_width = token["width"] and not (token["top"] or token["start"] or token["weight"])
        if bare_width and self.after_hand:
            hand, width = self.after_hand, token[0]
            raise InputError(
                f"{quote(f'{hand} {width}')} could be a weight or a top {width}. "
                f"Write {hand}:{width} for the weight, or {hand}, top {width} for both."
            )
        self.after_hand = token[0] if token["part"] else ""
        if token["width"]:
            check_width(token)
        if bare_width and self.items == 1 and not self.scope:
            self.label = token
        elif token["width"]:
            self.weights[:, self._top(token)] = self._weight(token)
        elif token["part"]:
            narrow, wide = self._part(token["part"])
            self.weights[0, narrow] = self.weights[1, wide] = self._weight(token)
        elif token["all"]:
            self.weights[:] = self._weight(token)

    def _part(self, text: str) -> tuple[Integers, Integers]:
        """Its combos by the narrow reading, and by the wide one."""
        combos = read_part(text)
        if text.endswith(("x+", "X+")):
            return self._rows(text, combos)
        self.spelled.add(text)
        if not (both := as_run(text)):
            return combos, combos
        alone, run = both
        doubt = f"{quote(text)} has two readings. Write {alone} alone, or {run} for the run."
        return combos, self.doubts.setdefault(doubt, read_part(run))

    def _rows(self, text: str, combos: Integers) -> tuple[Integers, Integers]:
        """HoldemResources lists rows from the top, and writes each run of full ones as Nx+."""
        high = COMBO_CARDS[combos, 0] // 4
        row, before = int(high.min()), self.rows_from
        rows = {n for part in self.spelled for n in unpaired_rows(part)}
        above = [n for n in rows if row < n and (before is None or n < before)]
        self.rows_from, self.spelled = row, set()
        if not above:
            return combos, combos
        below = np.extract(high < min(above), combos)
        if before is not None:
            return below, below
        first, last = (f"{RANKS[rank]}x" for rank in (row, min(above) - 1))
        doubt = (
            f"{quote(text)} has two readings. Write {first}-Ax for every row up to the aces, or "
            f"{'-'.join(dict.fromkeys((first, last)))} to stop below the row that is spelled out."
        )
        return below, self.doubts.setdefault(doubt, combos)

    def _weight(self, token: re.Match[str]) -> float:
        if not self.scope:
            return own_weight(token) if token["weight"] else 1.0
        if token["weight"]:
            raise InputError(
                f"{quote(token[0])} has a weight of its own and one from {quote(self.scope[0])}. "
                "Keep one of them."
            )
        return scope_weight(self.scope)

    def _top(self, token: re.Match[str]) -> Integers:
        """Whole hands, best first, cut where the count of combos comes nearest."""
        widths = sorted(read_number(width or "0") for width in token.group("start", "width"))
        self.ranked = True
        order = np.arange(169) if set(widths) <= {0, 100} else self.ranking.best_first()
        totals = np.concatenate(([0], np.cumsum(HAND_COMBOS[order])))
        first, last = (np.abs(totals - 1326 * width / 100).argmin() for width in widths)
        if first == last and widths[0] < widths[1]:
            raise too_narrow(*widths)
        chosen = np.zeros(169, bool)
        chosen[order[first:last]] = True
        return np.flatnonzero(chosen[COMBO_HAND])
