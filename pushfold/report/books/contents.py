"""Every chart of a solved set, in the order of its full book."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from pushfold.paper import PANELS_ON_PAGE
from pushfold.report.charts.break_even_charts import (
    known_range_pages,
    known_range_picture,
    stack_chart,
)
from pushfold.report.charts.break_even_tables import overview_charts
from pushfold.report.charts.by_stack import heads_up_charts, opening_pages, stack_pages
from pushfold.report.charts.chart import Chart, Priority, slug
from pushfold.report.charts.cheat_sheets import charted, cheat_pages, cheat_pictures, is_usual
from pushfold.report.charts.comparing import adjusting_charts, comparing_charts, comparisons
from pushfold.report.charts.csv_tables import spot_frame
from pushfold.report.charts.handout import Handout
from pushfold.report.charts.orbit_pages import orbit_pages
from pushfold.report.charts.prices import bet_size_chart
from pushfold.report.charts.push_sheet import has_own_grids, pushes_up_to, series_sheet
from pushfold.report.charts.round_pages import (
    best_all_in_charts,
    loose_round_charts,
    spot_pages,
    sweep_pages,
    variant_pages,
)
from pushfold.report.charts.sheet import sheet_charts
from pushfold.report.charts.threshold_chart import deepest_chart, learning_charts
from pushfold.report.prize_wording import page_label
from pushfold.spot.positions import as_key
from pushfold.study.sets.games import RoundGame, round_games
from pushfold.study.sets.results import NashSeries, SetResults, SetRound
from pushfold.study.sets.setting import Setting

# A book with more exact charts than this keeps its rarer calls to the cheat sheets and the CSVs.
_MOST_IN_FULL = 100
_LAST_COLUMNS = {"the bundled set heads-up": ["Very loose"]}
_FEW_RANGES = 4  # so few charts against a known range get a page each, in the short book too


def set_charts(results: SetResults) -> list[Chart]:
    known = [stack_chart(table) for table in results.tables]
    if len(known) <= _FEW_RANGES:
        known = [replace(chart, priority=Priority.EXTRA) for chart in known]
    games, variants = round_games(results), _variants(results)
    compared = [solved for tables in variants for solved in tables]
    charts = [
        *_under("Break-even charts", known_range_pages(results.tables)),
        *known_range_picture(results.tables),
        *(
            chart
            for number, sheet in enumerate(results.sheets)
            for chart in _under(
                f"To play from: {sheet.setting.label}", sheet_charts(sheet, not number)
            )
        ),
        *(
            chart
            for game in games
            for chart in _best_play(results, game, game is games[0], game.rounds[0] in compared)
        ),
        *(
            chart
            for tables in variants
            for chart in _under(tables[0].place.setting.name or "One table", variant_pages(tables))
        ),
        *_all_in_or_fold(results, games),
        *cheat_pictures(results.series),
        *(
            chart
            for number, spot in enumerate(results.spots, 1)
            for chart in _handout(results, spot, number)
        ),
        *_by_stack(results),
        *_under(
            "Charts to learn", (c for series in results.series for c in learning_charts(series))
        ),
        *(chart for series in results.series for chart in _exact(results, series)),
        *known,
    ]
    if pushes := [table for table in results.tables if table.action == "push"]:
        charts += overview_charts(pushes, _LAST_COLUMNS.get(results.source, ()))
    return [*charts, bet_size_chart(results.bets)] if results.bets else charts


def _best_play(results: SetResults, game: RoundGame, leads: bool, is_compared: bool) -> list[Chart]:
    series, priority = game.series_in(results), Priority.MAIN if leads else Priority.EXTRA
    label = page_label(game.setting)
    if game.is_orbit:
        pages = orbit_pages(game)
    elif game.setting.stacks and not game.by_opener:
        pages = spot_pages(game.rounds[0], Priority.REFERENCE if is_compared else Priority.MAIN)
    else:
        # A sheet has the same plays, so the room goes first to any other sheets.
        priority = Priority(priority + (_has_sheet(results, game.setting) and not game.by_opener))
        pages = [*best_all_in_charts(game, series), *sweep_pages(game, priority)]
    if game.setting.stacks and not game.setting.variant:
        label += f", up to {max(game.setting.stacks):g} bb"
    return [*_under(f"The best play: {label}", pages), *loose_round_charts(game)]


def _has_sheet(results: SetResults, setting: Setting) -> bool:
    return any(sheet.setting.game == setting.game for sheet in results.sheets)


def _variants(results: SetResults) -> list[list[SetRound]]:
    """Tables of unequal stacks that differ only in their prizes, bounties or habits."""
    alike: dict[object, list[SetRound]] = {}
    for solved in results.rounds:
        setting = solved.place.setting
        if setting.stacks and setting.variant and solved.place.hand is None:
            alike.setdefault((setting.name, solved.spot.table, solved.start), []).append(solved)
    return [tables for tables in alike.values() if 1 < len(tables) <= PANELS_ON_PAGE]


def _all_in_or_fold(results: SetResults, games: Sequence[RoundGame]) -> list[Chart]:
    """Each sweep's sheet and its grids seat by seat, and the variants side by side."""
    most = pushes_up_to(results)
    has_openers = any(game.by_opener for game in games)
    compared, stood_in_for = [], list[NashSeries]()
    for variants in comparisons(results):
        pages = comparing_charts(variants, most)
        if any(chart.priority is Priority.SHEET for chart in pages):
            stood_in_for += variants
        solved_instead = has_openers and next(iter(variants)).setting.opening
        compared += _at_best(Priority.REFERENCE, pages) if solved_instead else pages
    twins = [results.in_chips(series) for series in results.series]
    equilibria = [results.equilibrium(series) for series in results.series]
    charts: list[Chart] = []
    for series in sorted(results.series, key=equilibria.__contains__):
        if _has_sheet(results, series.setting):
            own = cheat_pages(series, Priority.SPARE, most)
        else:
            own = series_sheet(series, most, series in equilibria)
            first = Priority.EXTRA if charts or games else Priority.MAIN
            own += [] if has_own_grids(series) else cheat_pages(series, first, most)
        if series in stood_in_for or (has_openers and series.setting.opening):
            own = _at_best(Priority.REFERENCE, own)
        elif series in twins:
            own = _at_best(Priority.SPARE, own)
        elif series in equilibria:
            own = _at_best(Priority.EXTRA, own)
        charts += [*own, *adjusting_charts(series)]
    return [*_under("All-in or fold", charts), *_under("Side by side", compared)]


