"""How a hand's chips are shared out: the main pot, side pots and ties."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from pushfold.cards import Floats, Integers
from pushfold.spot.table import Table

FOLDED = 99  # the place of a seat that is not at the showdown


@dataclass(frozen=True)
class Outcomes:
    """Many ways that one hand can end."""

    before: Floats  # [seat] stacks
    after: Floats  # [outcome, seat] stacks: exactly 0 for a seat that is out
    knockouts: Floats  # [outcome, winner, loser] the winner's share in putting the loser out

    @classmethod
    def of_stacks(cls, before: Floats, after: Floats) -> "Outcomes":
        """Outcomes in which no seat is credited with a knockout."""
        return cls(before, after, np.zeros((*after.shape, len(before))))


def settle_all(table: Table, bets: Floats, places: Integers, saw_flop: bool = False) -> Outcomes:
    """From each [outcome, seat] bet, blind included, and place at the showdown, 0 being best.

    A knockout goes to the winners of the pot that holds the loser's last chips. A showdown pays
    the rake, as does any pot that `saw_flop`. Side pots pay it in proportion.
    """
    showing, paid = places != FOLDED, bets + table.antes
    after = table.stacks - paid
    after[:, table.big_blind] -= table.bb_ante
    # Exactly nothing, whatever rounding left: the payoffs ask who is out.
    after[showing & (bets >= table.all_in_bets)] = 0.0
    last_pot_winners = np.zeros((*after.shape, table.seats))
    floor, dead = np.zeros((len(bets), 1)), table.bb_ante
    if table.blinds.rake:
        matched = matched_bets(paid)
        whole = matched.sum(axis=1, keepdims=True) + dead
        is_raked = saw_flop | (showing.sum(axis=1, keepdims=True) > 1)
        rate = is_raked * table.blinds.rake_of(whole) / whole
    for level in np.sort(paid * showing, axis=1).T[-showing.sum(axis=1).max(initial=1) :, :, None]:
        pot = (paid - floor).clip(0, level - floor).sum(axis=1, keepdims=True)
        if table.blinds.rake:
            pot -= rate * ((matched - floor).clip(0, level - floor).sum(1, keepdims=True) + dead)
        pot, dead = pot + dead, 0.0  # it goes to the best hand, as the main pot does
        eligible = np.where(paid >= level, places, FOLDED)
        winners = eligible == eligible.min(axis=1, keepdims=True)
        shares = winners / winners.sum(axis=1, keepdims=True)
        after += pot * shares
        outcome, seat = np.nonzero(showing & (paid == level))
        last_pot_winners[outcome, :, seat] = shares[outcome]
        floor = level
    return Outcomes(np.array(table.stacks), after, last_pot_winners * (after == 0)[:, None])


def matched_bets(bets: Floats) -> Floats:
    """[outcome, seat] without the part of the largest that nobody called."""
    return np.asarray(np.minimum(bets, np.sort(bets)[:, -2:-1]))


def snapped(table: Table, bets: Floats) -> Floats:
    """Bets that are a whole stack but for rounding, made exact: no crumb may keep a seat alive."""
    for most in table.all_in_bets:
        bets = np.where(abs(bets - most) < 1e-9, most, bets)
    return bets


def settle(table: Table, places: Mapping[int, int]) -> list[float]:
    """The stacks after one hand in which the seats in `places` are all-in and the rest fold."""
    ranked = np.array([[places.get(seat, FOLDED) for seat in range(table.seats)]])
    bets = np.where(ranked == FOLDED, table.posted, table.all_in_bets)
    return list(settle_all(table, bets, ranked).after[0].tolist())
