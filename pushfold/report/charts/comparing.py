"""The same decisions side by side: stages beside chips, a growing bounty, a pool's habits."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats
from pushfold.paper import PANELS_ON_PAGE
from pushfold.report import wording
from pushfold.report.charts.by_stack import page_depths
from pushfold.report.charts.chart import Chart, Priority, page
from pushfold.report.charts.cheat_sheets import IN_A_PICTURE, Pick, charted, draw_picks, is_usual
from pushfold.report.charts.footnotes import (
    Footnote,
    bounty_in_blinds,
    for_equal_stacks,
    series_notes,
)
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import PAPER, Cell, shade
from pushfold.report.drawing.panels import TextTable, chunks, draw_small_heading, draw_tables, paged
from pushfold.study.sets.games import games_of
from pushfold.study.sets.results import NashSeries, SetResults
from pushfold.study.sets.setting import Swept

Variants = dict[NashSeries, str]  # each with what tells it from the others

_ROWS_ON_PAGE = 36


def comparisons(results: SetResults) -> list[Variants]:
    """Each game's variants with the same decisions, stacks and antes, and their twin in chips."""
    found = []
    for game in games_of(results):
        alike: dict[object, Variants] = {}
        for variant in game.variants:
            series, setting = variant.series, variant.series.setting
            if series in results.series:
                group = alike.setdefault((series.decisions, setting.depths, setting.blinds), {})
                if twin := results.in_chips(series):
                    group.setdefault(twin, "Chips")
                name = variant.name or setting.payoffs.label or "chips"
                group.setdefault(series, name[0].upper() + name[1:])
        for group in alike.values():
            found += [dict(some) for some in chunks(list(group.items()), IN_A_PICTURE)]
    return [group for group in found if len(group) > 1]


def shared_label(variants: Variants) -> str:
    """The parts of their labels that they all have."""
    first, *rest = (series.setting.label_parts() for series in variants)
    return ", ".join(part for part in first if all(part in other for other in rest))


