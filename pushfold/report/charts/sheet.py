"""A game's sheet: at most two pages that are enough to play from, on which like seats share a grid.

A hand's number comes from all-in or fold. Where the whole round is solved too, its colour is the
play with a deeper stack, or against a raise.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from math import inf

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Integers
from pushfold.report.charts.chart import Chart, Priority, page
from pushfold.report.charts.cheat_sheets import charted, draw_picks, is_usual
from pushfold.report.charts.footnotes import Footnote, sweep_notes, table_notes
from pushfold.report.charts.node_grids import KIND_WORDS
from pushfold.report.charts.picks import Pattern, by_pattern, interest
from pushfold.report.charts.seat_groups import OTHER_SEATS, Group, Pair, grouped
from pushfold.report.charts.threshold_chart import NEVER, in_100_hands, plainest_grid
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import Cell, action_fills
from pushfold.report.drawing.panels import PANELS_ON_PAGE, Panel, draw_panels, draw_small_heading
from pushfold.report.prize_wording import page_label
from pushfold.spot.betting import Action, ActionKind
from pushfold.spot.nodes import Node
from pushfold.spot.solution import Solution
from pushfold.study.sets.games import RoundGame
from pushfold.study.sets.results import NashSeries, SetRound

KINDS = (ActionKind.FOLD, ActionKind.CALL, ActionKind.RAISE, ActionKind.ALL_IN)
# In big blinds. Of plays that earn the same, the one that the solution makes most is taken.
_HABIT = 0.1

ALL_IN_UP_TO = 10.0  # bb: with more, a book that has the best play does not say all-in or fold

_FILLS = action_fills([Action(kind) for kind in KINDS])
_LEGEND = [Cell(KIND_WORDS[kind], fill) for kind, fill in zip(KINDS, _FILLS, strict=True)]
_TITLES = ("First in", "When a seat has come in")
_BIG_3BET = "A 3-bet that would take over a third of your stack is all-in."


class StackBand:
    """One game's tables at several depths, over which each hand has one play."""

    def __init__(self, tables: Sequence[Solution]) -> None:
        self._tables = list(map(by_pattern, tables))

    def nodes(self, pattern: Pattern) -> list[Node]:
        return [table[pattern] for table in self._tables if pattern in table]

    @property
    def patterns(self) -> list[Pattern]:
        return list(dict.fromkeys(chain(*self._tables)))

    def sizes(self, pattern: Pattern) -> str:
        """Such as `raise to 5-6`, if a raise is offered."""
        actions = [action for node in self.nodes(pattern) for action in node.decision.actions]
        sizes = sorted({action.amount for action in actions if action.amount})
        ends = dict.fromkeys(f"{size:g}" for size in (*sizes[:1], *sizes[-1:]))
        return f"raise to {'-'.join(ends)}" * bool(sizes)

    def plays(self, pattern: Pattern) -> Integers | None:
        """[hand] which of the `KINDS` earns most over the stacks. None if it never comes up."""
        if not (nodes := self.nodes(pattern)):
            return None
        scores, offered = np.zeros((len(KINDS), 169)), np.zeros(len(KINDS), bool)
        for node in nodes:
            places, own = _places(node)
            scores += node.reach * (node.gains + _HABIT * node.strategy)[places]
            offered |= own
        return np.asarray(np.where(offered[:, None], scores, -np.inf).argmax(axis=0))


def _loss(node: Node, plays: Integers) -> float:
    """What those `KINDS` give up to the solution there, in big blinds a deal."""
    taken = node.gains[_places(node)[0][plays], np.arange(169)]
    best, hands = (node.strategy * node.gains).sum(axis=0), HAND_CHANCE * node.held
    return float(node.reach * hands @ (best - taken) / max(hands.sum(), 1e-300))


