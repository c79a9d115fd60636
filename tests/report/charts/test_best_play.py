"""The pages that come from whole rounds, against the rounds themselves."""

import re
from pathlib import Path

import numpy as np
import pytest

from pushfold.cards import HAND_CHANCE, HANDS
from pushfold.report.charts.picks import later_turns
from pushfold.report.charts.round_pages import best_all_in_frame
from pushfold.study.sets.games import round_games
from pushfold.study.sets.sheets.seat_groups import grouped
from pushfold.study.sets.storage import read_results

pytestmark = pytest.mark.slow

BUBBLE = Path(__file__).parents[3] / "charts/bubble/results.npz"
WHITE, GREEN, AMBER, PURPLE = "#ffffff", "#d0edc1", "#f7bd5f", "#a08fdb"
COLOURS = {"fold": WHITE, "check": WHITE, "call": GREEN, "raise": AMBER, "all-in": PURPLE}


def titled(pages, title):
    return next(page for page in pages if page.title.startswith(title))


def usual_colours(solved, number):
    actions = solved.decisions[number].actions
    return [COLOURS[actions[n].kind] for n in solved.strategy[number].argmax(axis=0)]


def test_a_stacks_page_has_each_seat_first_in_and_against_a_raise(solved, book):
    pages = [page for page in book("rounds", False) if page.title.startswith("With 15 bb")][:2]
    fifteen = solved("rounds").rounds[1]
    assert [fill for fill, _ in pages[0].grids()[0]] == usual_colours(fifteen, 0)
    for caption in ("BTN first in", "SB first in", "SB vs BTN's raise", "BB vs BTN's raise"):
        assert any(caption in page.text for page in pages), caption


def test_the_sheet_has_numbers_up_to_ten_and_colours_beyond(solved, book):
    results, front = solved("rounds"), book("rounds", False)[0]
    (series,), fifteen = results.series, results.rounds[1]
    cells = front.grids()[0]
    numbers = [int(texts[1]) if len(texts) > 1 else 0 for _, texts in cells]
    assert numbers == series.simple.max_bb[0].clip(max=10).tolist()
    sure = fifteen.strategy[0].max(axis=0) == 1
    agree = np.array([fill for fill, _ in cells]) == usual_colours(fifteen, 0)
    assert agree[sure].all()
    assert cells[HANDS.index("AA")] == (AMBER, ["AA", "10"])


def test_the_sheet_states_what_following_it_loses(solved, book):
    results, (front, back) = solved("rounds"), book("rounds", False)[:2]
    grids = dict(zip([(0, None), (1, None)], front.grids(), strict=False))
    grids |= dict(zip([(1, 0), (2, 0), (2, 1)], back.grids(), strict=False))
    lost = 0.0
    for each, stack in zip(results.rounds, (10, 15), strict=False):
        for number, decision in enumerate(each.decisions):
            turns = [turn for turn in decision.line if turn.action.kind != "fold"]
            faced = turns[0].action.kind if turns else None
            if len(turns) > 1 or faced == "call":
                continue
            colours = [COLOURS[action.kind] for action in decision.actions]
            for hand, (fill, texts) in enumerate(
                grids[decision.seat, turns[0].seat if turns else None]
            ):
                play = colours.index(fill) if fill in colours else 0
                if faced == "all-in" or (not faced and stack == 10):
                    play = 0 if len(texts) > 1 and stack <= int(texts[1].rstrip("+")) else 1
                values = each.values[number, :, hand]
                loss = each.strategy[number, :, hand] @ values - values[play]
                lost += each.reach[number] * HAND_CHANCE[hand] * loss
    stated = float(re.search(r"gives up about ([\d.]+) bb in 100", front.text)[1])
    assert stated == pytest.approx(100 * lost / 2 / 3, abs=0.051)


def test_all_in_is_best_for_small_pairs_and_weak_aces_and_not_for_aces(solved):
    game = round_games(solved("rounds"))[1]
    table = best_all_in_frame(game).set_index("hand")
    assert (
        table.loc["22", "max_bb"]
        >= table.loc["A2o", "max_bb"]
        >= 12
        > 8
        > table.loc["AA", "max_bb"]
    )
    assert table.loc["32o", ["max_bb", "then"]].tolist() == [0, "fold"]
    for each in game.rounds:
        deeper = (table["max_bb"] < each.place.depth).to_numpy()
        assert (each.strategy[0].argmax(axis=0)[deeper] != 0).all()


def test_an_openers_page_shows_its_range_and_the_calls(book):
    page = titled(book("rounds"), "With 20 bb: BTN opens")
    assert re.search(r"BTN first in.*BB vs BTN's raise.*BTN raised, vs", page.text)
    assert GREEN in {fill for fill, _ in page.grids()[2]}


def test_an_orbits_sheet_is_one_player_covered_and_one_covering(solved, book):
    covered, covering = book("orbit", False)[:2]
    assert covered.title == "You have 12 bb, and are covered"
    assert covering.title == "You have 25 bb, and cover the table"
    assert "You: 12 bb bounty 1x 6 bb bounty 2x 25 bb bounty 4x" in covered.text
    (on_the_button,) = [r for r in solved("orbit").rounds if r.spot.table.stacks == (12, 6, 25)]
    assert on_the_button.spot.payoffs.heads == (10, 20, 40)
    assert [fill for fill, _ in covered.grids()[0]] == usual_colours(on_the_button, 0)


@pytest.mark.parametrize("players", range(2, 10))
def test_every_seat_and_every_answer_has_a_grid_on_the_sheet(players):
    firsts = [(seat, None) for seat in range(players - 1)]
    answers = [(seat, opener) for seat in range(players) for opener in range(seat)]
    for pairs in (firsts, answers):
        groups = grouped(pairs, players)
        assert len(groups) <= 6
        assert sorted(pair for group in groups for pair in group.members) == sorted(pairs)


def test_no_grid_folds_kings_to_a_raise_that_hardly_any_hand_makes():
    """On this bubble some raises are aces and their blockers, which no player holds."""
    rare = 0
    for each in read_results(BUBBLE).rounds:
        for node in later_turns(each):
            if [entry.play.word for entry in node.entries] == ["raise"]:
                assert node.strategy[0, HANDS.index("KK")] < 0.5
                rare += node.entries[0].is_assumed
    assert rare
