"""Every chart of a solved set, in the order of its book: what most players need comes first."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from pushfold.preflop.limits import round_notes
from pushfold.report.charts.by_stack import opening_pages, stack_pages
from pushfold.report.charts.chart import Chart, slug
from pushfold.report.charts.cheat_sheets import charted, cheat_sheets, is_usual, known_range_sheet
from pushfold.report.charts.comparing import adjusting_charts, comparing_charts, comparisons
from pushfold.report.charts.deepest import deepest_chart
from pushfold.report.charts.frames import round_frame, spot_frame
from pushfold.report.charts.heads_up import heads_up_charts
from pushfold.report.charts.learning import learning_charts
from pushfold.report.charts.prices import bet_size_chart
from pushfold.report.charts.rounds import RoundHandout
from pushfold.report.charts.solved import solved_spot
from pushfold.report.charts.spots import Handout
from pushfold.report.charts.stack_overviews import overview_charts
from pushfold.report.charts.stacks import stack_chart
from pushfold.spot.positions import as_key
from pushfold.study.sets.results import NashSeries, SetResults, SetRound
from pushfold.study.sets.setting import Setting

FRONT = "Cheat sheets"
# A book with more exact charts than this keeps its rarer calls to the cheat sheets and the CSVs.
_MOST_IN_FULL = 100


def set_charts(results: SetResults) -> list[Chart]:
    known = [stack_chart(table) for table in results.tables]
    compared = [chart for variants in comparisons(results) for chart in comparing_charts(variants)]
    sheets = cheat_sheets(results.series)
    if sum(chart.front for chart in compared) > len(comparisons(results)):
        # Pages that have all the variants stand in for each one's own.
        sheets = [replace(sheet, front=False) for sheet in sheets]
    charts = [
        *_under("More cheat sheets", sheets),
        *(chart for series in results.series for chart in adjusting_charts(series)),
        *_under("Side by side", compared),
        *known_range_sheet(known),
        *(
            chart
            for number, spot in enumerate(results.spots, 1)
            for chart in _handout(results, spot, number)
        ),
        *(chart for each in results.rounds for chart in _round(each)),
        *_by_stack(results),
        *_under(
            "Charts to learn", (c for series in results.series for c in learning_charts(series))
        ),
        *(chart for series in results.series for chart in _exact(results, series)),
        *known,
    ]
    if pushes := [table for table in results.tables if table.action == "push"]:
        charts += overview_charts(pushes)
    if results.bets:
        charts.append(replace(bet_size_chart(results.bets), front=True))
    front = _under(FRONT, (chart for chart in charts if chart.front))
    rest = [chart for chart in charts if not chart.front]
    # Pages by stack are looked up far more often than the rarer calls are.
    return front + sorted(rest, key=lambda chart: not chart.section.startswith("By stack"))


def _under(section: str, charts: Iterable[Chart]) -> list[Chart]:
    return [replace(chart, section=section) for chart in charts]


def _by_stack(results: SetResults) -> list[Chart]:
    charts = []
    opened: dict[Setting, list[NashSeries]] = {}
    for series in results.series:
        setting = series.setting
        if setting.opening and not setting.pool:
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
    label = replace(setting, stacks=None).label
    pages = Handout(solved_spot(series, results.equilibrium(series)), label).charts()
    charts = [replace(page, name=f"{stem} {page.part or page.title}") for page in pages]
    charts[:1] = [replace(chart, title=f"Spot {number}: {setting.label}") for chart in charts[:1]]
    charts.append(Chart(stem, "", frame=partial(spot_frame, series)))
    return _under(f"Spot {number}: {setting.label}", charts)


def _round(solved: SetRound) -> list[Chart]:
    limits, stem = round_notes(solved.spot, solved.all_in_or_fold), f"preflop {solved.label}"
    limits += ("This solve stopped short of its limits, so it is rougher.",) * (
        not solved.converged
    )
    handout = RoundHandout(solved, solved.habits, limits, solved.label)
    first, *rest = handout.charts(solved.start, solved.in_detail)
    charts = [
        replace(first, name=stem, title=f"The best play: {solved.label}"),
        *(replace(c, name=f"{stem} {c.title}", as_picture=False, front=False) for c in rest),
        Chart(stem, "", frame=partial(round_frame, solved, solved.start)),
    ]
    return _under(f"The best play: {solved.label}", charts)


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
