"""A range's text, as players paste it from other tools, turned into weights.

The text is a list of items, each a part (see `parts`), a top x% or a word, with an optional
weight. Nothing is skipped but separators, and a text with two honest readings is refused.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pushfold.cards import COMBO_HAND, EMOJI_STYLE, HAND_COMBOS, Integers
from pushfold.errors import InputError, quote, warn
from pushfold.ranges.parts import DASH, is_hand, read_part
from pushfold.ranges.range import Range


@dataclass(frozen=True)
class Ranking:
    """An order of the hands for top x%. It needs equities, so it is asked for only if used."""

    name: str
    best_first: Callable[[], Integers]


_INVISIBLE = re.compile(f"[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff{EMOJI_STYLE}]")
_WRAPPERS = ("{}", "()", '""', "''", "\u201c\u201d")
_NUMBER = r"(?:\d+(?:[.,]\d+)?|\.\d+)"
_WEIGHT = r"(?:\d+(?:\.\d*)?|\.\d+)(?:e-?\d+)?"
_SEPARATOR = r"\s,;|/&"
_END = rf"(?=[{_SEPARATOR}\[]|$)"
_TOKEN = re.compile(
    rf"""
      (?P<separator> [{_SEPARATOR}]+ | (?:and|or){_END} )
    | \[ (?P<closing>/)? \ ? (?P<tag>{_NUMBER}) \ ?%? \]                   # GTO+, Flopzilla
    | (?P<prefix> \d+(?:\.\d+)? ) (?: %?\ ?:\ ? (?=\w) (?!{_WEIGHT}\ ?%?{_END})     # Power-Equilab
                                    | (?<![2-9]{{2}}) \ ?:\ ? (?=[2-9]{{2}}{_END}) )  # 50:22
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
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def parse(text: str, ranking: Ranking) -> Range:
    """The range that `text` means. Where parts overlap, the last mention of a combo wins."""
    reader = _Reader(ranking)
    text = _tidy(text)
    _check_bare_number(text)
    for token in _TOKEN.finditer(text):
        reader.read(token)
    return reader.finish()


def _tidy(text: str) -> str:
    lines = _INVISIBLE.sub("", text).splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines).strip()
    text = text.removesuffix(".")  # the end of a sentence
    if text[:1] + text[-1:] in _WRAPPERS or re.fullmatch(r"\[[^\[\]]*\]", text):
        text = text[1:-1].strip()
    return text


def _check_bare_number(text: str) -> None:
    """`25` alone is more likely a width without its % than five-deuce."""
    if re.fullmatch("[2-9]{2}", text) and text[0] != text[1]:
        hand = max(text, text[::-1])
        both = f"For the top {text}% write {text}%, and for the hand write {hand}s,{hand}o."
        if text != hand:
            raise InputError(f"{quote(text)} could be a width or a hand. {both}")
        if text.endswith("5"):
            warn(f"{quote(text)} is read as a hand. {both}")


