"""The few actions, of all the legal ones, that are solved."""

from pushfold.errors import InputError
from pushfold.preflop.sizes import Raise, Sizes, is_usual, usual_raise
from pushfold.spot.betting import ALL_IN, CALL, FOLD, Action, ActionKind
from pushfold.spot.rules import ROUNDING, Betting

_IN_REACH = 10.0  # bb: a stack so short will often be all-in, so its bounty is worth a limp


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
    size = usual_raise(kind, betting.level, betting.callers, betting.effective)
    return max(size, betting.least_raise)


def raise_kind(betting: Betting) -> Raise:
    if betting.raises:
        return Raise.THREE_BET
    if betting.callers:
        return Raise.OVER_LIMP
    return Raise.SMALL_BLIND if betting.table.positions[betting.seat] == "SB" else Raise.OPEN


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
            f"a raise to {betting.level:g}. Give the whole bet."
        )
    # One size cannot suit every raise before it. Over a larger one, it is the least legal.
    legal = {max(size, least) for size in given}
    return sorted(size for size in legal if size < betting.effective - ROUNDING)


def _least_open(betting: Betting, sizes: Sizes) -> float:
    heads_up = sizes.given.get(Raise.SMALL_BLIND) if betting.table.seats == 2 else None
    return min(heads_up or sizes.given.get(Raise.OPEN) or (2.0,))