def _places(node: Node) -> tuple[Integers, Flags]:
    """[kind] its play there, and whether it is offered. A raise that is not is all-in."""
    found = {play.action.kind: n for n, play in reversed(list(enumerate(node.plays)))}
    found[ActionKind.FOLD] = 0
    places = [found.get(kind, 0 if kind is ActionKind.CALL else -1) for kind in KINDS]
    return np.array(places), np.array([kind in found for kind in KINDS])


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
            hands = HAND_CHANCE * series.held(number)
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
        stacks = StackBand(tables)
        plays = {group: stacks.plays(_pattern(group.middle)) for group in groups}
        found = {group: own for group, own in plays.items() if own is not None}
        panels = [
            Panel(_caption(g, setting.positions), _cells(own), stacks.sizes(_pattern(g.middle)))
            for g, own in found.items()
        ]
        lost = sum(
            _loss(turn, own)
            for group, own in found.items()
            for pair in group.members
            for turn in stacks.nodes(_pattern(pair))
        )
        reading = ("Reading", f"Make the play of the hand's colour. {_BIG_3BET}")
        notes = [reading, *table_notes(tables[0]), _trust(tables, lost)]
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
    def _stacks(self) -> StackBand:
        return StackBand(self.deep)

    def _draw(self, title: str, shown: Sequence[int], canvas: Canvas) -> None:
        groups = [group for side in shown for group in self.sides[side]]
        panels = list(map(self._panel, groups))
        room = PANELS_ON_PAGE if len(panels) > 4 or len(shown) > 1 else 4
        for pattern in self._others(shown)[: room - len(panels)]:
            caption = self._stacks.nodes(pattern)[0].caption
            panels.append(
                Panel(caption, _cells(self._stacks.plays(pattern)), self._stacks.sizes(pattern))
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
            *sweep_notes([self.series]),
            self._trust,
        ]
        label = f"The sheet to play from · {self.series.setting.label}"
        draw_panels(canvas, draw_small_heading(canvas, title, label), panels, _LEGEND, notes)

    def _panel(self, group: Group) -> Panel:
        is_first = group.middle[1] is None
        grid = plainest_grid(
            self.series, self.numbers[group.middle], ALL_IN_UP_TO if is_first else inf
        )
        colours = _cells(self._stacks.plays(_pattern(group.middle)))
        cells = [
            replace(colour, text=" " if cell.text == NEVER else cell.text)
            for cell, colour in zip(grid.cells, colours, strict=True)
        ]
        sizes = self._stacks.sizes(_pattern(group.middle))
        return Panel(_caption(group, self.series.setting.positions), cells, sizes)

    def _others(self, shown: Sequence[int]) -> list[Pattern]:
        """For any room left: an opener's second turn on the front, and limps on the back."""

        def side_of(pattern: Pattern) -> int | None:
            seat, turns = pattern
            if turns and turns[0][0] == seat:
                return 0
            return 1 if [kind for _, kind in turns] == [ActionKind.CALL] else None

        patterns = [pattern for pattern in self._stacks.patterns if side_of(pattern) in shown]
        return sorted(patterns, key=lambda s: -sum(map(interest, self._stacks.nodes(s))))

    @cached_property
    def _trust(self) -> Footnote:
        assert self.series.simple
        tables = [each for each in self.game.rounds if each.place.depth >= ALL_IN_UP_TO]
        stacks, lost = StackBand(tables), 0.0
        for group in (group for side in self.sides for group in side):
            numbers = self.series.simple.max_bb[self.numbers[group.middle]]
            colours = self._stacks.plays(_pattern(group.middle))
            for pair in group.members:
                for kind in (ActionKind.RAISE, ActionKind.ALL_IN)[: 1 + (pair[1] is not None)]:
                    for node in stacks.nodes(_pattern(pair, kind)):
                        depth = min(node.spot.table.stacks[0], self.series.depths[-1])
                        by_number = kind is ActionKind.ALL_IN or (
                            pair[1] is None and depth <= ALL_IN_UP_TO
                        )
                        plays = (len(KINDS) - 1) * (depth <= numbers) if by_number else colours
                        lost += 0 if plays is None else _loss(node, plays)
        return _trust(tables, lost)


def _pattern(pair: Pair, kind: ActionKind = ActionKind.RAISE) -> Pattern:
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


def _trust(tables: Sequence[SetRound], lost: float) -> Footnote:
    """`lost` is by all the seats, at all the tables."""
    a_hand = lost / len(tables) / tables[0].spot.table.seats
    return "Trust", (
        f"With {_span(tables)}, this sheet gives up {in_100_hands(a_hand)} in 100 hands to the "
        "best play, if nobody adjusts to it."
    )
