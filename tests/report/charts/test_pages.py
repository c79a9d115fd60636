"""What each kind of page says, against the results that it was drawn from."""

import io
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from pushfold import read_range, solve_nash
from pushfold.cards import HAND_CHANCE, HANDS
from pushfold.pricing import ranking
from pushfold.ranges.range import Range
from pushfold.report.books.contents import file_names, set_charts
from pushfold.report.charts.break_even_charts import known_range_pages
from pushfold.report.charts.chart import Chart
from pushfold.report.charts.cheat_sheets import charted
from pushfold.report.charts.csv_tables import csv_bytes, width_frame
from pushfold.report.charts.footnotes import series_notes
from pushfold.report.charts.node_grids import node_cells, node_pages
from pushfold.report.charts.threshold_chart import plainest_grid
from pushfold.report.drawing.cells import PAPER
from pushfold.spot.nodes import nodes_of
from pushfold.spot.spot import Opening
from pushfold.spot.table import Blinds
from pushfold.study.sets.setting import Setting
from pushfold.study.sets.solving import solve_series
from pushfold.study.sets.stack_table import StackTable

pytestmark = pytest.mark.slow


def titled(sheets, title, *words):
    found = [s for s in sheets if s.title.startswith(title) and all(w in s.text for w in words)]
    assert found, [sheet.title for sheet in sheets]
    return found[0]


def csv_files(results):
    charts = [chart for chart in set_charts(results) if chart.frame]
    names = file_names([(chart.name, "csv") for chart in charts])
    contents = (io.BytesIO(csv_bytes(chart.frame())) for chart in charts)
    return dict(zip(names, map(pd.read_csv, contents), strict=True))


def shaded(grid):
    return np.array([fill != PAPER for fill, _ in grid])


def test_the_chart_to_learn_is_the_same_in_its_csv_its_page_and_the_cheat_sheet(solved, book):
    table = csv_files(solved("learn"))["nash-heads-up-no-ante-simple-chart.csv"]
    assert list(table) == ["hand", "decision", "max_bb", "small_blind", "ante", "bb_ante"]
    assert table["max_bb"].dtype == np.int64
    sheet = titled(book("learn"), "Pushes and calls", "heads-up, no ante")
    for place, (name, seat) in enumerate((("SB", "Small blind"), ("BB:SB", "Big blind"))):
        rows = table[table["decision"] == name]
        assert tuple(rows["hand"]) == tuple(HANDS)
        expected = ["16+" if n >= 16 else str(n or "\u2013") for n in rows["max_bb"]]
        page = titled(book("learn"), seat, "The chart to learn · heads-up, no ante")
        for grid in (page.grids()[0], sheet.grids()[place]):
            assert [texts[-1] for _, texts in grid] == expected


def test_the_short_book_states_the_cost_of_the_chart_to_learn_once(solved, book):
    (text,) = [page.text for page in book("learn", False) if "a chart to learn gives" in page.text]
    lost, won = (
        max(100 * mean(each.simple, each.players) for each in solved("learn").series)
        for mean in (
            lambda simple, seats: simple.to_equilibrium.sum(axis=1).mean() / seats,
            lambda simple, seats: simple.to_best_response.mean(),
        )
    )
    stated = re.search(r"gives up about ([\d.]+) bb .*? could win about ([\d.]+) bb", text).groups()
    assert stated == tuple(f"{x:.{len(s) - 2}f}" for x, s in zip((lost, won), stated, strict=True))


def test_a_stack_has_a_grid_for_each_push_and_the_calls_in_words(solved, book):
    (series,) = solved("six").series
    sheet = titled(book("six"), "You have 10 bb: the pushes")
    numbers = [n for n, d in enumerate(series.decisions) if not d.all_in]
    for grid, number in zip(sheet.grids(), numbers, strict=True):
        assert (shaded(grid) == (series.frequencies[0, number] > 0.5)).all()  # its usual play
    text = f"{sheet.text} {titled(book('six'), 'You have 10 bb: the calls').text}"
    for decision, width in zip(series.decisions, series.frequencies[0] @ HAND_CHANCE, strict=True):
        if len(decision.all_in) < 2:
            assert (f"{width:.1%}" if decision.all_in else f"all-in {width:.0%}") in text


def test_nine_seats_calls_are_whole_in_words_on_one_page(read):
    every = nodes_of(solve_nash([12] * 9)._solution)
    calls = [node for node in every if len(node.decision.faces) == 1]
    (page,) = node_pages("Calls", "", calls, [])
    text = read([Chart("", "", draw=page)])[0].text
    assert len(calls) == 36
    for node in calls:
        seat, deed = re.escape(node.decision.position), re.escape(node.decision.deed)
        written = re.search(rf"You are {seat},.*?{deed} [\d.]+% (.*?) (calls|You|Reading)", text)
        assert read_range(written[1]).text == Range.of_hands(node.strategy[1] >= 0.5).text


