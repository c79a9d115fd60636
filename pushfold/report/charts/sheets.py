"""A game's sheet for all-in or fold: at most two pages, on which like seats share a grid."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from math import inf

import numpy as np

from pushfold.cards import HAND_CHANCE
from pushfold.report.charts.chart import Chart, Priority, page
from pushfold.report.charts.cheat_sheets import charted, draw_picks, is_usual
from pushfold.report.charts.learning import in_100_hands
from pushfold.report.charts.plays import held_by
from pushfold.report.charts.seat_groups import OTHER_SEATS, Group, Pair, grouped
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.panels import PANELS_ON_PAGE
from pushfold.study.sets.results import NashSeries


def series_sheet(series: NashSeries, most: float = inf) -> list[Chart]:
    """Pushes first in stop at `most` big blinds."""
    numbers, label = numbers_by_pair(series), series.setting.label
    first = "Re-shoves" if series.setting.opening else "Pushes"
    sides = dict(zip((first, "Calls"), grouped_sides(list(numbers), series.players), strict=True))
    if len(numbers) <= PANELS_ON_PAGE:
        sides = {" and ".join(filter(sides.get, sides)).capitalize(): list(chain(*sides.values()))}

    def draw(title: str, groups: Sequence[Group], canvas: Canvas) -> None:
        picks = [(series, numbers[g.middle], _all_in_caption(series, g)) for g in groups]
        cost = in_100_hands(_cost_of_sharing(series, groups))
        more = [("Cost", f"Like seats share a grid, which gives up {cost} in 100 hands.")]
        is_shared = any(len(group.members) > 1 for group in groups)
        draw_picks(title, label, picks, [series], canvas, more * is_shared, most)

    return [
        page(title, partial(draw, title, groups), Priority.SHEET, label, "sheet")
        for title, groups in sides.items()
        if groups
    ]


def _all_in_caption(series: NashSeries, group: Group) -> str:
    positions = series.setting.positions
    seats, openers = group.seats(positions), group.openers(positions)
    if openers:
        return f"{seats} {'call' if seats == OTHER_SEATS else 'calls'} {openers}"
    return f"{seats} {'moves in' if series.setting.opening else 'pushes'}"


def _cost_of_sharing(series: NashSeries, groups: Sequence[Group]) -> float:
    """Over each seat's own grid, in big blinds a hand, as the mean over the seats and stacks."""
    numbers, lost = numbers_by_pair(series), 0.0
    charts = series.simple.all_in(series.depths) if series.simple else series.printed
    for group in groups:
        for number in map(numbers.__getitem__, group.members):
            hands = HAND_CHANCE * held_by(series.decisions[number], series.setting.opening)
            changed = 1.0 * charts[:, number] - charts[:, numbers[group.middle]]
            each_time = (changed * series.gains_in_big_blinds[:, number]) @ hands / hands.sum()
            lost += float(np.mean(series.reach[:, number] * each_time))
    return lost / series.players


def has_own_grids(series: NashSeries) -> bool:
    """Whether its sheet has a grid for each decision."""
    shown = sum(map(len, grouped_sides(list(numbers_by_pair(series)), series.players)))
    return shown == sum(not series.locked[number] for number in charted(series))


def numbers_by_pair(series: NashSeries) -> dict[Pair, int]:
    """Over an open, the only calls are the opener's."""
    numbers = [number for number in charted(series) if not series.locked[number]]
    return {
        (decision.seat, next(iter(decision.faces), None)): number
        for number in numbers
        if is_usual(decision := series.decisions[number]) or not series.setting.opening
    }


def grouped_sides(pairs: Sequence[Pair], players: int) -> list[list[Group]]:
    return [
        grouped([pair for pair in pairs if (pair[1] is None) == first], players)
        for first in (True, False)
    ]
