"""Break-even stacks from any seat."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

from pushfold import InputError, break_even, read_range, solve_nash
from pushfold.cards import COMBO_CARDS, COMBO_HAND, COMBO_OF_CARDS, HANDS
from pushfold.equity.evaluator import evaluate


def dealt(hand, call, overcall, behind, players, stack, ante=0.0, bb_ante=0.0, deals=1_500_000):
    """Push less fold, and the number of callers, in each of many real deals.

    The seats that folded before the pusher hold any cards, so they need not be dealt.
    """
    random = np.random.default_rng(HANDS.index(hand))
    ours = COMBO_CARDS[HANDS.index(hand) == COMBO_HAND][0]
    deck = np.tile(np.setdiff1d(np.arange(52), ours).astype(np.int8), (deals, 1))
    deck = random.permuted(deck, axis=1)
    board, holes = deck[:, :5], [deck[:, 5 + 2 * n : 7 + 2 * n] for n in range(behind)]
    calling, overcalling = (
        np.array([read_range(text).hands.get(name, 0) for name in HANDS])
        for text in (call, overcall)
    )

    # Seat 0 is the pusher, and the last is the big blind. Antes are dead, and in the main pot.
    blinds = np.array([0.0] * (behind - 1) + [0.5, 1.0])
    all_in = np.array([stack - ante] * behind + [stack - ante - bb_ante])
    shows, strengths = np.zeros((deals, behind + 1), bool), np.full((deals, behind + 1), -1)
    shows[:, 0] = True
    for seat, hole in enumerate(holes, 1):
        held = COMBO_HAND[COMBO_OF_CARDS[hole[:, 0], hole[:, 1]]]
        chance = np.where(shows.sum(axis=1) > 1, overcalling[held], calling[held])
        shows[:, seat] = random.random(deals) < chance
    for seat, hole in enumerate([np.tile(ours, (deals, 1)), *holes]):
        strengths[shows[:, seat], seat] = evaluate(np.hstack((hole, board))[shows[:, seat]])
    bets = np.where(shows, all_in, blinds)

    def share(seats):
        best = strengths[:, seats] == strengths[:, seats].max(axis=1, keepdims=True)
        return best[:, 0] / best.sum(axis=1)

    main = np.minimum(bets, all_in[-1]).sum(axis=1)
    side = bets.sum(axis=1) - main  # what the big blind's ante leaves it unable to match
    won = share(slice(None)) * (main + players * ante + bb_ante) + share(slice(-1)) * side
    return won - all_in[0] + blinds[0], shows.sum(axis=1) - 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hand", "call", "overcall", "players", "seat", "behind", "stack", "antes"),
    [
        ("K5o", "15%", "QQ+,AK", 3, "BTN", 2, 10, {"ante": 0.125}),
        ("76s", "20%", "8%", 6, "CO", 3, 8, {"bb_ante": 1}),
        ("A5s", "10%", "QQ+,AK", 9, "UTG", 8, 10, {"bb_ante": 1}),
    ],
)
def test_against_real_deals(hand, call, overcall, players, seat, behind, stack, antes):
    gains, callers = dealt(hand, call, overcall, behind, players, stack, **antes)
    assert gains.std() / len(gains) ** 0.5 < 0.007
    result = break_even(
        call, hand=hand, stack=stack, players=players, seat=seat, overcall=overcall, **antes
    )
    assert result.hands[hand].gain_bb == pytest.approx(gains.mean(), abs=0.02)
    assert result.hands[hand].call_probability == pytest.approx((callers > 0).mean(), abs=0.003)
    assert result.working.overcall_probability == pytest.approx((callers > 1).mean(), abs=0.003)


@pytest.mark.slow
def test_crowded_pots_are_within_the_error_that_is_stated():
    call, overcall = "35%", "22+,A2s+,KQ:0.5"
    gains, _ = dealt("AKo", call, overcall, 7, 9, 4, ante=0.1, deals=1_000_000)
    result = break_even(call, stack=4, players=9, seat="UTG1", overcall=overcall, ante=0.1)
    assert "2% of the stack" in result.notes[-1]
    assert result.hands["AKo"].gain_bb == pytest.approx(gains.mean(), abs=0.02 * 4)


def test_the_small_blind_with_no_ante_is_the_heads_up_chart():
    full, heads_up = break_even("20%", players=7, seat="SB"), break_even("20%")
    assert full.overcall_range is None

    def numbers(row):
        return row.call_combos, row.call_probability, row.equity, 1 / (row.break_even_bb or np.inf)

    for hand, row in heads_up.hands.items():
        assert numbers(full.hands[hand]) == pytest.approx(numbers(row), rel=1e-5)


@pytest.mark.slow
def test_the_button_agrees_with_the_solver_against_locked_callers():
    locks = {"SB:BTN": "18%", "BB:BTN": "18%", "BB:BTN,SB": "6%"}
    solved = solve_nash([9] * 3, bb_ante=1, locks=locks).decision("BTN").gain
    result = break_even("18%", overcall="6%", players=3, seat="btn", stack=9, bb_ante=1)
    assert {h: row.gain_bb for h, row in result.hands.items()} == pytest.approx(solved, abs=0.005)


def test_a_push_and_a_fold_are_worth_the_same_at_the_break_even_stack():
    result = break_even("12%", hand="Q9s", players=6, seat="HJ", ante=0.1)
    working = result.working
    assert working.stack == result.hands["Q9s"].break_even_bb
    assert (working.push_bb, working.fold_bb) == pytest.approx((-0.1, -0.1))
    assert working.steal_bb == pytest.approx((1 - working.call_probability) * (1.5 + 5 * 0.1))


def test_nobody_calls():
    row = break_even("none", players=9, seat="LJ", stack=10, bb_ante=1).hands["72o"]
    assert (row.call_probability, row.equity, row.break_even_bb) == (0, None, None)
    assert row.gain_bb == pytest.approx(2.5)


def test_by_default_the_best_of_the_calls_overcall():
    result = break_even("22+,AQ+,QQ:0.5,AKo:0", players=4, seat="CO")
    called = read_range(result.call_range).hands
    best = {hand: called[hand] for hand in ("AA", "KK", "QQ", "AKs", "AKo") if hand in called}
    assert read_range(result.overcall_range).hands == best


@pytest.mark.parametrize(
    ("keywords", "named"),
    [
        ({"players": 6}, "--seat.*LJ, HJ, CO, BTN, SB"),
        ({"seat": "BTN"}, "--players"),
        ({"overcall": "AA"}, "nobody can overcall"),
        ({"players": 11, "seat": "CO"}, "2 to 10"),
        ({"players": 6.5, "seat": "CO"}, "whole number"),
        ({"players": 6, "seat": "BB"}, "cannot push first in"),
        ({"players": 3, "seat": "CO"}, "BTN, SB"),
        ({"players": 6, "seat": 2}, "not a name"),
        ({"players": 6, "seat": "CO", "call": "perfect"}, "heads-up only"),
        ({"players": 6, "seat": "CO", "overcall": "AAs"}, "overcalling range"),
        ({"players": 6, "seat": "CO", "stack": 2, "bb_ante": 1}, "all-in from posting"),
    ],
)
def test_refusals(keywords, named):
    with pytest.raises(InputError, match=named):
        break_even(**{"call": "10%"} | keywords)


def test_one_combo_is_a_share_of_its_hand():
    table = {"players": 4, "seat": "CO"}
    assert break_even("AsKs,QQ+", **table) == break_even("AKs:0.25,QQ+", **table)
    with pytest.raises(InputError, match="Write AKs for their mean"):
        break_even("AsQs,QQ+", hand="AsKs")


def test_the_answer_says_its_spot_on_the_screen_and_on_paper(cli):
    question = "breakeven --call 10% --players 8 --seat UTG --hand A5s --bb-ante 1 --out here"
    row = break_even("10%", players=8, seat="UTG", bb_ante=1).hands["A5s"]
    printed = cli(*question.split()).out
    (pdf,), (csv,), (_,) = (list(Path("here").glob(f"*.{kind}")) for kind in ("pdf", "csv", "png"))
    page = " ".join(PdfReader(pdf).pages[0].extract_text().replace("\ufb01", "fi").split())
    for text in (printed, page):
        for words in (
            "UTG, first to act of 8",
            "7 seats behind",
            "QQ+, AKs, AKo",
            " x S",
            "0.02 bb",
        ):
            assert words in text
        assert f"{1 - row.call_probability:.2%}" in text
    (line,) = pd.read_csv(csv).itertuples()
    assert (line.players, line.seat, line.hand) == (8, "UTG", "A5s")
    assert line.break_even_bb == pytest.approx(row.break_even_bb)
    assert -line.gain_fixed_bb / line.gain_per_bb == pytest.approx(row.break_even_bb, rel=1e-6)