def comparing_charts(variants: Variants, most: float) -> list[Chart]:
    """Pushes first in stop at `most` big blinds."""
    first, label = next(iter(variants)), shared_label(variants)
    decisions, numbers = first.decisions, charted(first)
    few = len(numbers) <= IN_A_PICTURE and not first.setting.opening
    numbers = [number for number in numbers if few or is_usual(decisions[number])]
    pushes = [number for number in numbers if not decisions[number].faces]
    calls = [number for number in numbers if decisions[number].faces]
    # Where the chart is by the pusher's stack, the calls are what it is for.
    for_calls = first.setting.swept is Swept.PUSHER
    charts = []
    if not first.setting.opening:
        title = "How wide each range is"
        draw = partial(_draw_widths, title, variants, [numbers] if few else [pushes, calls])
        charts.append(
            Chart(
                f"widths {label}",
                title,
                draw=draw,
                priority=Priority.MAIN,
                line=label,
                tag="widths",
            )
        )
    together = 1 if len(variants) % 2 else max(PANELS_ON_PAGE // len(variants), 1)  # whole rows
    for some in (*chunks(pushes, together), *chunks(calls[::-1] if few else calls, together)):
        leads = for_calls and any(n in calls and is_usual(decisions[n]) for n in some)
        charts += _side_by_side(variants, some, Priority.SHEET if leads else Priority.SPARE, most)
    return charts


def _side_by_side(
    variants: Variants, numbers: Sequence[int], priority: Priority, most: float
) -> list[Chart]:
    first, label = next(iter(variants)), shared_label(variants)
    decisions = [first.decisions[number] for number in numbers]
    captions = ", ".join(decision.caption for decision in decisions)
    title = f"Side by side: {captions}"
    picks = [
        (series, number, f"{decision.caption} · {name}")
        for number, decision in zip(numbers, decisions, strict=True)
        for series, name in variants.items()
    ]

    def draw(some: Sequence[Pick], canvas: Canvas) -> None:
        draw_picks(title, label, some, variants, canvas, _bounties(variants, numbers[0]), most)

    line = label
    if (opening := first.setting.opening) and first.setting.opening_text not in label:
        line += f", {first.setting.positions[opening.seat]} opens"
    return [page(title, partial(draw, some), priority, line, captions) for some in paged(picks)]


def _bounties(variants: Variants, number: int) -> list[Footnote]:
    first = next(iter(variants))
    depth = len(first.depths) // 2
    worths = {
        name: bounty_in_blinds(series.spot(depth, number), series.decisions[number])
        for series, name in variants.items()
    }
    ranked = sorted((worth, name) for name, worth in worths.items() if worth)
    ends = [f"{worth:.1f} bb ({name})" for worth, name in dict.fromkeys(ranked[:1] + ranked[-1:])]
    adds = "from " * (len(ends) > 1) + " to ".join(ends)
    return [("Bounty", f"Knocking out {first.depths[depth]:g} bb is worth {adds}.")] * bool(ends)


def _draw_widths(
    title: str, variants: Variants, kinds: Sequence[Sequence[int]], canvas: Canvas
) -> None:
    first, group = next(iter(variants)), list(variants)
    depths = page_depths(first)
    count = min(max(_ROWS_ON_PAGE // len(kinds) // len(variants), 1), len(depths))
    chosen = [int(part[len(part) // 2]) for part in np.array_split(depths, count)]
    tables = []
    for numbers in filter(None, kinds):
        rows = [
            (f"{first.depths[depth]:g} bb", name, [_width(series, depth, n) for n in numbers])
            for depth in chosen
            for series, name in variants.items()
        ]
        tables.append(TextTable("", [first.decisions[n].caption for n in numbers], rows))
    notes = [
        ("Reading", "The share of all hands that go all-in, in percent. A deeper shade is wider.")
    ]
    notes += _bounties(variants, kinds[-1][-1]) if kinds[-1] else []
    top = draw_small_heading(canvas, for_equal_stacks(title, first.setting), shared_label(variants))
    draw_tables(canvas, top, tables, [*notes, *series_notes(group)])


def _width(series: NashSeries, depth: int, number: int) -> Cell:
    if not series.decided[depth, number]:
        return Cell("", PAPER)
    held = series.held(number)
    share = float(HAND_CHANCE @ (series.frequencies[depth, number] * held))
    return Cell(f"{100 * share:.1f}", shade(0.7 * share**0.7))


def adjusting_charts(series: NashSeries) -> list[Chart]:
    """Against a pool: what each seat's new push wins and risks, at each stack."""
    numbers = [n for n, d in enumerate(series.decisions) if not d.all_in and not series.locked[n]]
    if not series.adjusting_wins.size or not numbers:
        return []
    title, label = "What adjusting wins and risks", series.setting.label

    def table(heading: str, per_hand: Floats) -> TextTable:
        most = max(series.adjusting_wins.max(), series.adjusting_risks.max(), 1e-9)
        rows = [
            (
                "",
                f"{series.depths[depth]:g} bb",
                [
                    Cell(f"{100 * x:.2f}", shade(0.6 * x / most))
                    for x in per_hand[depth, numbers].clip(0)
                ],
            )
            for depth in page_depths(series)
        ]
        return TextTable(heading, [series.decisions[n].position for n in numbers], rows)

    def draw(canvas: Canvas) -> None:
        tables = [table("Wins", series.adjusting_wins), table("Risks", series.adjusting_risks)]
        reading = (
            f"{wording.WINS_AND_RISKS}, in bb per 100 hands dealt to that seat. The full book "
            "shows which hands join each range and which leave it."
        )
        notes = [("Reading", reading), *series_notes([series])]
        draw_tables(canvas, draw_small_heading(canvas, title, label), tables, notes)

    return [
        Chart(
            f"nash {label} adjusting",
            title,
            draw=draw,
            priority=Priority.MAIN,
            line=label,
            tag="adjusting",
        )
    ]