def _at_best(priority: Priority, charts: Iterable[Chart]) -> list[Chart]:
    return [replace(chart, priority=max(chart.priority, priority)) for chart in charts]


def _under(section: str, charts: Iterable[Chart]) -> list[Chart]:
    return [replace(chart, section=section) for chart in charts]


def _by_stack(results: SetResults) -> list[Chart]:
    charts = []
    opened: dict[Setting, list[NashSeries]] = {}
    for series in results.series:
        setting = series.setting
        if setting.opening and not setting.opponents:
            opened.setdefault(replace(setting, opening=None, opening_name=""), []).append(series)
        else:
            pages = stack_pages(series, results.equilibrium(series))
            charts += _under(f"By stack: {setting.label}", pages)
    for setting, group in opened.items():
        charts += _under(f"By stack: {setting.label}", opening_pages(group))
    return [replace(chart, as_picture=False) for chart in charts]


def _exact(results: SetResults, series: NashSeries) -> list[Chart]:
    twins = (
        ("at equilibrium", results.equilibrium(series)),
        ("for chips", results.in_chips(series)),
    )
    twin = next(((name, other) for name, other in twins if other), None)
    in_full = sum(len(charted(other)) for other in results.series) <= _MOST_IN_FULL
    charts = [
        replace(
            deepest_chart(series, number, twin),
            in_book=in_full or is_usual(series.decisions[number]),
        )
        for number in charted(series)
    ]
    if series.players == 2:
        charts = [replace(chart, line="") for chart in charts]
    return _under(f"Exact: {series.setting.label}", [*charts, *heads_up_charts(series)])


def _handout(results: SetResults, series: NashSeries, number: int) -> list[Chart]:
    """Its files are numbered, because nine stacks make too long a name."""
    setting, stem = series.setting, f"spot {number}"
    label, solved = page_label(setting), series.at(0, results.equilibrium(series))
    pages = Handout(solved, label, setting.starting_bounty).charts()
    charts = [replace(page, name=f"{stem} {page.part or page.title}") for page in pages]
    charts[:1] = [replace(chart, title=f"Spot {number}: the table") for chart in charts[:1]]
    charts.append(Chart(stem, "", frame=partial(spot_frame, series)))
    return _under(f"Spot {number}: {label}", charts)


def file_names(names: Sequence[tuple[str, str]]) -> list[str]:
    """For each (name, suffix). Names that differ only in what a slug drops each get a hash."""
    names = [(as_key(name), suffix) for name, suffix in names]
    plain = Counter((slug(name), suffix) for name, suffix in names)
    seen: Counter[tuple[str, str]] = Counter()
    files = []
    for name, suffix in names:
        again = "+" * seen[name, suffix]  # even the same name twice has two files
        seen[name, suffix] += 1
        files.append(f"{slug(name + again, plain[slug(name), suffix] > 1)}.{suffix}")
    return files
