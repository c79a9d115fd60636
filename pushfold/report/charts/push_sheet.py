"""The sheet of a game that is all-in or fold: a page or two, on which like seats share a grid."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from math import inf

import numpy as np

from pushfold.cards import HAND_CHANCE
from pushfold.paper import PANELS_ON_PAGE
from pushfold.report.charts.chart import Chart, Priority, page
from pushfold.report.charts.cheat_sheets import charted, draw_picks, is_usual
from pushfold.report.charts.csv_tables import plays_frame
from pushfold.report.charts.threshold_chart import in_100_hands
from pushfold.report.drawing.canvas import Canvas
from pushfold.spot.betting import ALL_IN, ActionKind, Betting
from pushfold.spot.lines import line_name
from pushfold.study.sets.results import NashSeries, SetResults
from pushfold.study.sets.setting import Swept
from pushfold.study.sets.sheets.fitting import ALL_IN_UP_TO
from pushfold.study.sets.sheets.seat_groups import OTHER_SEATS, Group, Pair, grouped
from pushfold.study.sets.sheets.sheet import PlayRow
from pushfold.study.sets.thresholds import runs


def pushes_up_to(results: SetResults) -> float:
    """A book that has the best play, or is for a short stack, stops saying all-in at 10 bb."""
    is_short = any(s.setting.others and s.setting.swept is Swept.OWN for s in results.series)
    return ALL_IN_UP_TO if results.rounds or results.sheets or is_short else inf


def series_sheet(series: NashSeries, most: float = inf, is_twin: bool = False) -> list[Chart]:
    """Pushes first in stop at `most` big blinds. A twin is the equilibrium beside a pool."""
    numbers, label = _numbers_by_pair(series), series.setting.label
    table = Chart(f"sheet {label}", "", frame=lambda: plays_frame(list(_rows(series, most))))
    label += ", at equilibrium" * is_twin
    first = "Re-shoves" if series.setting.opening else "Pushes"
    sides = dict(zip((first, "Calls"), _grouped_sides(list(numbers), series.players), strict=True))
    if len(numbers) <= PANELS_ON_PAGE:
        sides = {" and ".join(filter(sides.get, sides)).capitalize(): list(chain(*sides.values()))}

    def draw(title: str, groups: Sequence[Group], canvas: Canvas) -> None:
        picks = [(series, numbers[g.middle], _all_in_caption(series, g)) for g in groups]
        cost = in_100_hands(_cost_of_sharing(series, groups))
        more = [("Cost", f"Like seats share a grid, which gives up {cost} in 100 hands.")]
        is_shared = any(len(group.members) > 1 for group in groups)
        draw_picks(title, label, picks, [series], canvas, more * is_shared, most)

    pages = [
        page(title, partial(draw, title, groups), Priority.SHEET, label, "sheet")
        for title, groups in sides.items()
        if groups
    ]
    return [*pages, table] if pages else []


def _rows(series: NashSeries, most: float) -> Iterator[PlayRow]:
    """A stack goes by the nearest half big blind, or else by the nearest that was solved."""
    numbers, depths = _numbers_by_pair(series), series.depths
    if series.simple:
        depths = np.unique(
            [depths[0], *np.arange(depths[0] // 0.5 + 1, 2 * depths[-1]) / 2, depths[-1]]
        )
    all_in = series.simple.all_in(depths) if series.simple else series.printed
    edges = np.array([depths[0], *(depths[1:] + depths[:-1]) / 2, depths[-1]])
    table = series.setting.full_spot.table
    for group in chain(*_grouped_sides(list(numbers), series.players)):
        for number in map(numbers.__getitem__, group.members):
            decision = series.decisions[number]
            states = Betting.along(table, decision.line)
            plays = states[-1].stay_out.kind, (ActionKind.CALL if decision.faces else ALL_IN.kind)
            is_push = not decision.faces and not series.setting.opening
            ends = edges.clip(max=most if is_push and series.simple else inf).tolist()
            name = line_name(states)
            for hand, own in enumerate(all_in[:, numbers[group.middle]].T):
                for first, last in sorted(runs(own) + runs(~own)):
                    if ends[first] < ends[last + 1]:
                        yield name, ends[first], ends[last + 1], hand, plays[int(own[first])]


def _all_in_caption(series: NashSeries, group: Group) -> str:
    positions = series.setting.positions
    seats, openers = group.seats(positions), group.openers(positions)
    if openers:
        return f"{seats} {'call' if seats == OTHER_SEATS else 'calls'} {openers}"
    return f"{seats} {'moves in' if series.setting.opening else 'pushes'}"


def _cost_of_sharing(series: NashSeries, groups: Sequence[Group]) -> float:
    """Over each seat's own grid, in big blinds a hand, as the mean over the seats and stacks."""
    numbers, lost = _numbers_by_pair(series), 0.0
    charts = series.simple.all_in(series.depths) if series.simple else series.printed
    for group in groups:
        for number in map(numbers.__getitem__, group.members):
            hands = HAND_CHANCE * series.held(number)
            changed = 1.0 * charts[:, number] - charts[:, numbers[group.middle]]
            each_time = (changed * series.gains_in_big_blinds[:, number]) @ hands / hands.sum()
            lost += float(np.mean(series.reach[:, number] * each_time))
    return lost / series.players


def has_own_grids(series: NashSeries) -> bool:
    """Whether its sheet has a grid for each decision."""
    shown = sum(map(len, _grouped_sides(list(_numbers_by_pair(series)), series.players)))
    return shown == sum(not series.locked[number] for number in charted(series))


def _numbers_by_pair(series: NashSeries) -> dict[Pair, int]:
    """Over an open, the only calls are the opener's."""
    numbers = [number for number in charted(series) if not series.locked[number]]
    return {
        (decision.seat, next(iter(decision.faces), None)): number
        for number in numbers
        if is_usual(decision := series.decisions[number]) or not series.setting.opening
    }


def _grouped_sides(pairs: Sequence[Pair], players: int) -> list[list[Group]]:
    return [
        grouped([pair for pair in pairs if (pair[1] is None) == first], players)
        for first in (True, False)
    ]
