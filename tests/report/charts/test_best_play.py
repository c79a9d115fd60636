"""The pages that come from whole rounds, against the rounds themselves."""

import re
from pathlib import Path

import numpy as np
import pytest

from pushfold.cards import HAND_CHANCE, HANDS
from pushfold.report.books.book import book_pages
from pushfold.report.books.contents import set_charts
from pushfold.report.charts.picks import later_turns
from pushfold.report.charts.plain_plays import played_plainly
from pushfold.report.charts.round_pages import best_all_in_frame
from pushfold.spot.nodes import first_turns
from pushfold.study.sets.chart_to_learn import LINES
from pushfold.study.sets.games import round_games
from pushfold.study.sets.sheets.seat_groups import grouped
from pushfold.study.sets.storage import read_results

pytestmark = pytest.mark.slow

WHITE, GREEN, AMBER, PURPLE = "#ffffff", "#d0edc1", "#f7bd5f", "#a08fdb"
COLOURS = {"fold": WHITE, "check": WHITE, "call": GREEN, "raise": AMBER, "all-in": PURPLE}


def committed(name):
    return read_results(Path(__file__).parents[3] / "charts" / name / "results.npz")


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


def test_the_sheets_pages_say_what_its_csv_says(solved, book):
    (table,) = [c for c in set_charts(solved("rounds")) if c.name == "sheet 3 seats, no ante"]
    rows, (numbers, colours) = table.frame(), book("rounds", False)[:2]

    def plays(decision, stack):
        own = rows.query("decision == @decision and from_bb < @stack <= to_bb")
        return own.set_index("hand").loc[list(HANDS), "action"].tolist()

    for grid, decision, play in ((0, "BTN", "all-in"), (4, "BB:SB", "call")):
        deepest = [float(texts[1].replace("\u2013", "0")) for _, texts in numbers.grids()[grid]]
        assert [play if number >= 5 else "fold" for number in deepest] == plays(decision, 5)
    bands = re.findall(r"(\w+) first in, (\d+) to (\d+) bb", colours.text)
    assert len(bands) >= 4
    for (seat, _, high), cells in zip(bands, colours.grids(), strict=True):
        assert [fill for fill, _ in cells] == [COLOURS[play] for play in plays(seat, int(high))]
        assert all(len(texts) == 1 for _, texts in cells)  # a colour, and no number


def test_a_sheet_says_its_stacks_are_equal_and_what_it_costs(book):
    for page in book("rounds", False)[:3]:
        assert page.title.endswith("(equal stacks)")
        assert re.search(r"at equilibrium.*gave up at most.*knew them by heart", page.text)


def test_a_pools_sheet_comes_before_the_equilibriums_which_is_labelled(book):
    first, *rest = (page for page in book("pool", False) if "Exact charts" in page.text)
    assert first is book("pool", False)[0]
    assert "at equilibrium" not in first.text
    assert any(
        page.title.startswith("Pushes and") and "at equilibrium" in page.text for page in rest
    )


def test_a_short_stacks_sheet_never_says_all_in_or_more(read):
    for page in read(book_pages(results := committed("short-stack"), set_charts(results))[:2]):
        assert not re.search(r"\d\+", page.text.replace("UTG+", ""))


@pytest.mark.parametrize("name", ["bubble", "money-bubble", "bounty", "final-table"])
def test_every_seat_of_a_real_table_has_its_turn_first_in(name):
    for each in committed(name).rounds:
        assert [node.seat for node in first_turns(each)] == list(range(each.spot.table.seats - 1))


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
    first = first_turns(on_the_button)[0]
    fills = [COLOURS[play.action.kind] for play in first.plays]
    shown = [fills.index(fill) for fill, _ in covered.grids()[0]]
    assert shown == first.in_other(played_plainly(on_the_button, 0)).usual.tolist()
    lost = first.gains.max(axis=0) - first.gains[shown, range(169)]
    assert lost.max() <= first.error + 1e-9
    assert lost @ HAND_CHANCE < float(re.search(r"under\s(\S+)\sbb", covered.text)[1]) <= 0.01


@pytest.mark.parametrize("name", ["bubble", "money-bubble", "bounty", "final-table"])
def test_a_real_tables_plain_ranges_have_fewer_pieces_and_cost_next_to_nothing(name):
    pieces, lost = np.zeros(2), []
    for each in committed(name).rounds:
        for node in first_turns(each):
            plain = node.in_other(played_plainly(each, node.seat))
            assert set(plain.strategy.flat) == {0, 1}
            lost.append(node.gains.max(axis=0) - (plain.strategy * node.gains).sum(axis=0))
            assert lost[-1].max() <= min(node.error, 0.3) + 1e-9
            for line in LINES:
                pieces += [np.count_nonzero(np.diff(n.usual[line])) for n in (node, plain)]
    assert (np.array(lost) @ HAND_CHANCE).mean() <= 0.004
    assert pieces[1] < 0.8 * pieces[0]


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
    for each in committed("bubble").rounds:
        for node in later_turns(each):
            if [entry.play.word for entry in node.entries] == ["raise"]:
                assert node.strategy[0, HANDS.index("KK")] < 0.5
                rare += node.entries[0].is_assumed
    assert rare
