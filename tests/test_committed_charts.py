"""What is under charts/ is what the code gives."""

import io
import re
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from linear_programme import Matrix
from pypdf import PdfReader

from pushfold.cards import HAND_CHANCE, HANDS
from pushfold.cli.show.solution import _may_do_better
from pushfold.nash.game import Game
from pushfold.nash.solver import solve
from pushfold.report.books.contents import file_names, set_charts
from pushfold.report.charts.csv_tables import csv_bytes
from pushfold.report.charts.threshold_chart import threshold_grid
from pushfold.report.drawing.cells import stack_grid
from pushfold.solving.whole_round import solve_round
from pushfold.spot.accuracy import CLOSE, COMMON
from pushfold.spot.nodes import first_turns, nodes_of
from pushfold.study.sets.loading import BUNDLED, load_set
from pushfold.study.sets.solving import solve_set
from pushfold.study.sets.storage import read_results
from pushfold.viewer.page import viewer_data, write_viewer

pytestmark = pytest.mark.slow


CHARTS = Path(__file__).parents[1] / "charts"


@cache
def committed(name):
    return read_results(CHARTS / name / "results.npz")


@cache
def heads_up():
    return solve_set(load_set("heads-up"))


def loose_files(pattern):
    """Those of the default set that are committed."""
    return list(filter(is_committed, (CHARTS / "heads-up").glob(pattern)))


def is_committed(path):
    rules = (CHARTS.parent / ".gitignore").read_text().splitlines()
    return not any(path.match(rule) for rule in rules if rule.startswith("charts/heads-up/"))


def assert_csvs_match(name, results, tolerance):
    charts = [chart for chart in set_charts(results) if chart.frame]
    named = zip(file_names([(chart.name, "csv") for chart in charts]), charts, strict=True)
    kept = {file: chart for file, chart in named if is_committed(CHARTS / name / file)}
    assert {path.name for path in loose_files("*.csv")} == set(kept)
    for file, chart in kept.items():
        fresh = pd.read_csv(io.BytesIO(csv_bytes(chart.frame())))
        if tolerance and file.startswith("all-in-best-play"):
            continue  # the processor's last digits tip close plays: see the next test
        atol = tolerance if "sheet" in file else 1e-6
        pd.testing.assert_frame_equal(fresh, pd.read_csv(CHARTS / name / file), atol=atol, obj=file)


def test_every_committed_heads_up_play_is_within_the_error_of_a_fresh_solves():
    for stored, fresh in zip(committed("heads-up").rounds, heads_up().rounds, strict=True):
        for node in (node for node in nodes_of(stored) if node.reach > COMMON):
            now = node.in_other(fresh)
            kept = now.close()[node.usual, np.arange(169)] | (node.held * now.held == 0)
            assert kept.all(), (stored.place.label, node.name, np.array(HANDS)[~kept])


def test_heads_up_csvs_equal_a_fresh_solve():
    assert_csvs_match("heads-up", heads_up(), tolerance=6e-4)  # gains are stored to 0.001


def test_heads_up_csvs_come_from_the_committed_results():
    assert_csvs_match("heads-up", committed("heads-up"), tolerance=0)


@pytest.mark.parametrize("name", BUNDLED)
def test_each_set_has_its_book_and_the_results_that_its_file_asks_for(name):
    results, asked = committed(name), load_set(name)
    assert tuple(series.setting for series in results.series) == asked.nash
    assert results.bets == asked.bets
    assert [each.question for each in results.rounds] == [r.setup.digest for r in asked.rounds]
    assert [each.question for each in results.sheets] == [each.digest for each in asked.sheets]
    pages = PdfReader(CHARTS / name / f"{name}.pdf").pages
    assert len(pages) <= 24
    assert asked.name in pages[0].extract_text()
    assert name == "bluffing" or all("32o" in page.extract_text() for page in pages[:2])
    for series in results.series:
        assert not series.outdated
        assert series.exploitability.max() < 5e-4


def test_every_committed_round_meets_its_limits():
    rounds = (each for name in BUNDLED for each in committed(name).rounds)
    assert not [each.spot.table.stacks for each in rounds if not each.converged]


@pytest.mark.parametrize("name", [name for name in BUNDLED if load_set(name).nash])
def test_committed_gains_are_those_of_a_fresh_solve(name):
    """At the deepest table of each set's last series, which a build solves from cold too.

    At other depths a build starts from the last solution, and may reach another equilibrium.
    """
    series = committed(name).series[-1]
    depth, spot = -1, series.spot(-1)
    solved = solve(Game(spot)).valuation
    common = np.flatnonzero(series.reach[depth] > COMMON).tolist()
    columns = [column for column in common if series.spot(depth, column) == spot]
    assert columns
    for column in columns:
        row = solved.game.decisions.index(series.decisions[column])
        apart = series.gains[depth, column] - solved.gains[row] / solved.game.point
        apart = abs(apart) / series.big_blind_worth[depth, column]
        assert apart[solved.distances[row] <= CLOSE].max(initial=0) <= 0.02
        # Hands far from the edge get few deals, and another processor may draw other ones.
        assert np.sqrt(np.mean(apart**2)) < 2 * series.real_game_error[depth] + 0.005