class _Reader:
    def __init__(self, ranking: Ranking) -> None:
        self.ranking = ranking
        self.ranked = False
        self.weights = np.zeros(1326)
        self.items = 0
        self.label: re.Match[str] | None = None  # a leading width, checked at the end
        self.scope: re.Match[str] | None = None  # the tag or prefix in force
        self.after_hand = ""  # the last item, while only a space has followed it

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
            self.weights[self._top(self.label)] = 1
        elif self.label:
            _check_label(self.label, Range(self.weights).percent)
        return Range(self.weights, self.ranking.name if self.ranked else None)

    def _change_scope(self, token: re.Match[str]) -> None:
        open_tag = self.scope["tag"] if self.scope else None
        if token["closing"]:
            if open_tag is None or _number(open_tag) != _number(token["tag"]):
                raise InputError(
                    f"{quote(token[0])} closes no tag. Tags come in pairs, as in [50]AA[/50]."
                )
            self.scope = None
        elif open_tag:
            raise InputError(f"{quote(token[0])} is inside [{open_tag}]. Close that tag first.")
        else:
            _scope_weight(token)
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
            _check_width(token)
        if bare_width and self.items == 1 and not self.scope:
            self.label = token
        elif token["width"]:
            self.weights[self._top(token)] = self._weight(token)
        elif token["part"]:
            self.weights[read_part(token["part"])] = self._weight(token)
        elif token["all"]:
            self.weights[:] = self._weight(token)

    def _weight(self, token: re.Match[str]) -> float:
        if not self.scope:
            return _own_weight(token) if token["weight"] else 1.0
        if token["weight"]:
            raise InputError(
                f"{quote(token[0])} has a weight of its own and one from {quote(self.scope[0])}. "
                "Keep one of them."
            )
        return _scope_weight(self.scope)

    def _top(self, token: re.Match[str]) -> Integers:
        """Whole hands, best first, cut where the count of combos comes nearest."""
        widths = sorted(_number(width or "0") for width in token.group("start", "width"))
        self.ranked = True
        order = np.arange(169) if set(widths) <= {0, 100} else self.ranking.best_first()
        totals = np.concatenate(([0], np.cumsum(HAND_COMBOS[order])))
        first, last = (np.abs(totals - 1326 * width / 100).argmin() for width in widths)
        chosen = np.zeros(169, bool)
        chosen[order[first:last]] = True
        return np.flatnonzero(chosen[COMBO_HAND])


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _check_width(token: re.Match[str]) -> None:
    for width in filter(None, token.group("start", "width")):
        whole, comma, decimals = width.partition(",")
        if comma and is_hand(whole) and not token["top"]:
            raise InputError(
                f"{quote(token[0])} has two readings. Write {whole}.{decimals}% for one width, "
                f"or {whole}, top {decimals}% for the hand {whole} and a width."
            )
        if _number(width) > 100:
            raise InputError(f"{quote(token[0])} is over 100%. For every hand, write 100%.")


def _check_label(label: re.Match[str], percent: float) -> None:
    decimals = len(label["width"].replace(",", ".").partition(".")[2])
    # Tools round the label from weights that they then round too, hence the 0.05.
    if abs(_number(label["width"]) - percent) > 0.5 * 10.0**-decimals + 0.05:
        raise InputError(
            f"The leading {quote(label[0])} does not match the rest, which is {percent:.1f}% of "
            f"hands. If it is a label, remove it. To add those hands, write top {label[0]}."
        )


def _scope_weight(scope: re.Match[str]) -> float:
    percent = _number(scope["tag"] or scope["prefix"])
    if percent > 100:
        raise InputError(f"{quote(scope[0])} is a percent weight, so it runs from 0 to 100.")
    if scope["prefix"] and 0 < percent < 1 and "%" not in scope[0]:
        raise InputError(
            f"{quote(scope[0])} could be {percent:g}% or {100 * percent:g}%. "
            f"Write {percent:g}%: or {100 * percent:g}:."
        )
    return percent / 100


def _own_weight(token: re.Match[str]) -> float:
    written, number = token["weight"], _number(token["weight"])
    item = token[0][: token.start("sign") - token.start()].strip()
    whole, comma, decimals = written.partition(",")
    after_comma = f"top {decimals}%" if token["percent"] else decimals
    if comma and whole in ("0", "1") and (token["percent"] or is_hand(decimals)):
        raise InputError(
            f"{quote(token[0])} has two readings. Write the weight with a point "
            f"({whole}.{decimals}), or write {item}:{whole}, {after_comma}."
        )
    if token["sign"] == "@" and not token["percent"] and 0 < number <= 1:
        raise InputError(
            f"{quote(token[0])} could be {number:g}% or {100 * number:g}%. "
            f"Write {item}:{number:g}% or {item}:{number:g}."
        )
    weight = number / 100 if token["percent"] or token["sign"] == "@" else number
    if weight > 1:
        mend = f"{item}:{number / 100:g} or {item}:{number:g}%" if number <= 100 else f"{item}:0.5"
        if item.isdigit() and is_hand(written) and float(item) <= 100:
            mend += f". For {item}% of the hand {written}, write {written}:{item}%"
        raise InputError(f"{quote(token[0])}: a weight runs from 0 to 1, or to 100%. Write {mend}.")
    return weight
