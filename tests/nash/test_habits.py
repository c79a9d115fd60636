import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pushfold import InputError
from pushfold.cards import HAND_CHANCE
from pushfold.nash.game import Game
from pushfold.nash.habits import read_habits, scaled
from pushfold.nash.response import respond, value
from pushfold.nash.solver import solve
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table


def game_of(*stacks):
    return Game(Spot(Table(stacks, Blinds())))


def locked(locks):
    habits = read_habits(game_of(10, 10, 10, 10), locks)
    return {decision.name: hands.text for decision, hands in habits.locks.items()}


@pytest.mark.parametrize(
    ("name", "covered"),
    [
        ("BB:any", "BB:CO BB:BTN BB:SB"),
        ("any:BTN", "SB:BTN BB:BTN"),
        ("ANY: any", "BTN:CO SB:CO SB:BTN BB:CO BB:BTN BB:SB"),
        ("any", "CO BTN SB"),
        ("BB:any,SB", "BB:CO,SB BB:BTN,SB"),
    ],
)
def test_any_stands_for_every_seat(name, covered):
    assert locked({name: "AA"}) == dict.fromkeys(covered.split(), "AA")


@pytest.mark.parametrize("order", [1, -1])
def test_the_lock_that_names_more_seats_wins(order):
    found = locked(["any:any=AA", "BB:any=KK", "BB:SB=QQ"][::order])
    assert [found[name] for name in ("SB:CO", "BB:CO", "BB:SB")] == ["AA", "KK", "QQ"]


def test_two_locks_of_equal_standing_are_refused_until_one_settles_it():
    locks = ["BB:any=AA", "any:CO=KK"]
    with pytest.raises(InputError, match="BB:CO is locked twice"):
        locked(locks)
    assert locked([*locks, "BB:CO=QQ"])["BB:CO"] == "QQ"


@pytest.mark.parametrize("locks", ["BB:SB=AA", ["BB:SB=AA"], [("BB:SB", "AA")], {"bb:sb": "AA"}])
def test_locks_in_any_form(locks):
    assert locked(locks) == {"BB:SB": "AA"}


@pytest.mark.parametrize(
    "locks", ["", "BB:SB", 5, b"BB:SB=AA", [None], {1: "AA"}, {"BB:SB": 10}, {"CO:any": "AA"}]
)
def test_what_is_no_lock(locks):
    with pytest.raises(InputError, match="lock"):
        locked(locks)


@given(st.integers(0, 2**32), st.floats(0, 10))
def test_a_scaled_range_has_its_width_and_keeps_the_best_gains(seed, scale):
    random = np.random.default_rng(seed)
    gains, held = random.normal(-0.5, 1, 169), random.choice([0, 0.5, 1], 169)
    before, shares = (gains > 0).astype(float), held * HAND_CHANCE
    after = scaled(before, gains, shares, scale)
    assert shares @ after == pytest.approx(min(scale * shares @ before, shares.sum()), abs=1e-8)
    best_first = after[held > 0][np.argsort(-gains[held > 0])]
    assert (np.diff(best_first) <= 0).all()
    assert ((best_first > 0) & (best_first < 1)).sum() <= 1


def test_a_scale_of_one_changes_nothing():
    game = game_of(10, 10)
    response = respond(solve(game), read_habits(game, call_scale=1))
    before = response.adjustment.equilibrium
    assert response.frequencies[1] == pytest.approx(before.frequencies[1], abs=1e-9)
    assert response.adjustment.wins == pytest.approx(0, abs=1e-6)


@pytest.mark.slow
def test_wins_and_risks_are_what_playing_the_ranges_out_gives():
    game = game_of(12, 7, 9)
    new = respond(solve(game), read_habits(game, "SB:BTN=5%", call_scale=0.7))
    old, response = new.adjustment.equilibrium, new.adjustment
    for number in np.flatnonzero(~new.locked):
        seat, own = game.seat_of[number], np.arange(len(game.decisions))[:, None] == number
        unadjusted = value(game, np.where(own, old.frequencies, new.frequencies))
        exposed = value(game, np.where(own, new.frequencies, old.frequencies))
        wins, risks = new.evs - unadjusted.expected, old.evs - exposed.expected
        assert response.wins[number] == pytest.approx(wins[seat], abs=1e-5)
        assert response.risks[number] == pytest.approx(risks[seat], abs=1e-5)
    assert min(response.wins[0], response.risks[0]) > 0.01