def test_every_page_of_a_full_table_says_which_seat_is_first(book, charts):
    assert all("LJ acts first." in sheet.text for sheet in charts("six"))
    assert "HJ, second to act of 6" in titled(book("six"), "HJ first in").text


def test_notes_have_one_line_on_trust_and_no_lists_or_long_decimals(kind, charts):
    for sheet in charts(kind):
        labels = [label.text for label in sheet.canvas.labels]
        if "Trust" in labels:
            assert labels[labels.index("Trust") + 2].startswith("pushfold"), sheet.title
        elif kind != "crowded":
            pytest.fail(f"{sheet.title} does not say how far to trust it")
        assert "exploitable" not in sheet.text
        assert kind == "crowded" or not re.search(r"\.\d{5}|\b(\d+, ){3}\d+\b(?<!22)", sheet.text)


def test_a_page_says_to_push_or_to_call_as_its_grids_do(book):
    assert "Go all-in if your" in titled(book("six"), "Pushes").text
    assert "Call if your" in titled(book("six"), "Calls").text
    assert "Go all-in, or call, if your" in titled(book("learn"), "Pushes and calls").text


def test_a_chart_that_stops_at_10_bb_says_what_comes_after(book):
    assert "a hand marked 10 often raises" in titled(book("rounds"), "Seat by seat").text
    assert "often raises" not in titled(book("learn"), "Pushes and calls").text


def test_calls_against_known_ranges_are_not_explained_as_pushes(read):
    table = StackTable.of_calls("Wide", ranking.read_caller("50%"), Blinds())
    (sheet,) = read(known_range_pages([table]))
    assert "Calling beats folding up to this stack" in sheet.text
    assert "small raise" not in sheet.text


def test_a_short_stacks_pages_say_what_the_others_have(charts):
    assert all("The others have 30 bb" in sheet.text for sheet in charts("others"))


def test_stages_stand_beside_chips_with_their_assumptions(solved, book, charts):
    widths = titled(book("stages"), "How wide")
    for series in solved("stages").series:
        assert f"{100 * series.frequencies[1, 0] @ HAND_CHANCE:.1f}" in widths.text
    sheet = titled(book("stages"), "Side by side: BTN pushes")
    for words in ("BTN pushes · Chips", "BTN pushes · Bubble", "7 players left", "30 players left"):
        assert words in sheet.text
    assert all("7 players left" in s.text for s in charts("stages") if ", Bubble," in s.text)


def test_a_call_is_shown_as_the_bounty_grows(book):
    sheet = titled(book("bounty")[:2], "Side by side: BB calls BTN")
    assert "Call if the pusher's stack in big blinds is at most" in sheet.text
    worths = re.search(r"worth from ([\d.]+) bb \(Small\) to ([\d.]+) bb \(Large\)", sheet.text)
    small, large = map(float, worths.groups())
    assert large > 4 * small > 0
    assert "Call if BTN's stack is at most" in titled(book("bounty"), "BB against BTN").text


def test_every_reshove_page_has_the_opening_range(charts):
    sheets = [sheet for sheet in charts("opens") if "tight" in sheet.text]
    assert len(sheets) > 8
    assert all("22+, A9s+, A9o+, KQs, KQo" in sheet.text for sheet in sheets)
    assert "flat call" in titled(sheets, "BB over BTN's raise: deepest stack to move in").text


def test_the_big_blind_checks_a_limp_and_the_opener_holds_only_what_opened(book):
    assert "With more, check." in titled(book("opens"), "BB over SB's limp").text
    (grid,) = titled(book("opens"), "BTN against BB", "tight").grids()
    numbered = [texts[0] for _, texts in grid if len(texts) > 1]
    assert read_range(",".join(numbered)).text == "22+,A9s+,A9o+,KQs,KQo"


def test_a_pools_pages_show_the_hands_that_join_and_what_that_wins(solved, book):
    (pool,) = [series for series in solved("pool").series if series.setting.opponents]
    before = solved("pool").equilibrium(pool).frequencies[1, 0] >= 0.5
    joins = (pool.frequencies[1, 0] >= 0.5) & ~before
    sheet = titled(book("pool"), "You have 10 bb", "0.7 times")
    cells = node_cells(nodes_of(pool.at(1, solved("pool").equilibrium(pool)))[0])
    assert joins.sum() > 10
    assert [cell.underlined for cell in cells] == joins.tolist()
    assert sum(box.height == 0.7 for box in sheet.canvas.boxes) >= joins.sum()  # the underlines
    wins, risks = 100 * pool.adjusting_wins[1, 0], 100 * pool.adjusting_risks[1, 0]
    assert f"BTN {wins:.2f} and {risks:.2f}" in sheet.text
    assert f"{risks:.2f}" in titled(book("pool"), "What adjusting wins").text


