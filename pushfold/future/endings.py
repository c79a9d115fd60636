"""The ways that a later hand can end, and the chips and bounties after each, at many tables.

At most three seats go all-in. The endings are listed so that those after a seat's all-in are
consecutive, and are followed at once by those after its fold.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pushfold.cards import Floats, Integers
from pushfold.equity.kernels import kernel
from pushfold.future.bands import THREE_WAY, TWO_WAY
from pushfold.spot.pots import FOLDED

_CRUMB = 1e-9  # bb: less is no chips at all


class Posts(NamedTuple):
    """By [table, seat], in order of action."""

    antes: Floats
    blinds: Floats
    all_in_bets: Floats


class Settled(NamedTuple):
    """By [table, ending, seat]."""

    stacks: Floats
    taken: Floats  # the whole bounties of the seats that it puts out


@cache
def endings(seats: int) -> Integers:
    """[ending, seat] places at the showdown."""
    rows = []

    def add(entered: tuple[int, ...]) -> None:
        for later in range(entered[-1] + 1, seats * (len(entered) < 3)):
            add((*entered, later))
        for places in ([[0]], TWO_WAY, THREE_WAY)[len(entered) - 1]:
            rows.append(np.full(seats, FOLDED))
            rows[-1][list(entered)] = places

    for first in range(seats):
        add((first,))
    return np.array(rows)


def post(
    stacks: Floats, small_blinds: Floats, big_blind: float, ante: float, bb_ante: float
) -> Posts:
    """As `Table` does: the ante first, then the blind, and then the big blind's ante."""
    antes, blinds = np.minimum(stacks, ante), np.zeros_like(stacks)
    blinds[:, -2], blinds[:, -1] = small_blinds, big_blind
    bets = stacks - antes
    blinds = np.minimum(blinds, bets)
    bets[:, -1] -= np.minimum(bb_ante, bets[:, -1] - blinds[:, -1])
    return Posts(antes, blinds, bets)


def settle(stacks: Floats, heads: Floats, posts: Posts) -> Settled:
    places = endings(stacks.shape[1])
    settled = Settled(*np.zeros((2, len(stacks), *places.shape)))
    _settle(stacks, heads, posts, places, settled)
    return settled


@kernel
def _settle(
    stacks: Floats, heads: Floats, posts: Posts, places: Integers, settled: Settled
) -> None:
    """`settle_all` for each table. Pots are paid from the main pot up."""
    seats = stacks.shape[1]
    paid, (after, taken) = np.empty(seats), settled
    for table in range(len(stacks)):
        for ending in range(len(places)):
            dead = 0.0
            for seat in range(seats):
                whole, shows = posts.all_in_bets[table, seat], places[ending, seat] != FOLDED
                bet = whole if shows else posts.blinds[table, seat]
                paid[seat], after[table, ending, seat] = bet + posts.antes[table, seat], whole - bet
                dead += stacks[table, seat] - whole - posts.antes[table, seat]
            while True:
                level, best, winners = np.inf, FOLDED, 0
                for seat in range(seats):
                    if places[ending, seat] != FOLDED and paid[seat] > 0:
                        level, best = min(level, paid[seat]), min(best, places[ending, seat])
                if best == FOLDED:
                    break
                pot, bounties, dead = dead, 0.0, 0.0
                for seat in range(seats):
                    wins = places[ending, seat] == best and paid[seat] > 0
                    winners, pot = winners + wins, pot + min(paid[seat], level)
                    last_pot = 0 < paid[seat] < level + _CRUMB
                    if last_pot and not wins and after[table, ending, seat] < _CRUMB:
                        bounties += heads[table, seat]
                for seat in range(seats):
                    if places[ending, seat] == best and paid[seat] > 0:
                        after[table, ending, seat] += pot / winners
                        taken[table, ending, seat] += bounties / winners
                    paid[seat] = paid[seat] - level if paid[seat] >= level + _CRUMB else 0
            for seat in range(seats):  # a blind that nobody matched goes back
                chips = after[table, ending, seat] + paid[seat]
                after[table, ending, seat] = chips if chips >= _CRUMB else 0
