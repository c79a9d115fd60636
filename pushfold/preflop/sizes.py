"""Raise sizes: the user's, or else the usual ones for the depth. All are in big blinds."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from pushfold.amounts import Amount, read_amount
from pushfold.errors import InputError, quote, unknown
from pushfold.spot.payoffs.protocol import Payoffs, layers


class Raise(StrEnum):
    OPEN = "open"
    SMALL_BLIND = "small-blind"  # its raise when all have folded to it
    OVER_LIMP = "over-limp"
    THREE_BET = "3bet"


_LEAST = {Raise.OPEN: 2.0, Raise.SMALL_BLIND: 2.0, Raise.OVER_LIMP: 2.0, Raise.THREE_BET: 3.0}
_MOST = 100.0
_SPELLINGS = {"sb": Raise.SMALL_BLIND, "threebet": Raise.THREE_BET} | {
    kind.replace("-", ""): kind for kind in Raise
}
_EXAMPLE = "open=2,small-blind=2.5,over-limp=3,3bet=5"


@dataclass(frozen=True)
class Sizes:
    given: Mapping[Raise, tuple[float, ...]] = field(default_factory=dict)  # () is no such raise
    all_in_or_fold: bool = False
    bounties: bool = False  # which are a reason to limp

    def played_for(self, payoffs: Payoffs) -> Self:
        return replace(self, bounties="bounties" in layers(payoffs))


def usual_raise(kind: Raise, facing: float, callers: int, stack: float) -> float:
    """`facing` is the bet to call, which `callers` have matched, and `stack` the effective one."""
    match kind:
        case Raise.OPEN:
            return 2.0 if stack <= 40 else 2.3
        case Raise.SMALL_BLIND:
            return 2.5 if stack <= 30 else 3.0
        case Raise.OVER_LIMP:
            return (2.5 if stack < 12 else 3.0 if stack <= 30 else 3.5) + callers - 1
    # As large as leaves two thirds of the stack, in half blinds, between these multiples.
    least, most = (2.25 + callers / 2) * facing, (3 + callers) * facing
    return round(max(least, min(most, math.floor(2 * stack / 3) / 2)), 2)


def is_usual(kind: Raise, size: float, stack: float) -> bool:
    """A 3-bet leaves two thirds of the stack, and any other raise half. Else players move in."""
    return size <= stack / (3 if kind is Raise.THREE_BET else 2) + 1e-9


def read_size(typed: Amount, name: str) -> float:
    """In big blinds, as players say it even when stacks are in chips: `2.5`, `2.5bb` or `2.5x`."""
    return read_amount(re.sub(r"(?i)(?<=\d) ?x$", "bb", str(typed).strip()), name)


def read_sizes(typed: object, all_in_or_fold: object = False) -> Sizes:
    """From `open=2/2.5,3bet=none`, or from `{"open": [2, 2.5], "3bet": "none"}`."""
    if all_in_or_fold not in (True, False, None):
        raise InputError(f"all_in_or_fold is True or False, not {quote(all_in_or_fold)}.")
    if all_in_or_fold and typed:
        raise InputError("All-in or fold has no raises to size. Leave out --sizes.")
    given: dict[Raise, tuple[float, ...]] = {}
    for name, amounts in _pairs(typed):
        if not (kind := _SPELLINGS.get(re.sub(r"[\s_-]", "", name.lower()))):
            raise unknown("raise size", name, Raise)
        listed = amounts if isinstance(amounts, list | tuple) else str(amounts).split("/")
        sizes = [_checked(kind, size) for size in listed if str(size).strip().lower() != "none"]
        given[kind] = tuple(sorted({*given.get(kind, ()), *sizes}))
    return Sizes(given, bool(all_in_or_fold))


def _pairs(typed: object) -> list[tuple[str, object]]:
    if isinstance(typed, Mapping):
        return [(str(name), amounts) for name, amounts in typed.items()]
    text = ",".join(map(str, typed)) if isinstance(typed, list | tuple) else str(typed or "")
    items = re.split(r"[,;\s]+", re.sub(r"\s*([=/])\s*|(?<=\d)\s+(?=bb|x\b)", r"\1", text))
    pairs: list[tuple[str, object]] = []
    for item in filter(None, items):
        name, equals, amounts = item.partition("=")
        if not equals:
            raise InputError(
                f"The sizes {quote(text)} have {quote(item)}, which names no raise. Write them "
                f"like {_EXAMPLE}, with a slash between two sizes of one raise: open=2/2.5."
            )
        pairs.append((name, amounts))
    return pairs


def _checked(kind: Raise, typed: Amount) -> float:
    if kind is Raise.THREE_BET and str(typed).strip().lower().endswith("x"):
        raise InputError(
            f"The 3bet size {quote(typed)} could be times the raise or times the big blind. "
            "Give the whole bet in big blinds, as in 3bet=6."
        )
    size = read_size(typed, f"{kind} size")
    if size < _LEAST[kind]:
        raise InputError(
            f"The {kind} size {quote(typed)} is below the minimum of {_LEAST[kind]:g} big blinds. "
            "Give the whole bet."
        )
    if size > _MOST:
        raise InputError(
            f"The {kind} size {quote(typed)} is over {_MOST:g} big blinds. Sizes are in big "
            "blinds, even when the stacks are in chips."
        )
    return size
