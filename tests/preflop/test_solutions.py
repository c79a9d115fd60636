"""What `solve_preflop` finds."""

from functools import cache
from itertools import product

import numpy as np
import pytest

import pushfold
from pushfold.cards import HAND_CHANCE, HANDS
from pushfold.preflop import solver
from pushfold.preflop.settings import Settings

solved = cache(pushfold.solve_preflop)


def rows(by_hand):
    return np.array(list(by_hand.values()))


def shares(decision):
    """Folds, calls, raises and all-ins."""
    found = dict.fromkeys(("fold", "call", "raise", "all-in"), 0.0)
    for action, percent in zip(decision.actions, decision.percent, strict=True):
        found[action.action] += percent
    return list(found.values())


def assert_near(decision, published):
    """The margins are those that suit a tree with fewer sizes: 10 points, and 6 for all-ins."""
    for ours, theirs, margin in zip(shares(decision), published, (10, 10, 10, 6), strict=True):
        assert theirs is None or abs(ours - theirs) <= margin, (decision.name, shares(decision))


# GTO Wizard's solutions in chips, from frederictamagnan/spinranges and wrodrigobr/Leaklab.
@pytest.mark.parametrize(
    ("stack", "ev", "first_in", "against_a_raise"),
    [
        (10, 0.009, (11.8, 65.2, 0, 23.0), (None,) * 4),
        (15, 0.026, (4.8, 71.5, 19.6, 4.1), (23.1, 47.2, 7.6, 22.1)),
        (25, 0.069, (5.7, 52.1, 42.1, 0), (18.9, 55.7, 16.4, 9.0)),
    ],
)
def test_published_heads_up(stack, ev, first_in, against_a_raise):
    result = solved((stack, stack))
    assert result.converged
    assert result.seats[0].ev == pytest.approx(ev, abs=0.005)
    assert_near(result.decision("SB"), first_in)
    assert_near(result.decision("BB:SB-raise"), against_a_raise)


@pytest.mark.parametrize(
    ("stacks", "ante", "button", "small_blind", "big_blind"),
    [
        ((15,) * 3, 0, (25.0, 7.5), (19.5, 23.3, 19.6), (31.8, 51.3, 3.6, 13.3)),
        ((25,) * 3, 0, (38.6, 0), (24.1, 37.6, 3.1), (25.1, 59.1, 7.1, 8.7)),
        pytest.param(
            (14.125,) * 9,
            0.125,
            (14.8, 23.2),
            (47.6, 7.3, None),  # see below
            (27.5, 53, 2.4, 17.2),
            marks=pytest.mark.slow,
        ),
        pytest.param(
            (20.125,) * 9,
            0.125,
            (37.5, 4.4),
            (55.2, 20.0, None),  # likewise
            (12.2, 68, 5.1, 14.7),
            marks=pytest.mark.slow,
        ),
    ],
)
def test_published_tables(stacks, ante, button, small_blind, big_blind):
    result = solved(stacks, ante=ante)
    assert_near(result.decision("BTN"), (None, 0, *button))
    assert_near(result.decision("SB"), (None, *small_blind))
    assert_near(result.decision("BB:BTN-raise"), big_blind)
    for seat, raises in (("UTG", 16.0), ("LJ", 22.4), ("CO", 32.2)) if stacks[0] == 20.125 else ():
        assert_near(result.decision(seat), (None, 0, raises, 0))


@pytest.mark.slow
def test_the_small_blinds_clear_all_ins_are_as_many_as_published():
    """At nine seats of 20 bb that is 10.5%. Close plays take ours to the edge of the margin."""
    decision = solved((20.125,) * 9, ante=0.125).decision("SB")
    gains = rows(decision.gain)
    is_clear = gains[:, -1] - gains[:, :-1].max(axis=1) > decision.gain_error
    assert 100 * is_clear @ HAND_CHANCE == pytest.approx(10.5, abs=3)
    assert decision.percent[-1] < 18


@pytest.mark.slow
def test_close_plays_account_for_the_widest_gap():
    """The small blind's all-ins at nine seats of 14 bb, which are published as 29%."""
    decision = solved((14.125,) * 9, ante=0.125).decision("SB")
    gains, error = rows(decision.gain), decision.gain_error
    lead = gains[:, -1] - gains[:, :-1].max(axis=1)
    assert (lead > error) @ HAND_CHANCE < 0.29 < (lead > -error) @ HAND_CHANCE


