import numpy as np
import pytest

import pushfold
from pushfold.future.endings import endings, post, settle
from pushfold.future.later_hands import LaterHands, Tables
from pushfold.future.payoffs import Future
from pushfold.future.schedule import Button
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.pots import FOLDED, Outcomes, settle_all
from pushfold.spot.table import Blinds, Table


def adds(stacks, payoffs, hands=1, blinds=None, **rise):
    """To a table as a hand has left it."""
    row = np.array([stacks], float)
    heads = np.array([getattr(payoffs, "heads", (0,) * len(stacks))], float)
    later = LaterHands(Future(payoffs, hands, blinds or Blinds(), **rise), row[0], 1e-4)
    return later.add(Tables(row, heads, np.ones(1)), 1, hands)[0]


def nash_adds(stacks, payouts, **options):
    seats = pushfold.solve_nash(stacks, payouts=payouts, **options).seats
    return np.array([seat.ev - seat.equity_before for seat in seats])


@pytest.mark.parametrize("seed", range(12))
def test_a_later_hand_is_settled_as_the_present_one_is(seed):
    random = np.random.default_rng(seed)
    stacks = random.choice([0.05, 0.4, 1.1, 1.6, 4, 4, 9.5], 2 + seed % 5)
    heads, places = random.uniform(1, 9, len(stacks)), endings(len(stacks))
    table = Table(tuple(stacks), Blinds(0.5, 0.1 * (seed % 2), seed % 3 == 0))
    posts = post(stacks[None], np.array([0.5]), 1, table.blinds.ante, table.blinds.bb_ante)
    after, taken = (each[0] for each in settle(stacks[None], heads[None], posts))
    assert after.sum(axis=1) == pytest.approx(stacks.sum())
    bets = np.where(places == FOLDED, table.posted, table.all_in_bets)
    # Nobody folds with no chips left, or with the largest bet.
    real = ~((places == FOLDED) & (bets >= np.array(table.all_in_bets) - 1e-12)).any(axis=1)
    paid = bets + table.antes
    real &= (paid * (places != FOLDED)).max(axis=1) >= paid.max(axis=1)
    known = settle_all(table, bets[real], places[real])
    assert real.any()
    assert after[real] == pytest.approx(known.after)
    assert taken[real] == pytest.approx(known.knockouts @ heads)


@pytest.mark.parametrize(
    ("left", "order", "options"),
    [
        ((12, 5, 8), (1, 2, 0), {}),
        ((0, 12, 5, 8), (2, 3, 1), {}),  # the next big blind is out, so the one after it posts
        ((12, 5, 0, 8), (3, 0, 1), {}),  # the button passes the small blind's empty seat
        ((12, 5, 8, 0), (2, 0, 1), {}),
        ((12, 5, 0, 8), (1, 3, 0), {"button": Button.DEAD}),
        ((12, 5, 8, 0), (1, 2, 0), {"button": Button.DEAD}),
        ((12, 5, 0), (1, 0), {}),  # heads-up there is always a small blind
        ((0, 5, 12), (2, 1), {}),
    ],
)
def test_who_posts_in_the_next_hand(left, order, options):
    prizes = (50, 30, 20, 0)[: len(left)]
    found, is_dead = adds(left, IcmPayoffs(prizes), **options), bool(options) and not left[-1]
    known = nash_adds([left[seat] for seat in order], prizes[: len(order)], no_small_blind=is_dead)
    assert abs(known).max() > 0.05
    assert found[list(order)] == pytest.approx(known, abs=0.03)
    assert np.count_nonzero(found) == len(order)


def test_bounties_are_played_for():
    payoffs = Bounties(IcmPayoffs((50, 30, 20)), (5, 60, 5), 0, 0.5)
    known = nash_adds([4, 9, 14], "$50,$30,$20", bounties=[60, 5, 5])
    assert adds((14, 4, 9), payoffs)[[1, 2, 0]] == pytest.approx(known, abs=0.15)
    assert abs(known - nash_adds([4, 9, 14], [50, 30, 20])).max() > 0.5


def test_blinds_rise_from_the_hand_that_is_named():
    icm, blinds = IcmPayoffs((50, 30, 20)), Blinds(ante=0.1)
    doubled = adds((12, 6, 8), icm, 2, blinds, rise=2.0)
    assert doubled == pytest.approx(adds((6, 3, 4), icm, 2, blinds), abs=0.01)
    late = adds((12, 6, 8), icm, 2, blinds, rise=2.0, rises_at=2)
    for other in (doubled, adds((12, 6, 8), icm, 2, blinds)):
        assert abs(late - other).max() > 0.3


@pytest.mark.parametrize("seed", range(8))
def test_prizes_and_bounties_are_conserved(seed):
    random, seats = np.random.default_rng(seed), 2 + seed % 5
    stacks = np.exp(random.uniform(-1.5, 3.5, seats))
    icm = IcmPayoffs.of((50, 30, 20)[:seats], seats)
    payoffs = Bounties(icm, tuple(random.uniform(1, 20, seats)), 0, 0.5) if seed % 2 else icm
    table, places = Table(tuple(stacks), Blinds(bb_ante=1)), endings(seats)
    outcomes = settle_all(
        table, np.where(places == FOLDED, table.posted, table.all_in_bets), places
    )
    ahead, plain = Future(payoffs, 2, table.blinds).worth(outcomes), payoffs.worth(outcomes)
    assert abs(ahead - plain).max() > 0.01
    real = np.isclose(outcomes.after.sum(axis=1), stacks.sum())  # else the largest bet folded
    assert (ahead - plain)[real].sum(axis=1) == pytest.approx(0, abs=1e-7)
    assert ahead[outcomes.after == 0] == pytest.approx(plain[outcomes.after == 0])


def test_an_ending_between_the_main_ones_is_near_its_own_solve():
    icm, before, after = IcmPayoffs((50, 30, 20)), np.array([15.0, 9, 12]), (18, 8.5, 9.5)
    outcomes = Outcomes.of_stacks(before, np.array([after]))
    found = (Future(icm, 3, Blinds()).worth(outcomes) - icm.worth(outcomes))[0]
    assert found == pytest.approx(adds(after, icm, 3), abs=0.1)  # a big blind is worth 1


def test_no_seat_is_worth_more_than_first_place_or_less_than_last():
    """Stacks of half blinds make the exact ties in which a chance can round to under 0."""
    stacks = np.array([(a, b, 45 - a - b) for a in range(1, 44) for b in range(1, 45 - a)]) / 2
    icm = IcmPayoffs((50, 30, 20))
    later = LaterHands(Future(icm, 3, Blinds()), stacks[0], 1e-3)
    worth = later.add(Tables(stacks, 0 * stacks, np.ones(len(stacks))), 1, 3)
    worth += [icm.equities(row) for row in stacks]
    assert 20 < worth.min() < worth.max() < 50