@pytest.mark.parametrize("ante", ["no ante", "big-blind ante"])
def test_the_charts_to_learn_agree_from_seat_to_seat_and_from_book_to_book(ante):
    by_place = {}
    for name in ("9-max", "8-max", "6-max", "spin", "heads-up"):
        for series in (s for s in committed(name).series if s.blinds.antes_text == ante):
            for number in np.flatnonzero(series.simple.charted):
                decision, last = series.decisions[number], series.players - 1
                behind = tuple(last - seat for seat in (*decision.all_in, decision.seat))
                chart = series.simple.max_bb[number].clip(max=20)
                assert (by_place.setdefault(behind, chart) == chart).all(), (name, decision.name)
    assert (np.diff([by_place[(behind,)] for behind in range(8, 1, -1)], axis=0) >= 0).all()


def test_a_committed_round_loses_next_to_nothing_by_a_fresh_solves_values():
    asked, stored = load_set("6-max").rounds[0], committed("6-max").rounds[0]
    fresh = solve_round(asked.setup)
    for number in np.flatnonzero(stored.reach > 0.1):
        row = fresh.numbers[stored.decisions[number].line]
        width = len(stored.decisions[number].actions)
        apart = fresh.strategy[row, :width] - stored.strategy[number, :width]
        assert abs((apart * fresh.values[row, :width]).sum(axis=0) @ HAND_CHANCE) < 0.01


def test_a_released_address_of_a_bounty_finds_its_variant():
    entries = viewer_data([committed("bounty")])["series"]
    renamed = {(each["game"], each.get("formerVariant")): each["variant"] for each in entries}
    assert renamed["Bounty, Short BTN", "Bounty 40"] == "4 starting bounties"


@pytest.mark.parametrize("name", BUNDLED)
def test_no_book_cuts_its_words_or_ranges_short(name):
    for page in PdfReader(CHARTS / name / f"{name}.pdf").pages:
        assert "…" not in page.extract_text(), page.page_number + 1


def test_the_viewer_stays_small():
    assert (CHARTS / "index.html").stat().st_size < 10e6


def test_what_is_committed_stays_small():
    loose = [*loose_files("*.png"), *loose_files("*.csv")]
    books = [CHARTS / name / file for name in BUNDLED for file in (f"{name}.pdf", "results.npz")]
    assert sum(path.stat().st_size for path in (*loose, *books, CHARTS / "index.html")) < 25e6


def test_the_committed_viewer_has_todays_sources(tmp_path):
    def without_data(page):
        lines = page.read_text("utf-8").splitlines()
        return [line for line in lines if not re.search(r'id="data"|<ul></ul>|\.pdf">', line)]

    assert without_data(write_viewer(tmp_path)) == without_data(CHARTS / "index.html")


def test_no_break_even_chart_is_one_colour():
    for table in heads_up().tables:
        least = 2 if table.pool else 4  # a pool's scale stops at 30 bb
        assert len({cell.fill for cell in stack_grid(table).cells}) >= least, table.name


def test_the_published_thresholds_and_gaps():
    # HoldemResources' chart. A hand that is mixed near its edge can be drawn a step or two off.
    series = heads_up().series[0]
    push, call = (
        {h: c.text for h, c in zip(HANDS, threshold_grid(series, n).cells, strict=True)}
        for n in (0, 1)
    )
    found = [float(text) for text in (push["K2o"], push["T3s"], push["72o"], call["Q2s"])]
    assert found == pytest.approx([11.6, 7.7, 1.6, 7.2], abs=0.21)
    assert all(push[hand].endswith("*") for hand in ("63s", "53s", "43s"))
    table = pd.read_csv(CHARTS / "heads-up" / "nash-heads-up-no-ante-push-sb.csv")
    assert (table["hand"] == "63s").sum() > 1


def test_following_the_printed_numbers_loses_what_the_chart_says():
    series = heads_up().series[0]
    for depth in np.flatnonzero((series.depths > 1) & (series.depths <= 20)):
        matrix, game_value = Matrix([series.depths[depth]] * 2), series.evs[depth, 0]
        push, call = series.printed[depth]
        losses = (
            game_value - matrix.worst_for_pusher(push),
            matrix.best_for_pusher(call) - game_value,
        )
        assert max(losses) <= 0.0005
        assert series.printed_loss[depth] == pytest.approx(losses, abs=1e-7)


def test_nash_points_to_preflop_for_the_hands_that_do_better_there():
    """First in, at the tables that the books solve both ways."""
    missed, pointed = [], []
    for results in map(committed, ("heads-up", "spin", "6-max", "8-max", "9-max")):
        for each, series in product(results.rounds, results.series):
            depths, stack = series.depths.tolist(), each.place.depth
            if series.blinds != each.spot.table.blinds or stack not in depths:
                continue
            plain = {node.seat: node for node in first_turns(series.at(depths.index(stack)))}
            for node in first_turns(each):
                better = node.gains.max(axis=0) - node.gains[[0, -1]].max(axis=0)
                points = np.array([_may_do_better(plain[node.seat], n) for n in range(169)])
                pointed.append(points.mean())
                missed.append(better[~points].max(initial=0))
    assert len(missed) > 100
    assert max(missed) < 0.15
    assert np.mean(pointed) < 0.5
