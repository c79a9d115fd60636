"""Answers that must be poker: at tables where they once were not, and at seeded ones."""

from dataclasses import replace
from functools import cache
from unittest import mock

import numpy as np
import pytest

import pushfold
from benchmarks.seeded_rounds import seeded_table
from benchmarks.settling import compared
from benchmarks.soundness import MOST_GAINED, MOST_GAINED_IF_RARE, best_response, faults
from pushfold.cards import HAND_CHANCE, HANDS
from pushfold.preflop.game import Game
from pushfold.preflop.settings import Settings
from pushfold.preflop.solver import Solver, solve, solve_setup
from pushfold.report.advice import advice
from pushfold.solving.question import read_question
from pushfold.solving.whole_round import round_setup
from pushfold.spot.betting import Action, ActionKind
from pushfold.spot.nodes import nodes_of

TINY_STACK = {"stacks": (12.4, 0.8, 4.3, 8.7, 13.1, 22.2), "ante": 0.15}


@cache
def worked(stacks, **question):
    """The solver's working, and the answer that comes of that same solve."""
    working, solution = solve_setup(round_setup(read_question(stacks, **question)))
    with mock.patch("pushfold.api.preflop.solve_round", return_value=solution):
        return working, pushfold.solve_preflop(stacks, **question)


def asked(stacks, **question):
    working, result = worked(stacks, **question)
    assert not list(faults(working))
    return result.decision(result.asked)


def gain(decision, hand, action):
    return decision.gain[hand][[each.action for each in decision.actions].index(action)]


@pytest.mark.slow
def test_an_all_in_of_under_a_blind_can_be_called_and_shuts_nobody_out():
    decision = asked(**TINY_STACK, after="HJ all-in", seat="CO")
    assert [(a.action, a.to) for a in decision.actions[:2]] == [("fold", None), ("call", 1)]
    assert decision.best("72o").action == "fold"
    _, answer = worked(TINY_STACK["stacks"], ante=0.15, after="HJ all-in", seat="CO")
    listed = {row.name for row in answer.decisions}
    assert {"BTN:HJ,CO-raise2", "SB:HJ,CO-raise2", "BB:HJ,CO"} <= listed


@pytest.mark.slow
@pytest.mark.parametrize(
    "table",
    [
        TINY_STACK,
        {"stacks": (14, 28, 5, 44, 9, 21), "bb_ante": 1, "payouts": (34, 23, 16, 12, 9, 6)},
    ],
)
def test_a_whole_table_keeps_the_rules(table):
    assert not list(faults(worked(**table)[0]))


@pytest.mark.slow
def test_an_all_in_that_two_seats_are_sure_to_call_is_not_charged_for_each_alone():
    """The big blind puts in 0.37 bb more than by a call, and can lose no more than that."""
    nodes = nodes_of(seeded_table(93).solve().record())
    crowded = [
        node
        for node in nodes
        if node.name.startswith("BB:") and node.name.count("-call") == 2 and len(node.plays) == 3
    ]
    assert len(crowded) > 2
    for node in crowded:
        assert (node.gains[1] - node.gains[2]).max() < 0.37 + node.error


@pytest.mark.slow
def test_a_call_that_a_hand_passes_up_loses_no_more_than_it_costs():
    """It can always fold to the squeeze, whatever the search last did with it there."""
    _, result = worked(
        (1.4, 26.4, 21.7, 14.6, 26.3, 13.3, 19.4, 18.2),
        bb_ante=1,
        bounties=("40.5bb", "10.1bb", "10.5bb", "5.8bb", "11.1bb", "8.3bb", "4.3bb", "7.4bb"),
        after="UTG all-in",
        seat="BTN",
    )
    decision = result.decision("SB:UTG,BTN-call")
    assert min(gain(decision, hand, "call") for hand in HANDS) >= -(1.4 - 0.5)


