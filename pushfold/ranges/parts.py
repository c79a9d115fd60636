"""One part of a range, such as `AQs+`, `66-22` or `AhKh`, turned into its combos."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from pushfold.cards import (
    COMBO_CARDS,
    COMBO_HAND,
    COMBO_OF_CARDS,
    RANK_PATTERN,
    RANKS,
    SUIT_PATTERN,
    SUITS,
    Integers,
    card_names,
    read_cards,
    read_rank,
    read_suit,
)
from pushfold.errors import InputError, quote

DASH = "[-\u2010-\u2015\u2212]"

_RANK, _SUIT = RANK_PATTERN, SUIT_PATTERN
_FLAGS = re.IGNORECASE | re.ASCII
_RANKS_FIRST = re.compile(rf"({_RANK})({_RANK}|x)(?:({_SUIT})({_SUIT})|([so]))?", _FLAGS)
_CARD_BY_CARD = re.compile(rf"({_RANK})({_SUIT})({_RANK})({_SUIT})", _FLAGS)
_SPAN = re.compile(rf"{DASH}| {DASH} | to ", _FLAGS)
_SUIT_PAIRS: dict[str, list[tuple[int, ...]]] = {
    "": [(a, b) for a in range(4) for b in range(4)],
    "s": [(a, a) for a in range(4)],
    "o": [(a, b) for a in range(4) for b in range(4) if a != b],
}


@dataclass(frozen=True)
class _Shape:
    high: int
    low: int | None  # None stands for x: any lower kicker
    suits: str  # "", "s", "o", or the two cards' suits, such as "hd"

    def __str__(self) -> str:
        return RANKS[self.high] + ("x" if self.low is None else RANKS[self.low]) + self.suits

    def combos(self) -> list[int]:
        pairs = _SUIT_PAIRS.get(self.suits) or [tuple(map(SUITS.index, self.suits))]
        lows = range(self.high) if self.low is None else [self.low]
        found = (COMBO_OF_CARDS[4 * self.high + a, 4 * low + b] for low in lows for a, b in pairs)
        return [combo for combo in found if combo >= 0]


def is_hand(text: str) -> bool:
    return bool(_RANKS_FIRST.fullmatch(text))


def as_run(text: str) -> tuple[str, str] | None:
    """To some tools `54s+` is 54s alone, since + raises the kicker, and to others a run.

    >>> as_run("54s+"), as_run("53s+")
    (('54s', '54s-AKs'), None)
    """
    if text.endswith("+"):
        shape = _read_shape(text[:-1], text)
        if shape.low == shape.high - 1 and shape.high < 12:
            return str(shape), f"{shape}-AK{shape.suits}"
    return None


def unpaired_rows(text: str) -> set[int]:
    """The top ranks of a part's hands, other than its pairs."""
    high, low = (COMBO_CARDS[read_part(text)] // 4).T
    return set(high[high != low].tolist())


def read_hand(text: str | Sequence[str]) -> Integers:
    """The combos of one hand: all of them for `AKs`, and one for `AsKs` or a list of two cards."""
    if not isinstance(text, str):
        text = card_names(read_cards(text, "hand"))
    name = re.sub(r"[\s\ufe0f]", "", text)
    shape = _read_shape(name, name)
    combos = np.array(sorted(set(shape.combos())))
    if shape.low is None:
        raise InputError(f"{quote(text)} is a range. Give one hand, such as A5s, KQo or 77.")
    if len(set(COMBO_HAND[combos])) > 1:
        raise InputError(f"{quote(text)} is two hands. Write {shape}s if suited, or {shape}o.")
    return combos


@lru_cache(maxsize=4096)  # a long paste repeats its parts
def read_part(text: str) -> Integers:
    ends = _SPAN.split(text)
    if len(ends) == 2 and all(ends):
        shapes = _between(_read_shape(ends[0], text), _read_shape(ends[1], text), text)
    elif len(ends) > 1:
        raise InputError(f"{quote(text)} is not a span. Give its two ends, as in 66-22 or AQs-A9s.")
    elif text.endswith("+"):
        shapes = _and_better(_read_shape(text[:-1], text))
    else:
        shapes = [_read_shape(text, text)]
    return np.array([combo for shape in shapes for combo in shape.combos()])


def _read_shape(text: str, part: str) -> _Shape:
    if match := _CARD_BY_CARD.fullmatch(text):
        first, first_suit, second, second_suit = match.groups()
        suits = None
    elif match := _RANKS_FIRST.fullmatch(text):
        first, second, first_suit, second_suit, suits = match.groups()
    else:
        raise InputError(f"{quote(part)} is not a hand. {_mend(text)}")
    if first_suit:
        suits = SUITS[read_suit(first_suit)] + SUITS[read_suit(second_suit)]
    high, low = read_rank(first), None if second in "xX" else read_rank(second)
    suits = (suits or "").lower()
    if low is not None and low > high:
        high, low, suits = low, high, suits[::-1]
    if high == low and suits in ("s", "o"):
        pair = RANKS[high] * 2
        raise InputError(f"{quote(part)}: a pair is neither suited nor offsuit. Write {pair}.")
    if high == low and len(set(suits)) == 1:
        raise InputError(f"{quote(part)} has {RANKS[high]}{suits[0]} twice. Change one suit.")
    if high == 0 and low is None:
        raise InputError(f"{quote(part)} holds no hand: x is a lower kicker, and 2 is the lowest.")
    return _Shape(high, low, suits)


def _mend(text: str) -> str:
    if re.fullmatch(r"\d{1,3}(\.\d+)?", text, re.ASCII) and float(text) <= 100:
        return f"For the top {text}% of hands, write {text}%."
    if re.fullmatch(_RANK + _SUIT, text, _FLAGS):
        return "Write a combo's two cards together, as in AsKs."
    if start := _CARD_BY_CARD.match(text) or _RANKS_FIRST.match(text):
        rest = quote(text[start.end() :])
        return f"Did you mean {start[0]}? Remove {rest}, or put a comma before the next hand."
    return "Use the ranks 2-9, T, J, Q, K and A, as in 66+, A8s+, KQo or AsKs."


def _and_better(shape: _Shape) -> list[_Shape]:
    if shape.low is None:
        return [replace(shape, high=high) for high in range(shape.high, 13)]
    if shape.low == shape.high:
        return [replace(shape, high=rank, low=rank) for rank in range(shape.high, 13)]
    return [replace(shape, low=low) for low in range(shape.low, shape.high)]


def _between(one: _Shape, other: _Shape, part: str) -> list[_Shape]:
    highs = range(min(one.high, other.high), max(one.high, other.high) + 1)
    if one.suits == other.suits and one.low is None and other.low is None:
        return [replace(one, high=high) for high in highs]
    if one.suits == other.suits and one.low is not None and other.low is not None:
        lowest, highest = sorted((one.low, other.low))
        gap = one.high - one.low
        if gap == other.high - other.low:  # pairs, or a run of connectors
            return [replace(one, high=high, low=high - gap) for high in highs]
        if one.high == other.high > highest:
            return [replace(one, low=low) for low in range(lowest, highest + 1)]
    raise InputError(
        f"The ends of {quote(part)} do not line up. Both are pairs (66-22), or they are suited "
        "alike and share the top card (AQs-A9s) or the gap (T9s-54s)."
    )
