"""A game's sheet where the whole round is solved: at most two pages, which are enough to play from.

A hand's number comes from all-in or fold. Its colour is the play with a deeper stack, or against a
raise.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from math import inf

import numpy as np

from pushfold.cards import Integers
from pushfold.report.charts.assumptions import Note, series_notes
from pushfold.report.charts.chart import Chart, Priority, page
from pushfold.report.charts.deepest import NEVER
from pushfold.report.charts.learning import in_100_hands, plainest_grid
from pushfold.report.charts.one_colour import KINDS, Stacks, all_in_or_fold, loss
from pushfold.report.charts.round_panels import KIND_WORDS, table_notes, turn_caption
from pushfold.report.charts.round_picks import Shape, interest
from pushfold.report.charts.seat_groups import Group, Pair, grouped
from pushfold.report.charts.sheets import grouped_sides, numbers_by_pair, series_sheet
from pushfold.report.charts.stakes import page_label
from pushfold.report.drawing.action_cells import action_fills
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import Cell
from pushfold.report.drawing.panels import PANELS_ON_PAGE, Panel, draw_panels, draw_small_heading
from pushfold.spot.betting import Action, ActionKind
from pushfold.study.sets.results import NashSeries, SetRound
from pushfold.study.sets.round_games import RoundGame

ALL_IN_UP_TO = 10.0  # bb: with more, a book that has the best play does not say all-in or fold

_FILLS = action_fills([Action(kind) for kind in KINDS])
_LEGEND = [Cell(KIND_WORDS[kind], fill) for kind, fill in zip(KINDS, _FILLS, strict=True)]
_TITLES = ("First in", "When a seat has come in")
_BIG_3BET = "A 3-bet that would take over a third of your stack is all-in."


def game_sheet(series: NashSeries, game: RoundGame) -> list[Chart]:
    """With no colours, unless there are stacks on both sides of `ALL_IN_UP_TO`."""
    has_numbers = series.simple and series.depths[1] <= ALL_IN_UP_TO < series.depths[-1]
    if has_numbers and game.rounds[-1].place.depth > ALL_IN_UP_TO:
        return _Coloured(series, game).pages()
    return series_sheet(series, ALL_IN_UP_TO)


def answers_sheet(game: RoundGame) -> list[Chart]:
    """Against a raise: one side for the shorter stacks, and one for the deeper."""
    setting, half = game.setting, (len(game.rounds) + 1) // 2
    pairs: list[Pair] = [(s, opener) for s in range(setting.players) for opener in range(s)]
    groups, pages = grouped(pairs, setting.players), []

    def draw(title: str, tables: Sequence[SetRound], canvas: Canvas) -> None:
        stacks = Stacks(tables)
        plays = {group: stacks.plays(_shape(group.middle)) for group in groups}
        found = {group: own for group, own in plays.items() if own is not None}
        panels = [
            Panel(_caption(g, setting.positions), _cells(own), stacks.sizes(_shape(g.middle)))
            for g, own in found.items()
        ]
        lost = sum(
            loss(*turn, own)
            for group, own in found.items()
            for pair in group.members
            for turn in stacks.turns(_shape(pair))
        )
        reading = ("Reading", f"Make the play of the hand's colour. {_BIG_3BET}")
        notes = [reading, *table_notes(tables)[:-1], _trust(tables, lost)]
        top = draw_small_heading(canvas, title, f"The sheet to play from · {page_label(setting)}")
        draw_panels(canvas, top, panels, _LEGEND, notes)

    for tables in filter(None, (game.rounds[:half], game.rounds[half:])):
        title = f"Against a raise, with {_span(tables)}"
        pages.append(
            page(title, partial(draw, title, tables), Priority.SHEET, setting.label, "sheet")
        )
    return pages


class _Coloured:
    def __init__(self, series: NashSeries, game: RoundGame) -> None:
        self.series, self.game, self.numbers = series, game, numbers_by_pair(series)
        self.deep = [each for each in game.rounds if each.place.depth > ALL_IN_UP_TO]
        self.sides = grouped_sides(list(self.numbers), series.players)

    def pages(self) -> list[Chart]:
        sides = {title: [side] for side, title in enumerate(_TITLES)}
        if self.series.players == 2:
            sides = {"First in, and the answers": [0, 1]}
        label = self.series.setting.label
        return [
            page(title, partial(self._draw, title, shown), Priority.SHEET, label, "sheet")
            for title, shown in sides.items()
        ]

    @cached_property
    def _stacks(self) -> Stacks:
        return Stacks(self.deep)

    def _draw(self, title: str, shown: Sequence[int], canvas: Canvas) -> None:
        groups = [group for side in shown for group in self.sides[side]]
        panels = list(map(self._panel, groups))
        room = PANELS_ON_PAGE if len(panels) > 4 or len(shown) > 1 else 4
        for shape in self._others(shown)[: room - len(panels)]:
            caption = turn_caption(*self._stacks.turns(shape)[0])
            panels.append(
                Panel(caption, _cells(self._stacks.plays(shape)), self._stacks.sizes(shape))
            )
        deepest, limit = self.deep[-1].place.depth, f"{ALL_IN_UP_TO:g} bb"
        numbers = (
            f"First in with {limit} or less, go all-in if your stack is at most the number, and "
            "else fold.",
            "Call an all-in if the smaller stack, in big blinds, is at most the number.",
        )
        colours = (
            f"With over {limit}, and up to {deepest:g}, make the play of the hand's colour.",
            f"Against a raise, play the colour at any stack. {_BIG_3BET}",
        )
        notes = [
            ("Number", " ".join(numbers[side] for side in shown)),
            ("Colour", " ".join(colours[side] for side in shown)),
            *series_notes([self.series])[:-1],
            self._trust,
        ]
        label = f"The sheet to play from · {self.series.setting.label}"
        draw_panels(canvas, draw_small_heading(canvas, title, label), panels, _LEGEND, notes)

    def _panel(self, group: Group) -> Panel:
        is_first = group.middle[1] is None
        grid = plainest_grid(
            self.series, self.numbers[group.middle], ALL_IN_UP_TO if is_first else inf
        )
        colours = _cells(self._stacks.plays(_shape(group.middle)))
        cells = [
            replace(colour, text=" " if cell.text == NEVER else cell.text)
            for cell, colour in zip(grid.cells, colours, strict=True)
        ]
        sizes = self._stacks.sizes(_shape(group.middle))
        return Panel(_caption(group, self.series.setting.positions), cells, sizes)

    def _others(self, shown: Sequence[int]) -> list[Shape]:
        """For any room left: an opener's second turn on the front, and limps on the back."""

        def side_of(shape: Shape) -> int | None:
            seat, turns = shape
            if turns and turns[0][0] == seat:
                return 0
            return 1 if [kind for _, kind in turns] == [ActionKind.CALL] else None

        shapes = [shape for shape in self._stacks.shapes if side_of(shape) in shown]
        return sorted(shapes, key=lambda s: -sum(interest(*turn) for turn in self._stacks.turns(s)))

    @cached_property
    def _trust(self) -> Note:
        assert self.series.simple
        tables = [each for each in self.game.rounds if each.place.depth >= ALL_IN_UP_TO]
        stacks, lost = Stacks(tables), 0.0
        for group in (group for side in self.sides for group in side):
            numbers = self.series.simple.max_bb[self.numbers[group.middle]]
            colours = self._stacks.plays(_shape(group.middle))
            for pair in group.members:
                for kind in (ActionKind.RAISE, ActionKind.ALL_IN)[: 1 + (pair[1] is not None)]:
                    for solved, number in stacks.turns(_shape(pair, kind)):
                        depth = min(solved.spot.table.stacks[0], self.series.depths[-1])
                        by_number = kind is ActionKind.ALL_IN or (
                            pair[1] is None and depth <= ALL_IN_UP_TO
                        )
                        plays = all_in_or_fold(depth <= numbers) if by_number else colours
                        lost += 0 if plays is None else loss(solved, number, plays)
        return _trust(tables, lost)


def _shape(pair: Pair, kind: ActionKind = ActionKind.RAISE) -> Shape:
    seat, opener = pair
    return seat, () if opener is None else ((opener, kind),)


def _caption(group: Group, positions: Sequence[str]) -> str:
    openers = group.openers(positions)
    return f"{group.seats(positions)} {f'vs {openers}' if openers else 'first in'}"


def _cells(plays: Integers | None) -> list[Cell]:
    return [Cell("", _FILLS[kind]) for kind in (np.zeros(169, int) if plays is None else plays)]


def _span(tables: Sequence[SetRound]) -> str:
    depths = (f"{each.place.depth:g}" for each in (tables[0], tables[-1]))
    return f"{' to '.join(dict.fromkeys(depths))} bb"


def _trust(tables: Sequence[SetRound], lost: float) -> Note:
    """`lost` is by all the seats, at all the tables."""
    a_hand = lost / len(tables) / tables[0].spot.table.seats
    return "Trust", (
        f"With {_span(tables)}, this sheet gives up {in_100_hands(a_hand)} in 100 hands to the "
        "best play, if nobody adjusts to it."
    )