@pytest.mark.slow
def test_a_gain_does_not_rest_on_poor_play_at_a_decision_that_is_not_shown():
    """A limp with KQs is as far behind the best play as in a solve of 24 passes."""
    table = seeded_table(46)
    solved = table.solve()
    game = Game(table.setup.spot, table.setup.shape, solved.game.locks)
    longer = solve(game, solved.asked, solved.onward, Settings(least_passes=24))
    first, settled = (nodes_of(each.record())[0] for each in (solved, longer))

    def loss(node):
        gains = node.gains[:, HANDS.index("KQs")]
        return gains.max() - gains[[play.word for play in node.plays].index("limp")]

    assert loss(first) == pytest.approx(loss(settled), abs=2 * first.error)


@pytest.mark.parametrize("seed", [4000, 4001, 4002, 4006])
def test_a_longer_solve_seldom_clears_a_play_that_was_shown_to_lose(seed):
    counts = compared(seed)
    assert counts[True, "good plays"] >= 169
    assert counts[True, "shown over twice the error"] < counts[True, "good plays"] / 100


@pytest.mark.slow
def test_a_seat_may_limp_for_a_bounty_in_reach():
    def first_in(**payoffs):
        return asked((30, 25, 28, 4), payouts=(50, 30, 20), seat="BTN", **payoffs)

    assert "call" in [action.action for action in first_in(bounties=30).actions]
    assert "call" not in [action.action for action in first_in().actions]


@pytest.mark.parametrize("hands", ["KK+", "AA", "QQ+,AK"])
def test_a_call_never_loses_more_than_it_costs(hands):
    decision = asked((25, 25), after=f"SB raise={hands}")
    assert min(gain(decision, hand, "call") for hand in HANDS) >= -1 - 1e-6


def test_an_all_in_seat_contests_the_main_pot():
    """Checked down, the call loses about 1.9. If SB always gave up the flop, it would lose 1.6."""
    decision = asked((8, 25, 25), after="BTN all-in=AA, SB call=30%")
    assert -2.3 < gain(decision, "76s", "call") < -1.5


def test_the_play_that_earns_most_is_advised():
    decision = asked((15, 15), after="SB raise=QQ+,AK")
    best = decision.best("AA")
    assert gain(decision, "AA", best.action) > max(decision.gain["AA"]) - decision.gain_error


def test_a_deep_shove_is_answered_as_a_players():
    decision = asked((20, 20), after="SB all-in")
    assert {decision.best(hand).action for hand in ("87s", "75s")} == {"fold"}
    assert {decision.best(hand).action for hand in ("KQo", "A9o", "55")} == {"call"}


@pytest.mark.slow
def test_kings_do_not_fold_to_a_rare_raise():
    decision = asked((8, 13, 4, 17), payouts=(50, 30, 20), after="CO raise", seat="BTN")
    assert decision.frequency["KK"][0] == 0


@pytest.mark.parametrize(
    ("stacks", "ante", "seat", "size"),
    [
        ((20, 20, 20), 0, "BTN", 3.5),
        ((21, 25, 112), 0.075, "BTN", 3),
        pytest.param((20, 25, 30, 18, 22, 40), 0.125, "CO", 3.5, marks=pytest.mark.slow),
    ],
)
def test_a_raise_of_an_odd_size_does_not_pay_with_any_two_cards(stacks, ante, seat, size):
    """Published ranges here fold over half of all hands, and one more size adds next to none."""
    odd = Action(ActionKind.RAISE, size)
    question = replace(read_question(stacks, ante=ante, seat=seat), also=odd)
    working, solution = solve_setup(round_setup(question))
    node = nodes_of(solution)[solution.numbers[working.asked]]
    gains = node.values[[play.action for play in node.plays].index(odd)]
    assert all(gains[HANDS.index(hand)] < 0 for hand in ("32o", "72o", "T4o", "82s"))
    assert node.percents[0] > 50


def test_a_raise_of_an_odd_size_is_answered_as_a_players():
    """It holds every premium, and nearly as many hands as the usual game plays."""
    table = {"stacks": (15.3, 18.5, 21.7), "ante": 0.125, "payouts": (65, 35)}
    working, _ = worked(**table, after="BTN raise 3", seat="BB")
    (raised,) = nodes_of(record := working.record())[record.numbers[working.asked]].entries
    usual = 100 - nodes_of(worked(**table, seat="BTN")[0].record())[0].percents[0]
    assert raised.is_assumed
    assert all(raised.hands[HANDS.index(hand)] == 1 for hand in ("AA", "TT", "AKo", "KQs"))
    assert usual / 1.5 < raised.percent < usual
    assert not list(faults(working))


