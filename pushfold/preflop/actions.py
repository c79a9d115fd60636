"""The few actions, of all the legal ones, that are solved, and their sizes in big blinds."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from pushfold.amounts import Amount, read_amount, read_flag
from pushfold.errors import InputError, quote, unknown
from pushfold.spot.betting import ALL_IN, CALL, FOLD, ROUNDING, Action, ActionKind, Betting
from pushfold.spot.payoffs.protocol import Payoffs, layers

_IN_REACH = 10.0  # bb: a stack so short will often be all-in, so its bounty is worth a limp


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
    if read_flag(all_in_or_fold, "all_in_or_fold") and typed:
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


def usual_actions(betting: Betting, sizes: Sizes) -> list[Action]:
    """From the least that a seat can put in to the most."""
    stay_out = betting.stay_out
    if not betting.may_raise:
        return [stay_out, betting.call]
    if sizes.all_in_or_fold:
        return [stay_out, ALL_IN]
    calls = [CALL] * (stay_out == FOLD and _may_call(betting, sizes))
    raises = [] if betting.raises > 1 or betting.faces_all_in else _raise_sizes(betting, sizes)
    return [stay_out, *calls, *(Action(ActionKind.RAISE, size) for size in raises), ALL_IN]


def usual_size(betting: Betting) -> float:
    # Heads-up the small blind has the button, and so opens like any seat with position.
    kind = raise_kind(betting)
    kind = Raise.OPEN if kind is Raise.SMALL_BLIND and betting.table.seats == 2 else kind
    price = betting.table.blinds.price  # a straddle is in effect the big blind
    size = price * usual_raise(
        kind, betting.level / price, betting.callers, betting.effective / price
    )
    return max(size, betting.least_raise)


def raise_kind(betting: Betting) -> Raise:
    if betting.raises:
        return Raise.THREE_BET
    if betting.callers:
        return Raise.OVER_LIMP
    is_blind = betting.table.positions[betting.seat] in (
        "SB",
        "BB",
    )  # the latter, before a straddle
    return Raise.SMALL_BLIND if is_blind else Raise.OPEN


def _may_call(betting: Betting, sizes: Sizes) -> bool:
    """First in, a limp is offered beside an all-in of under a blind, or for a bounty in reach.

    A fourth seat does not cold-call a 3-bet. It all but never would, and those lines would make a
    full table's tree much larger.
    """
    if betting.raises > 1 and betting.seat not in betting.entered and not betting.faces_all_in:
        return len(betting.entered) < 3
    if raise_kind(betting) is not Raise.OPEN:
        return True
    rivals = [seat for seat in betting.playing if seat != betting.seat]
    shortest = min(betting.table.all_in_bets[seat] for seat in rivals)
    in_reach = sizes.bounties and shortest <= min(_IN_REACH, betting.stack / 2)
    return in_reach or shortest < betting.level + ROUNDING


def _raise_sizes(betting: Betting, sizes: Sizes) -> list[float]:
    kind = raise_kind(betting)
    given = sizes.given.get(kind)
    if given is None and kind is Raise.SMALL_BLIND and betting.table.seats == 2:
        given = sizes.given.get(Raise.OPEN)
    if given is None:
        size = usual_size(betting)
        return [size] if is_usual(kind, size, betting.effective) else []
    least = betting.least_raise
    if given and given[0] < least - ROUNDING and betting.level <= _least_open(betting, sizes):
        raise InputError(
            f"The {kind} size '{given[0]:g}' is below the minimum of {least:g} big blinds, over "
            f"a bet of {betting.level:g}. Give the whole bet."
        )
    # One size cannot suit every raise before it. Over a larger one, it is the least legal.
    legal = {max(size, least) for size in given}
    return sorted(size for size in legal if size < betting.effective - ROUNDING)


def _least_open(betting: Betting, sizes: Sizes) -> float:
    heads_up = sizes.given.get(Raise.SMALL_BLIND) if betting.table.seats == 2 else None
    return min(heads_up or sizes.given.get(Raise.OPEN) or (2 * betting.table.blinds.price,))
