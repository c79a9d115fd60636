"""Bounties. The published figures are from exports of HoldemResources Calculator."""

import numpy as np
import pytest
import slow
from hypothesis import given
from hypothesis import strategies as st

from pushfold import icm_equities
from pushfold.cards import HAND_CHANCE
from pushfold.nash.game import Game
from pushfold.nash.solver import solve
from pushfold.spot.payoffs.bounties import Bounties, knockouts
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import layers, worth_before
from pushfold.spot.payoffs.reading import read_payoffs
from pushfold.spot.payoffs.typed import TypedTournament
from pushfold.spot.pots import FOLDED, settle_all
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table

pytestmark = pytest.mark.filterwarnings("error::pushfold.PushfoldWarning")

TWO_TABLES = {
    "payouts": "370,370,280,212,161,122,92,65,54",
    "field": "238,336; 191,330; 160,404; 134,476; 107,954",
    "bounties": "84,92,66,30",
    "field_bounty": 67,
}


def test_published_equities_at_the_last_table():
    result = icm_equities("280,000; 394,200; 125,000", "370,370,280", bounties="150,195,75")
    shares = [100 * equity / 1440 for equity in result.equities]
    assert shares == pytest.approx([34.38996, 39.14755, 26.46249], abs=1e-5)


def test_published_equities_with_another_table():
    equities = np.array(icm_equities("120k,40k,156k,104k", **TWO_TABLES).equities)
    assert equities.sum() == pytest.approx(874.7, abs=0.05)
    shares = 100 * equities / equities.sum()
    assert shares == pytest.approx([27.67915, 14.53128, 32.40431, 25.38526], abs=1e-5)


THREE_SEATS = "BTN", "SB", "SB:BTN", "BB:BTN", "BB:BTN,SB", "BB:SB"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("chips", "big_blind", "typed", "published"),
    [
        (
            (280_000, 394_200, 125_000),
            24_000,
            TypedTournament("370,370,280", bounties="150,195,75"),
            dict(zip(THREE_SEATS, (32.7, 88.0, 18.3, 34.0, 2.6, 66.8), strict=True)),
        ),
        (
            (484_200, 65_000, 250_000),
            24_000,
            TypedTournament("370,370,280", bounties="255,45,120"),
            dict(zip(THREE_SEATS, (65.4, 86.4, 50.4, 21.1, 41.6, 100), strict=True)),
        ),
        (
            (120_000, 40_000, 156_000, 104_000),
            20_000,
            TypedTournament(**TWO_TABLES),
            {"CO": 34.4, "BTN": 41.1, "SB": 89.0, "BB:SB": 50.5},
        ),
    ],
)
def test_published_widths(chips, big_blind, typed, published):
    stacks = tuple(stack / big_blind for stack in chips)
    game = Game(
        Spot(table := Table(stacks, Blinds(ante=0.15)), read_payoffs(typed, table, big_blind))
    )
    widths = dict(
        zip(game.names, 100 * solve(game).valuation.frequencies @ HAND_CHANCE, strict=True)
    )
    assert {name: widths[name] for name in published} == pytest.approx(published, abs=2.5)


def showdown(stacks, places):
    table = Table(tuple(map(float, stacks)), Blinds())
    ranked = np.array([places])
    return settle_all(table, np.where(ranked == FOLDED, table.posted, table.all_in_bets), ranked)


def bounty_money(stacks, places, heads, cash):
    """What each seat is then worth, less its prize equity."""
    model = Bounties(IcmPayoffs.of([60, 40], len(stacks)), heads, 0.0, cash)
    outcomes = showdown(stacks, places)
    return (model.worth(outcomes) - model.simpler.worth(outcomes))[0]


@pytest.mark.parametrize(
    ("places", "won", "after"),
    [
        ((2, 1, 0), (0, 0, 8 + 16), (0, 0, 50)),  # two knockouts
        ((2, 0, 1), (0, 8, 0), (0, 35, 15)),  # the middle stack takes the short one
        ((0, 2, 1), (0, 0, 16), (15, 0, 35)),  # the side pot's winner takes the bounty
        ((1, 0, 0), (0, 4, 4), (0, 17.5, 32.5)),  # a tie shares it
        ((0, 1, 2), (0, 0, 0), (15, 20, 15)),  # nobody is out
    ],
)
@pytest.mark.parametrize("cash", [0.5, 1.0])
def test_who_gets_a_bounty(places, won, after, cash):
    paid = cash * np.array(won)
    expected = paid + np.array(after) / 50 * (56 - paid.sum())
    assert bounty_money((5, 15, 30), places, (8.0, 16.0, 32.0), cash) == pytest.approx(expected)


@given(st.lists(st.tuples(st.integers(2, 6), st.integers(0, 2)), min_size=2, max_size=9))
def test_no_bounty_money_is_made_or_lost(seats):
    stacks, places = zip(*seats, strict=True)
    heads = tuple(2.0**seat for seat in range(len(seats)))
    assert bounty_money(stacks, places, heads, 0.5).sum() == pytest.approx(sum(heads))


def test_by_default_the_field_has_this_tables_mean_bounty():
    result = icm_equities([10, 30], "60,40", field=[20, 40], bounties=[4, 8])
    assert result.bounty_pool == 24
    assert result.bounty_equities == pytest.approx((2.4, 7.2))
    prizes = slow.icm([10, 30, 20, 40], [60, 40])
    assert result.equities == pytest.approx((prizes[0] + 2.4, prizes[1] + 7.2))


def test_what_a_knockout_is_worth_in_big_blinds():
    """With one prize every chip is worth the same: 2,000 for 1,000 big blinds."""
    stacks = np.array([10.0, 40, 10])
    model = read_payoffs(
        TypedTournament("1000", left=100, average=10, bounties=10), Table(tuple(stacks), Blinds())
    )
    found = {(k.winner, k.loser): (k.cash, k.big_blinds) for k in knockouts(model, stacks)}
    assert set(found) == {(0, 2), (2, 0), (1, 0), (1, 2)}
    assert found[1, 0] == pytest.approx((5, 2.5 * 0.95))
    assert worth_before(model, stacks) == pytest.approx(2 * stacks)
    assert knockouts(model.simpler, stacks) == ()
    assert list(layers(model)) == ["chips", "prizes", "bounties"]


def test_a_big_blind_ante_can_change_who_covers():
    table = Table((20, 9.5, 10), Blinds(bb_ante=1))
    model = read_payoffs(TypedTournament("65,35", bounties=10), table)
    found = knockouts(model, np.array(table.stacks), table.all_in_bets)
    assert {(k.winner, k.loser) for k in found} == {(0, 1), (0, 2), (1, 2)}