@pytest.mark.slow
def test_limpers_do_not_hold_aces():
    """Against limps of 28%, folding costs 1.95 bb."""
    decision = asked((15,) * 6, bb_ante=1, after="HJ limp, CO limp", seat="BTN")
    assert decision.frequency["A9o"][0] == 0
    assert max(decision.gain["A9o"]) > 1


@pytest.mark.slow
def test_four_limpers_are_answered_from_a_tree_of_the_usual_size():
    question = {"after": "UTG limp, UTG1 limp, UTG2 limp, LJ limp", "seat": "BTN"}
    decision = asked((20,) * 9, **question)
    assert decision.best("AKo").action in ("raise", "all-in")
    assert decision.best("72o").action == "fold"
    assert len(worked((20,) * 9, **question)[0].game.decisions) < 6000


@pytest.mark.slow
def test_a_line_that_the_solution_never_takes_is_still_searched():
    """Its chance is too small for 32 bits. On a satellite's bubble, next to no limper can call."""
    stacks = (26.8, 25.8, 13.8, 9.7, 28.8, 21.5, 8.1, 28.0, 29.7)
    after = "UTG limp, UTG2 limp, LJ limp, CO limp, BTN limp"
    question = {"bb_ante": 1, "payouts": (1,) * 8, "after": after, "seat": "SB"}
    assert asked(stacks, **question).best("A5s").action == "all-in"
    assert best_response(worked(stacks, **question)[0])[0].max() <= MOST_GAINED


def test_a_decision_that_is_not_listed_is_solved_when_asked_for():
    result = pushfold.solve_preflop((6,) * 4, seat="SB")
    assert "BB:CO,BTN" not in [row.name for row in result.decisions]
    decision = result.decision("BB:CO,BTN")
    assert (decision.best("AA").action, decision.best("72o").action) == ("call", "fold")


@pytest.mark.parametrize(
    ("often", "gains", "said", "unsaid"),
    [
        ((0.6, 0.4), (7.0, 0.0), "Folding costs 7.00 bb", "about the same"),
        ((0.6, 0.4), (0.01, 0.0), "They earn about the same", "costs"),
        ((0.0, 1.0), (0.56, 0.0), "Calling would gain 0.56 bb", "close"),
        ((0.0, 1.0), (0.02, 0.0), "Calling earns about the same (0.02 bb more)", "close"),
        ((0.0, 1.0), (-0.02, 0.0), "Calling is close (0.02 bb apart)", "costs"),
    ],
)
def test_the_words_follow_the_values(often, gains, said, unsaid):
    record = worked((10, 10), all_in_or_fold=True)[1]._solution
    strategy, values = record.strategy.copy(), record.values.copy()
    strategy[1, :, 0], values[1, :, 0] = often, gains
    words = advice(nodes_of(replace(record, strategy=strategy, values=values))[1], 0)
    assert said in words
    assert unsaid not in words


def test_the_rules_catch_a_solve_that_is_cut_short():
    table = worked((6,) * 4, seat="SB")[0].game
    early = solve(table, settings=Settings(valuations=1, least_passes=1, most_passes=1))
    broken = {rule for rule, _ in faults(early)}
    assert {
        "stopped short",
        "a seat is skipped",
        "a play loses more than the stated error",
    } <= broken


@pytest.mark.parametrize(
    "seed",
    [
        0,
        1,
        8,
        106,
        2020,
        *(
            pytest.param(seed, marks=pytest.mark.slow)
            for seed in (2, 3, 4, 9, 10, 169, *range(1000, 1006), *range(2000, 2004), 3001, 3002)
        ),
    ],
)
def test_seeded_tables_keep_the_rules(seed):
    assert not list(faults(seeded_table(seed).solve()))