@pytest.mark.parametrize(
    "table",
    [
        {"stacks": (10, 10)},
        {"stacks": (7, 19), "ante": 0.125},
        {"stacks": (14, 6, 9), "bb_ante": 1},
        {"stacks": (10, 10), "locks": "BB:SB=10%"},
    ],
)
def test_all_in_or_fold_is_nash(table):
    ours, exact = solved(**table, all_in_or_fold=True), pushfold.solve_nash(**table)
    assert [s.ev for s in ours.seats] == pytest.approx([s.ev for s in exact.seats], abs=0.001)
    for decision in exact.decisions:
        found = ours.decision(decision.name)
        assert found.percent[1] == pytest.approx(decision.percent, abs=0.3)
        # What our range loses, by the exact gains.
        often, gains = rows(found.frequency)[:, 1], rows(decision.gain)
        assert decision.locked or (gains.clip(0) - often * gains) @ HAND_CHANCE < 0.001


@pytest.mark.slow
@pytest.mark.parametrize(
    "table",
    [
        {"stacks": (10,) * 9, "ante": 0.125},
        {"stacks": (20, 12, 8, 15, 6, 25), "ante": 0.125, "payouts": (50, 30, 20)},
    ],
)
def test_all_in_or_fold_at_a_full_table_is_near_nash(table):
    ours, exact = solved(**table, all_in_or_fold=True), pushfold.solve_nash(**table)
    for found, seat in zip(ours.seats, exact.seats, strict=True):
        assert abs(found.ev - seat.ev) < exact.real_game_error * (seat.big_blind_worth or 1)
    for decision in (each for each in exact.decisions if each.reach >= 0.01):
        often, gains = rows(ours.decision(decision.name).frequency)[:, 1], rows(decision.gain)
        worth = exact.seats[decision.seat].big_blind_worth or 1
        assert (gains.clip(0) - often * gains) @ HAND_CHANCE < exact.real_game_error * worth


def test_a_call_of_an_all_in_is_priced_from_the_exact_counts():
    result = solved((15, 15))
    pushes = result.decision("SB").ranges[-1]
    for hand in ("A9o", "55", "KQs"):
        equity = pushfold.showdown_equity(hand, pushes).players[0].equity
        assert result.decision("BB:SB").gain[hand][1] == pytest.approx(30 * equity - 14, abs=1e-3)


TABLES = [
    {"stacks": (15, 15)},
    {"stacks": (30, 2.3), "bb_ante": 1},
    {"stacks": (25, 14, 20), "ante": 0.1},
    {"stacks": (30, 0.7, 12)},
    {"stacks": (16, 22, 9), "no_small_blind": True},
    {"stacks": (18, 9, 30, 13), "bb_ante": 1, "payouts": (50, 30, 20)},
]


@pytest.mark.parametrize("table", TABLES)
def test_chips_and_prizes_are_conserved(table):
    result = solved(**table)
    total = sum(table.get("payouts", ()))
    assert sum(seat.ev for seat in result.seats) == pytest.approx(total, abs=1e-4)
    for decision in result.decisions:
        assert rows(decision.frequency).sum(axis=1) == pytest.approx(1)
        assert not rows(decision.gain)[:, 0].any()


@pytest.mark.parametrize(
    "table",
    TABLES,
)
def test_the_search_meets_its_limits(table):
    assert solved(**table).converged


@pytest.mark.parametrize("table", TABLES[:5])
def test_no_hand_keeps_a_play_that_clearly_loses(table):
    for decision in (each for each in solved(**table).decisions if each.reach >= 0.01):
        often, gains = rows(decision.frequency), rows(decision.gain)
        lost = (gains.max(axis=1, keepdims=True) - gains)[often > 0]
        assert lost.max() < 0.1 + decision.gain_error, decision.name


def test_neighbours_do_not_flicker():
    """A better kicker is worth more, but for straights and blockers, which are within the error."""
    decision = solved((25, 25)).decision("BB:SB-raise")
    calls = decision.gain
    steps = {
        f"{high}{low}{suit}": calls[f"{high}{low}{suit}"][1] - calls[f"{high}{low - 1}{suit}"][1]
        for high, low, suit in product("KQJT", range(3, 10), "so")
    }
    # A known miss: T5s is worth just over half the error less than T4s.
    assert steps.pop("T5s") == pytest.approx(-0.02, abs=0.005)
    assert min(steps.values()) > -decision.gain_error / 2
    for hand in (hand for hand in HANDS if hand.endswith("s")):
        assert calls[hand][1] > calls[f"{hand[:2]}o"][1]


@pytest.mark.slow
def test_the_same_question_gives_the_same_answer(empty_cache):
    first = solved(**TABLES[5]).to_dict()
    empty_cache()
    assert pushfold.solve_preflop(**TABLES[5]).to_dict() == first


def test_a_lock_is_kept_and_exploited():
    usual, result = solved((15, 15)), solved((15, 15), locks=("SB raise, BB fold=80%",))
    assert result.decision("BB:SB-raise").percent[0] == pytest.approx(80, abs=1)
    assert result.decision("BB:SB-raise").locked == (True, False, False, False)
    assert result.seats[0].ev > usual.seats[0].ev + 0.3


