"""A solved series holds what solving each of its tables alone gives."""

import numpy as np
import pytest
from linear_programme import Matrix

import pushfold
from pushfold.cards import HAND_CHANCE, HANDS
from pushfold.nash.game import Game
from pushfold.nash.solver import solve
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table
from pushfold.study.sets.games import games_of
from pushfold.study.sets.loading import load_set
from pushfold.study.sets.setting import Setting
from pushfold.study.sets.solving import solve_series, solve_set
from pushfold.study.sets.thresholds import printable


@pytest.fixture
def solved(tmp_path):
    def solve_text(text):
        (tmp_path / "set.toml").write_text(f"format_version = 1\n{text}")
        return solve_set(load_set(str(tmp_path / "set.toml")))

    return solve_text


@pytest.mark.slow
def test_each_chart_comes_from_the_table_where_its_seat_is_short(solved):
    own, pusher = solved(
        "[[nash]]\nplayers = 3\nstacks = [4, 8]\nothers = 15\nswept = ['own', 'pusher']"
    ).series
    for series, name, stacks in [
        (own, "BTN", (4, 15, 15)),
        (own, "BB:SB", (15, 15, 4)),
        (pusher, "BB:SB", (15, 4, 15)),
        (pusher, "BB:BTN,SB", (4, 15, 15)),
    ]:
        column = [decision.name for decision in series.decisions].index(name)
        assert series.spot(0, column).table.stacks == stacks
        alone = solve(Game(Spot(Table(stacks, Blinds())))).valuation
        row = alone.game.names.index(name)
        assert series.gains[0, column] == pytest.approx(alone.gains[row], abs=0.01)
        assert series.reach[0, column] == pytest.approx(alone.hand_reach[row].sum(), abs=0.002)


def test_a_spot_has_its_value_and_its_money_in_big_blinds(solved):
    results = solved("[[nash]]\nspots = [[12, 7]]\npayouts = [65, 35]\ncompare_chips = true")
    prizes, chips = results.spots
    assert results.in_chips(prizes) is chips
    assert [v.name for v in games_of(results)[0].variants] == ["ICM 65/35", "chips"]
    assert chips.evs[0, 0] == pytest.approx(Matrix([12, 7]).value(), abs=1e-6)
    # Heads-up, 19 big blinds share the 30% of the pool that is still at stake.
    assert prizes.big_blind_worth == pytest.approx(30 / 19)
    assert prizes.gains_in_big_blinds == pytest.approx(chips.gains, abs=0.01)


def test_adjusting_wins_and_risks_what_the_matrix_says(solved):
    results = solved("[[nash]]\nstacks = [6, 10]\nlock = 'BB:SB=22+,A2+'")
    pool, equilibrium = results.series
    matrix = Matrix([10, 10])
    (push, call), (usual_push, usual_call) = pool.frequencies[1], equilibrium.frequencies[1]
    assert pool.locked.tolist() == [False, True]
    assert call @ HAND_CHANCE == pytest.approx(270 / 1326)
    for figure, against in [(pool.adjusting_wins, call), (-pool.adjusting_risks, usual_call)]:
        change = (push - usual_push) @ (matrix.push_gain + matrix.call_effect @ against)
        assert figure[1, 0] == pytest.approx(change, abs=1e-7)
    assert [v.name for v in games_of(results)[0].variants] == ["BB:SB at 20%", "equilibrium"]


def test_an_opening_gives_what_one_question_does(solved):
    [series] = solved("[[nash]]\nplayers = 3\nstacks = [12, 15]\nopen = 'BTN=40%'").series
    answer = pushfold.solve_nash([15, 15, 15], open="BTN=40%", ranking="sklansky-chubukov")
    assert [d.name for d in series.decisions] == [d.name for d in answer.decisions]
    assert series.decisions[0].title == "SB over BTN's raise"
    assert series.evs[1] == pytest.approx([seat.ev for seat in answer.seats], abs=1e-3)


def test_break_even_charts_from_each_seat(solved):
    tables = solved("[breakeven]\nplayers = 4\ntop = 15\novercall = 'JJ+'").tables
    assert [table.seat for table in tables] == [0, 1, 2]
    answer = pushfold.break_even("15%", players=4, seat="BTN", overcall="JJ+", hand="K9o")
    assert tables[1].stacks[HANDS.index("K9o")] == pytest.approx(answer.hands["K9o"].break_even_bb)


def test_a_seat_that_posting_puts_all_in_has_no_decision():
    series = solve_series(Setting(2, (1.0, 5.0), Blinds()))
    assert series.decided.tolist() == [[True, False], [True, True]]
    assert series.frequencies[0, 1].all()


def test_a_cheap_gap_is_hidden_only_if_it_is_narrow():
    depths = np.arange(1.0, 13)
    frequencies = np.ones((12, 2))
    frequencies[4:6, 0] = frequencies[4:8, 1] = 0
    printed = printable(depths, frequencies, (frequencies - 0.5) / 1000)
    assert printed[:, 0].all()
    assert (printed[:, 1] == frequencies[:, 1]).all()


def test_gains_keep_their_digits_where_a_big_blind_is_worth_little():
    series = solve_series(Setting(4, (100.0,), Blinds(), IcmPayoffs((34.0, 33.0, 33.0, 0.0))))
    solved = solve(Game(series.spot())).valuation
    apart = series.gains[0, 0] - solved.gains[0] / solved.game.point
    assert series.big_blind_worth[0, 0] < 0.2
    assert abs(apart / series.big_blind_worth[0, 0]).max() < 0.01