@pytest.mark.slow
def test_flops_that_are_solved_on_the_spot_stand_up_to_the_judge():
    found, _ = worked((30, 8, 18), bb_ante=1, payouts=(65, 35))
    assert found.model.fresh
    common, rarer = best_response(found)
    assert 0 < common.max() <= MOST_GAINED
    assert np.max(rarer, initial=0) <= MOST_GAINED_IF_RARE


def test_a_range_that_may_see_a_flop_is_never_only_premiums():
    """Opponents would give up every flop to it, and then any two cards would gain by calling."""
    found, _ = worked((40, 35, 12), bb_ante=1, payouts=(50, 50))
    game = found.game
    moves = np.unique(
        [
            game.terminal_moves[at[:, None], pots.seats]
            for at, pots in found.model.flops
            if pots.size == 2
        ]
    )
    widths = found.ranges[moves] @ HAND_CHANCE / found.ranges[moves].max(axis=1)
    assert widths.min() > 0.01


def test_a_solve_is_the_same_on_any_number_of_cores(monkeypatch):
    """With its search cut in two, and with flops solved on the spot."""
    setup = round_setup(read_question((22, 9, 14, 18), bb_ante=1, payouts=(65, 35)))
    settings = Settings(most_passes=6, fresh_with_prizes=0, fresh_pots=2)
    monkeypatch.setattr("pushfold.preflop.cfr._LEAST_PART", 1)
    monkeypatch.setattr("pushfold.preflop.solver._LARGE", 1)
    found = []
    for cores in (1, 3):
        monkeypatch.setattr("pushfold.equity.kernels.core_count", lambda cores=cores: cores)
        found.append(solve(Game(setup.spot, setup.shape, {}), settings=settings))
    assert found[0].model.fresh
    assert np.array_equal(found[0].strategy, found[1].strategy)


def test_a_search_that_is_cut_in_two_plays_as_a_whole_one(monkeypatch):
    game, strategies = worked((6,) * 4, seat="SB")[0].game, []
    for least in (1, np.inf):
        monkeypatch.setattr("pushfold.preflop.cfr._LEAST_PART", least)
        solver = Solver(game, (), True, Settings(valuations=1, iterations=4))
        assert (max(map(len, solver._search._parts)) == 2) == (least == 1)
        strategies.append(solver.search().strategy)
    assert abs(strategies[0] - strategies[1]).mean() < 1e-4


def test_a_fold_on_the_way_to_the_question_is_not_passed_off_as_advice():
    stacks = (30, 25, 10, 20, 15)
    result = pushfold.solve_preflop(stacks, after="CO all-in", seat="BB")
    listed = {row.name: row for row in result.decisions}
    direct = pushfold.solve_preflop(stacks, seat="HJ").decisions[0]
    rough, solved = (np.array(list(row.gain.values())) for row in (listed["HJ"], direct))
    assert abs(rough - solved).max() < listed["HJ"].gain_error
    assert result.decision("HJ").gain == direct.gain
    assert result.decision("CO") is listed["CO"]  # the answer rests on it, so it is solved
    priced = result.to_frame().dropna(subset="gain")
    assert set(priced["decision"]) == {"CO", "BB:CO"}


def test_a_grown_tree_pays_its_closed_turns_in_full():
    solver = Solver(worked((6,) * 4, seat="SB")[0].game, (), True, Settings(opens_at=1e9))
    for _ in range(7):
        solver.search()
    solver.regrow()
    now = solver.now
    due = now.model.with_payments(now.ranges, now.quick).payments.means
    assert abs(due).max() > 0.1
    assert now.model.payments.means == pytest.approx(due)


def test_a_full_tree_closes_only_the_turns_that_it_has_no_room_for():
    found, _ = worked((7,) * 5)
    room = len(found.game.decisions) - 10
    full = replace(found, settings=Settings(full_at=room, opens_at=1)).regrown()
    needs = dict(zip(found.game.numbers, found.needs, strict=False))
    assert room - 10 <= len(full.decisions) < room + 10
    assert max(need for line, need in needs.items() if line not in full.numbers) < 0.25