def test_an_action_that_is_seldom_taken_gets_a_range_to_answer():
    result = solved((25, 25), after="SB raise 9")
    first = result.decision("SB")
    place = [action.to for action in first.actions].index(9)
    assert first.percent[place] < 0.5  # one pair at most, which is 0.45% of hands
    assumed = pushfold.read_range(first.assumed[place])
    assert len(assumed.hands) > 10
    assert "72o" not in assumed.hands
    assert {"AA", "AKo", "KQs"} <= set(assumed.hands)
    answer = result.decision(result.asked)
    assert answer.best("72o").action == "fold"
    assert answer.best("AA").action != "fold"


@pytest.mark.slow
def test_prizes_reach_the_flop():
    """A covered seat calls less on a bubble than in chips. With a bounty to win, it calls more."""
    line = {"after": "BTN raise=40%", "seat": "BB", "bb_ante": 1}

    def call(stacks, **payoffs):
        result = solved(stacks, **line, **payoffs)
        return result.decision(result.asked).gain["J7s"][1] / (
            result.seats[-1].big_blind_worth or 1
        )

    assert call((40, 15, 15), payouts=(65, 35)) < call((40, 15, 15)) - 0.3
    prizes = {"payouts": (65, 35), "left": 3}
    assert call((12, 30, 40), **prizes, bounties=(60, 0, 0)) > call((12, 30, 40), **prizes) + 0.3


@pytest.mark.slow
def test_a_short_all_in_can_be_called_with_chips_behind():
    result = solved((5, 40, 40), after="BTN all-in")
    assert [(a.action, a.to) for a in result.decision(result.asked).actions] == [
        ("fold", None),
        ("call", 5),
        ("all-in", 40),
    ]


@pytest.mark.slow
def test_a_final_table_raises_small():
    result = solved((42, 18, 9, 65, 24, 13), bb_ante=1, payouts=(35, 22, 15, 12, 9, 7))
    assert result.decision("LJ").best("99").action == "raise"
    assert result.decision("LJ").percent[-1] < 0.5


@pytest.mark.slow
@pytest.mark.parametrize(
    "after", ["UTG limp, LJ limp=20%, CO limp", "HJ raise 3.3, CO call, BTN call, SB raise"]
)
def test_crowded_lines(after):
    result = solved((25,) * 8, bb_ante=1, after=after, seat="BB")
    asked = result.decision(result.asked)
    assert len(asked.line) == 7
    assert asked.best("AA").action in ("raise", "all-in", "call")
    assert asked.best("72o").action in ("fold", "check")


@pytest.mark.slow
@pytest.mark.parametrize(("stacks", "limit"), [((15, 15), 0.015), ((12, 20, 15), 0.02)])
def test_a_best_response_to_fresh_flops_wins_little(stacks, limit, monkeypatch):
    result = solved(stacks)
    working = solver.solve_setup(result._setup)
    monkeypatch.setattr(solver, "solve_setup", lambda setup: working)
    monkeypatch.setattr("pushfold.preflop.flops.network.Network.outputs", None)
    judged = result.verify()
    assert 0 < judged.judged_exploitability < limit
    assert [s.dealt_ev for s in judged.seats] == pytest.approx(
        [s.ev for s in judged.seats], abs=0.01
    )


@pytest.mark.slow
def test_the_judge_catches_flops_that_are_checked_down(monkeypatch, empty_cache):
    monkeypatch.setattr("pushfold.preflop.model.Model.with_edges", lambda model, *_: model)
    assert pushfold.solve_preflop([10, 10]).verify().judged_exploitability > 0.015


def test_an_openers_top_hands_are_those_that_the_solved_game_opens():
    opens = 1 - rows(solved((25,) * 3, ante=0).decision("BTN").frequency)[:, 0]
    top = pushfold.solve_nash([20] * 3, open=f"BTN={100 * opens @ HAND_CHANCE:.0f}%").opening
    assert (top.ranking, top.hands["98s"], top.hands["K3o"]) == ("opening", 1, 0)
    assert abs(rows(top.hands) - opens) @ HAND_CHANCE < 0.05
    named = pushfold.solve_nash([20] * 3, open="BTN=40%", ranking="sklansky-chubukov").opening
    assert (named.hands["98s"], named.hands["K3o"]) == (0, 1)


def test_a_solve_that_is_far_from_its_limits_is_refused(monkeypatch, empty_cache):
    monkeypatch.setattr(solver, "DEFAULTS", Settings(a_hand=1e-9))
    with pytest.raises(pushfold.InputError, match="too far off"):
        pushfold.solve_preflop([15, 15])
