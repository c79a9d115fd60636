"""Break-even and call charts, several to a page."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pushfold.report import wording
from pushfold.report.charts.chart import Chart, Priority, page
from pushfold.report.charts.cheat_sheets import IN_A_PICTURE
from pushfold.report.charts.stacks import from_seat, game_words, stack_chart
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import Cell, stack_grid
from pushfold.report.drawing.panels import Panel, chunks, draw_panels, draw_small_heading
from pushfold.study.sets.stack_table import StackTable

_ON_A_PAGE = 4  # their numbers are long
_LAID_OUT = 3  # pages of the first game's pushes that come before other games'
_ONLY_THAT_RANGE = "The stacks are exact, but only against a small blind who pushes that range."


def known_range_picture(tables: Sequence[StackTable]) -> list[Chart]:
    ranked = sorted(tables, key=lambda t: t.action != "push" or t.blinds.antes_text != "no ante")
    chosen = ranked[:IN_A_PICTURE]
    captions = [stack_chart(table).title for table in chosen]
    draw = partial(_draw, "Cheat sheet: against a known range", "", chosen, captions)
    return [Chart("cheat sheet known ranges", "", draw=draw, in_book=False)] * bool(chosen)


def known_range_pages(tables: Sequence[StackTable]) -> list[Chart]:
    """The first is a sheet, and starts with the ranges that were given names."""
    games: dict[tuple[str, str], list[StackTable]] = {}
    for table in tables:
        games.setdefault((table.action, game_words(table)), []).append(table)
    pages: list[Chart] = []
    for number, ((action, game), group) in enumerate(games.items()):
        group.sort(key=lambda table: (bool(table.ranking), table.perfect))
        title = f"Break-even: when to {action} against a known range"
        for place, some in enumerate(chunks(group, _ON_A_PAGE)):
            captions = [f"{action.capitalize()}{from_seat(t)} against: {t.name}" for t in some]
            names = " to ".join(dict.fromkeys((some[0].name, some[-1].name)))
            early = place < _LAID_OUT if number == 0 else action == "call" and not place
            early &= game == next(iter(games))[1]
            priority = Priority.MAIN if early else Priority.SPARE
            draw = partial(_draw, title, game, some, captions)
            tag = f"{names}{from_seat(some[0])}"
            pages.append(page(title, draw, priority, f"{action.capitalize()}, {game}", tag))
    return [replace(chart, priority=Priority.SHEET) for chart in pages[:1]] + pages[1:]


def _draw(
    title: str, game: str, tables: Sequence[StackTable], captions: Sequence[str], canvas: Canvas
) -> None:
    grids = [stack_grid(table.stacks) for table in tables]
    panels = [
        Panel(caption, list(map(_whole, grid.cells)), _range_words(table), stack_chart(table).name)
        for table, caption, grid in zip(tables, captions, grids, strict=True)
    ]
    pushes = any(table.action == "push" for table in tables)
    play = "Going all-in" if pushes else "Calling"
    subtitle = f"{play} beats folding up to this stack, in big blinds"
    subtitle += f" · {game}" * bool(game)
    notes = [
        (
            "Reading",
            "Pick the range nearest your opponent's. From 10 bb, stacks are rounded down.",
        ),
        ("Game", f"{wording.EFFECTIVE_STACK if tables[0].players == 2 else 'Stacks are equal.'}"),
        ("Trust", wording.NOT_THE_BEST_PLAY if pushes else _ONLY_THAT_RANGE),
    ]
    draw_panels(canvas, draw_small_heading(canvas, title, subtitle), panels, grids[0].legend, notes)


def _whole(cell: Cell) -> Cell:
    """From 10 bb, a small grid has no room for the tenths."""
    return replace(cell, text=cell.text[:2]) if cell.text[2:3] == "." else cell


def _range_words(table: StackTable) -> str:
    if table.perfect:
        return "The big blind sees your cards: the worst case"
    return f"{table.hands.percent:.0f}%: {wording.spaced(table.range_text)}"
