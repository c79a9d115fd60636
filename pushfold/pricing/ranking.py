"""The orders of hands behind "top x%", and so the way to read a range in full."""

from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Protocol, runtime_checkable

import numpy as np

from pushfold.cards import HANDS, Integers
from pushfold.errors import InputError, quote, unknown
from pushfold.files import suggesting_file
from pushfold.pricing.breakeven import PERFECT, break_even
from pushfold.pricing.matchups import against
from pushfold.ranges.library import read_file
from pushfold.ranges.notation import Ranking, parse
from pushfold.ranges.range import Range
from pushfold.spot.table import Blinds

DEFAULT_RANKING = "sklansky-chubukov"
OPENING_RANKING = "opening"
OPENING_FILE = Path(__file__).with_name("opening_order.txt")  # by scripts/make_opening_order.py


class Usual(StrEnum):
    RANKING = DEFAULT_RANKING  # where the user has named none, which leaves openers their own


@runtime_checkable
class ReadRange(Protocol):
    """What the public `read_range` returns."""

    @property
    def _range(self) -> Range: ...


RangeLike = str | Path | ReadRange


@cache
def _by_perfect_caller() -> Integers:
    _, stacks = break_even(None, Blinds())
    return np.argsort(-stacks, kind="stable")


@cache
def _by_equity() -> Integers:
    return np.argsort(-against(Range(np.ones(1326))).equity, kind="stable")


@cache
def _by_opening() -> Integers:
    return np.array([HANDS.index(hand) for hand in OPENING_FILE.read_text("ascii").split()])


_RANKINGS = {
    DEFAULT_RANKING: Ranking("Sklansky-Chubukov", _by_perfect_caller),
    "equity": Ranking("equity", _by_equity),
    OPENING_RANKING: Ranking("opening", _by_opening),
}


def ranking_named(name: str) -> Ranking:
    if str(name).lower() not in _RANKINGS:
        raise unknown("ranking", name, _RANKINGS)
    return _RANKINGS[name.lower()]


def openers_ranking(name: str) -> str:
    """For a seat that raises or limps first in."""
    return OPENING_RANKING if name is Usual.RANKING else name


def read_range(text: RangeLike, ranking: str = DEFAULT_RANKING, folder: Path = Path()) -> Range:
    """A range from its text, or from the file in `folder` that `@FILE` or `@FILE#NAME` names."""
    order = ranking_named(ranking)
    if isinstance(text, ReadRange):
        return text._range
    if isinstance(text, Path):
        text = f"@{text}"
    if not isinstance(text, str):
        raise InputError(f"The range {quote(text)} is not text. Write it like '66+,AT+,A8s+'.")
    if not text.lstrip().startswith("@"):
        with suggesting_file(text, folder):
            return parse(text, order)
    return read_file(text.strip().removeprefix("@"), folder, order)


def read_caller(
    text: RangeLike, ranking: str = DEFAULT_RANKING, folder: Path = Path()
) -> Range | None:
    """A calling range, or None for the perfect caller."""
    if str(text).strip().lower() != PERFECT:
        return read_range(text, ranking, folder)
    ranking_named(ranking)
    return None
