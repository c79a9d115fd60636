"""The chart to learn by heart."""

from itertools import combinations_with_replacement

import numpy as np
import pytest
from linear_programme import Matrix
from scipy.optimize import linprog

from pushfold.cards import HANDS
from pushfold.nash.game import Game
from pushfold.nash.response import model_near
from pushfold.nash.solver import solve
from pushfold.nash.valuation import best_response_gains
from pushfold.spot.table import Blinds
from pushfold.study.sets.chart_to_learn import best_chart
from pushfold.study.sets.setting import Setting
from pushfold.study.sets.solving import solve_series

RANKS = "23456789TJQKA"
LINES = [[HANDS.index(rank * 2) for rank in RANKS]] + [
    [HANDS.index(high + low + suit) for low in RANKS[:n]]
    for n, high in enumerate(RANKS[1:], 1)
    for suit in "so"
]


@pytest.mark.parametrize("seed", range(4))
def test_no_chart_that_keeps_the_rules_wins_more(seed):
    depths = np.array([1, 1.5, 2, 3.5])
    winnings = np.random.default_rng(seed).normal(size=(4, 169))
    ceiling = best_chart(depths, winnings[:, ::-1]) if seed % 2 else np.full(169, np.inf)
    chart = best_chart(depths, winnings, ceiling)
    for line in LINES:
        # Every rising choice of numbers along the line.
        allowed = np.array(list(combinations_with_replacement(range(5), len(line))))
        allowed = allowed[(allowed <= ceiling[line]).all(axis=1)]
        won = ((depths[:, None] <= allowed[:, None]) * winnings[:, line]).sum(axis=(1, 2))
        [ours] = np.flatnonzero((allowed == chart[line]).all(axis=1))
        assert won[ours] == pytest.approx(won.max())


@pytest.mark.slow
@pytest.mark.parametrize(
    "blinds", [Blinds(), Blinds(ante=0.1), Blinds(ante=0.125), Blinds(bb_ante=1)], ids=str
)
def test_heads_up_it_is_exploitable_by_at_most_three_thousandths(blinds):
    series = solve_series(
        Setting(2, tuple(np.arange(2.5, 15.1, 0.5).tolist()), blinds, simple=True)
    )
    simple = series.simple
    assert all((np.diff(simple.max_bb[:, line]) >= 0).all() for line in LINES)
    for depth, stack in enumerate(series.depths[1:], 1):
        matrix = Matrix([stack, stack], blinds.ante, blinds.bb_ante)
        value, (push, call) = matrix.value(), (stack <= simple.max_bb) * 1.0
        worst = max(value - matrix.worst_for_pusher(push), matrix.best_for_pusher(call) - value)
        assert worst <= 0.003
        assert simple.to_best_response[depth] == pytest.approx(worst, abs=2e-6)
        gains = matrix.push_gain + matrix.call_effect @ series.frequencies[depth, 1]
        lost = value - matrix.fold - push @ gains
        assert simple.to_equilibrium[depth, 0] == pytest.approx(lost, abs=2e-6)


@pytest.mark.slow
def test_it_covers_pushes_and_calls_but_not_overcalls():
    series = solve_series(Setting(3, (4.0, 8.0, 12.0), Blinds(), simple=True))
    simple = series.simple
    left_out = [
        d.name for d, kept in zip(series.decisions, simple.charted, strict=True) if not kept
    ]
    assert left_out == ["BB:BTN,SB"]
    assert set(simple.max_bb[simple.charted].ravel()) <= set(range(13))
    assert (simple.max_bb[simple.charted, HANDS.index("AA")] == 12).all()
    assert 0 < simple.to_best_response.max() < 0.003


def charts_by_name(series):
    return {d.name: chart for d, chart in zip(series.decisions, series.simple.max_bb, strict=True)}


@pytest.mark.slow
@pytest.mark.parametrize("others", [None, 25.0])
def test_up_to_the_button_a_later_seat_is_never_tighter(others):
    setting = Setting(5, (6.0, 12.0, 18.0), Blinds(), others=others, simple=True)
    charts = charts_by_name(solve_series(setting))
    for names in ("HJ CO BTN", "BB:HJ BB:CO BB:BTN", "CO:HJ BTN:HJ"):
        assert (np.diff([charts[name] for name in names.split()], axis=0) >= 0).all(), names
    assert (charts["BTN"] > charts["HJ"]).sum() > 20


@pytest.mark.slow
def test_a_seat_with_the_same_players_behind_reads_alike_at_any_table():
    five, four, two = (
        charts_by_name(solve_series(Setting(seats, depths, Blinds(bb_ante=1), simple=True)))
        for seats, depths in ((5, (6.0, 12.0)), (4, (6.0, 11.5, 12.0)), (2, (2.0, 12.0)))
    )
    for name in ("CO", "BTN", "SB:CO", "BB:BTN"):
        assert (five[name] == four[name]).all(), name
    assert all((five[name] == two[name]).all() for name in ("SB", "BB:SB"))


@pytest.mark.slow
def test_a_full_tables_cost_is_what_the_solver_would_say():
    series = solve_series(Setting(4, (6.5, 7.0), Blinds(), simple=True))
    solution = solve(Game(series.spot(1)))  # the deepest starts cold, as this does
    played = solution.valuation.frequencies.copy()
    for column in np.flatnonzero(series.simple.charted):
        row = solution.valuation.game.decisions.index(series.decisions[column])
        played[row] = series.simple.max_bb[column] >= 7
    before, after = (
        valued.expected + best_response_gains(valued, solution.free)
        for valued in (solution.valuation, model_near(solution.valuation).value(played))
    )
    assert (after - before).max() > 1e-4
    assert series.simple.to_best_response[1] == pytest.approx((after - before).max(), abs=1e-5)


def test_no_one_calling_range_serves_every_stack_that_rounds_to_a_number():
    """The least that the worse of two stacks can lose, by linear programme over mixed ranges."""
    rows, limits = [], []
    for n, stack in enumerate((3.3, 4.2)):
        # The unknowns: the calls, what each push gains at each stack, and the loss.
        matrix, own = Matrix([stack, stack]), slice(169 * (n + 1), 169 * (n + 2))
        block = np.zeros((170, 3 * 169 + 1))
        block[:169, :169], block[:169, own] = matrix.call_effect, -np.eye(169)
        block[169, own], block[169, -1] = 1, -1
        rows.append(block)
        limits += [*-matrix.push_gain, matrix.value() - matrix.fold]
    bounds = [(0, 1)] * 169 + [(0, None)] * 339
    least = linprog(np.eye(508)[-1], 1e3 * np.vstack(rows), 1e3 * np.array(limits), bounds=bounds)
    assert least.fun > 0.005