def test_a_sets_spot_is_the_answer_that_nash_gives(solved, book):
    answer = solve_nash([28, 7, 18])
    table = csv_files(solved("spots"))["spot-1.csv"].set_index(["decision", "hand"])
    expected = answer.to_frame().set_index(["decision", "hand"])
    assert np.allclose(table["gain"], expected.loc[table.index, "gain"], atol=2e-3)
    assert book("spots")[0].title == "The table: 28/7/18 bb"
    for words in ("BTN 28 bb", "SB 7 bb", f"plays {answer.decision('SB').percent:.0f}%"):
        assert words in book("spots")[0].text


def test_gains_in_money_are_drawn_as_big_blinds_worth(read):
    def gains(prize):
        answer = solve_nash([10, 10], payouts=[prize, 0])
        return [float(texts[-1]) for _, texts in read(answer._charts())[2].grids()[0]]

    # Heads-up a prize is linear in chips, so its size makes no difference.
    in_chips = list(solve_nash([10, 10]).decision("SB").gain.values())
    assert gains(1) == pytest.approx(in_chips, abs=0.006)
    assert gains(5000) == pytest.approx(in_chips, abs=0.006)


def test_a_call_says_what_it_needs_and_what_the_bounty_is_worth(read):
    answer = solve_nash([8, 30, 25], payouts=[50, 30, 20], bounties=10)
    needs = answer.decision("BB:BTN").required_equities
    sheet = titled(read(answer._charts()), "BB against BTN")
    assert list(needs) == ["chips", "prizes", "bounties"]
    assert all(f"{share:.1%} with {model}" in sheet.text for model, share in needs.items())
    assert "A knockout is worth" in sheet.text


def test_results_from_before_the_fourth_all_in_ask_to_be_built_again(solved, read):
    results = solved("six")
    results = replace(results, series=(replace(results.series[0], outdated=True),))
    assert "Build it again" in read([c for c in set_charts(results) if c.draw][:1])[0].text


def test_a_page_of_several_openers_states_the_greatest_error():
    def opened_by(seat):
        opening = Opening(seat, 2.0, (1.0,) * 169)
        return solve_series(Setting(4, (12.0,), Blinds(), opening=opening))

    exact, sampled = opened_by(2), opened_by(0)
    assert "Gains are exact" in dict(series_notes([exact]))["Trust"]
    assert "within about 0.02 bb of real deals" in dict(series_notes([exact, sampled]))["Trust"]


def test_a_sweep_says_that_its_small_blind_is_dead():
    series = solve_series(Setting(3, (8.0, 9.0), Blinds(), has_small_blind=False))
    assert "The small blind is dead." in dict(series_notes([series]))["Game"]


def test_an_openers_calls_are_no_wider_than_what_it_opened():
    aces = tuple(float(hand == "AA") for hand in HANDS)
    opening = Opening(0, 2.0, aces)
    widths = width_frame(solve_series(Setting(2, (8.0, 9.0), Blinds(), opening=opening)))
    assert widths["call_percent"].tolist() == pytest.approx([100 * 6 / 1326] * 2, abs=1e-4)


@pytest.mark.parametrize("most", [10, np.inf])
def test_a_number_to_learn_is_in_one_band_of_the_legend_and_has_its_colour(solved, most):
    for series in solved("learn").series:
        for decision in charted(series):
            grid = plainest_grid(series, decision, most)
            bands = [(re.findall(r"\d+", band.text), band.fill) for band in grid.legend]
            for cell in (cell for cell in grid.cells if cell.text.isdigit()):
                number = int(cell.text)
                fills = [f for ends, f in bands if ends and int(ends[0]) <= number <= int(ends[-1])]
                assert fills == [cell.fill], number


def test_a_page_of_calls_says_what_it_assumes_of_the_pusher_and_offers_no_limp(book):
    pushes, calls = book("six", False)[:2]
    assert (pushes.title, calls.title) == ("Pushes (equal stacks)", "Calls (equal stacks)")
    assert "a limp or a small raise may do better" in pushes.text
    for page in (calls, titled(book("six"), "BB against BTN")):
        assert "The pusher is taken never to limp or raise small." in page.text
        assert "may do better" not in page.text
