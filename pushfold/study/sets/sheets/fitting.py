"""A sheet's grids, from one game's solutions at many depths.

First in, there are as few bands of stack as keep every solved depth within the limits. The answers
have two bands, and the calls of an all-in have a number for each hand.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats, Integers
from pushfold.spot.betting import ActionKind
from pushfold.spot.nodes import Node
from pushfold.spot.patterns import Pattern, by_pattern
from pushfold.spot.solution import Solution
from pushfold.study.sets.chart_to_learn import best_chart
from pushfold.study.sets.sheets.plain_ranges import plain_plays
from pushfold.study.sets.sheets.sheet import CALL, FOLD, KINDS, SheetGrid, Topic
from pushfold.study.sets.sheets.topics import Shared, shared_grids

ALL_IN_UP_TO = 10.0  # bb: with more, a book that has the best play does not say all-in or fold

# The limits first in, in big blinds. Another solve may do a little worse, so each leaves room. What
# a decision needs shrinks as the root of the seats that it is the mean of.
_A_DECISION, _ROOM, _A_HAND = 0.004, 0.0008, 0.26
_HOPELESS = 1.5  # times the limits: no wider band will meet them
_FEELS_LOSS = 0.1  # bb: a hand's loss counts double at this size, so that none piles up
_HABIT = 0.01  # bb: of plays that earn the same, the one that the solution makes is taken

Band = tuple[float, float]  # over the first stack, and up to the second


class _Bands(NamedTuple):
    """The least of these is the best."""

    over: int  # the limits, in tenths of them
    number: int
    squares: float  # of each one's loss, in times the limits
    edges: tuple[float, ...]


class Depths:
    """One game's solutions, by their depth."""

    def __init__(self, tables: Mapping[float, Solution], low: float) -> None:
        self.nodes = {depth: by_pattern(tables[depth]) for depth in sorted(tables)}
        self.positions = tables[max(tables)].spot.table.positions
        self.low, self.high, self.grid = low, max(tables), cache(self._grid)

    def grids(self, topic: Topic, band: Band) -> list[SheetGrid]:
        each = (self.grid(topic, shared, band) for shared in shared_grids(topic, self.positions))
        return list(filter(None, each))

    def turns(self, members: Sequence[Pattern], band: Band) -> list[tuple[float, Node]]:
        """With those at its lower edge, which stand for the stacks just over it."""
        depths = (depth for depth in self.nodes if band[0] <= depth <= band[1])
        return [
            (d, self.nodes[d][each]) for d in depths for each in members if each in self.nodes[d]
        ]

    def _grid(self, topic: Topic, shared: Shared, band: Band) -> SheetGrid | None:
        if not (turns := self.turns(shared.members, band)):
            return None
        cells = _numbers(topic, turns, band) if topic.has_numbers else _plays(topic, turns)
        return SheetGrid(topic, *shared, *band, tuple(cells.tolist()))


def fit_grids(depths: Depths) -> list[SheetGrid]:
    cut, *_ = edges = _first_in_edges(depths)
    whole, bands = (depths.low, depths.high), list(pairwise(edges))
    halves = min(
        ([(cut, edge), (edge, depths.high)] for edge in edges[1:-1]),
        key=lambda two: sum(
            _a_deal(depths, g) for b in two for g in depths.grids(Topic.VS_RAISE, b)
        ),
        default=bands,
    )
    wanted = {
        Topic.PUSH: [(depths.low, cut)] * (cut > depths.low),
        Topic.FIRST_IN: bands,
        Topic.VS_RAISE: halves,
        Topic.VS_ALL_IN: [whole],
        Topic.VS_RESHOVE: [(cut, depths.high)] * bool(bands),
        Topic.VS_LIMP: halves,
        Topic.VS_RERAISE: [(cut, depths.high)] * bool(bands),
    }
    return [g for topic, own in wanted.items() for band in own for g in depths.grids(topic, band)]


def beside(grids: Sequence[SheetGrid], equilibrium: Depths) -> Iterator[SheetGrid]:
    """Each with the equilibrium's plays for the same seats and stacks."""
    for grid in grids:
        usual = equilibrium.grid(
            grid.topic, Shared(grid.caption, grid.members), (grid.low, grid.high)
        )
        yield replace(grid, usual=usual.cells if usual else ())


def _first_in_edges(depths: Depths) -> tuple[float, ...]:
    """The first is where all-in or fold ends. If no bands meet the limits, the nearest."""
    limit = _A_DECISION - _ROOM / sqrt(len(depths.positions) - 1)
    whole = (depth for depth in depths.nodes if depth % 1 == 0 or depth == depths.low)
    stops = [*(depth for depth in whole if depths.low <= depth < depths.high), depths.high]

    @cache
    def excess(topic: Topic, band: Band) -> float:
        lost: dict[float, list[Floats]] = {}
        for grid in depths.grids(topic, band):
            for depth, node in depths.turns(grid.members, band):
                if depth >= stops[0]:  # under that, there is only all-in or fold to go by
                    lost.setdefault(depth, []).append(losses(node, grid.plays(depth)))
        each = (np.array(own) for own in lost.values())
        return max(
            (max((own @ HAND_CHANCE).mean() / limit, own.max() / _A_HAND) for own in each),
            default=0,
        )

    best = _fewest_bands(stops, partial(excess, Topic.FIRST_IN))
    cuts = (cut for cut in stops[1:] if cut <= ALL_IN_UP_TO)
    ways = [best[cut] for cut in cuts if excess(Topic.PUSH, (depths.low, cut)) <= 1]
    ways = [way._replace(number=way.number + (stops[0] == depths.low)) for way in ways]  # its page
    return min([best[stops[0]], *ways]).edges


def _fewest_bands(stops: Sequence[float], excess: Callable[[Band], float]) -> dict[float, _Bands]:
    """From each stop to the last. `excess` is what a band loses, in times the limits."""
    best = {stops[-1]: _Bands(0, 0, 0, (stops[-1],))}
    for first, low in reversed(list(enumerate(stops[:-1]))):
        ways, least = [], 1.0
        for below, high in pairwise(stops[first:]):
            least = max(least, excess((below, high)))
            if (own := excess((low, high))) > _HOPELESS * least:
                break
            over, number, squares, edges = best[high]
            over += max(ceil(10 * (own - 1)), 0)
            ways.append(_Bands(over, number + 1, squares + own**2, (low, *edges)))
        best[low] = min(ways)
    return best


def _plays(topic: Topic, turns: Sequence[tuple[float, Node]]) -> Integers:
    costs, offered, total = np.zeros((len(KINDS), 169)), np.zeros(len(KINDS)), 0.0
    for _, node in turns:
        places, own = places_of(node)
        lost = (node.gains.max(axis=0) - node.gains)[places]
        weight = node.reach
        if topic is Topic.FIRST_IN:
            weight, lost = 1.0, lost + lost**2 / _FEELS_LOSS
        costs += weight * (lost - _HABIT * node.strategy[places])
        offered, total = offered + own, total + weight
    limps = topic is Topic.FIRST_IN and turns[0][1].spot.table.seats == 2
    return plain_plays(costs / total, offered > len(turns) / 2, topic is Topic.VS_LIMP, limps)


def _numbers(topic: Topic, turns: Sequence[tuple[float, Node]], band: Band) -> Integers:
    """A number takes in the big blind below it, so it is judged at two points in that."""
    by_depth: dict[float, list[Node]] = {}
    for depth, node in turns:
        by_depth.setdefault(depth, []).append(node)
    gains = [
        np.average(
            [node.gains[places_of(node)[0][topic.goes_on]] for node in nodes],
            axis=0,
            weights=[1.0 if topic is Topic.PUSH else node.reach + 1e-12 for node in nodes],
        )
        for nodes in by_depth.values()
    ]
    stacks = np.arange(int(band[0]), ceil(band[1]), 0.5) + 0.25
    between = np.transpose([np.interp(stacks, list(by_depth), own) for own in np.transpose(gains)])
    return best_chart(stacks, between)


def _a_deal(depths: Depths, grid: SheetGrid) -> float:
    turns = depths.turns(grid.members, (grid.low, grid.high))
    return sum(
        n.reach * float(losses(n, grid.plays(d)) @ HAND_CHANCE) for d, n in turns if d > grid.low
    )


def losses(node: Node, plays: Integers) -> Floats:
    """[hand] what those `KINDS` give up to the best play there, in big blinds."""
    return np.asarray(
        node.gains.max(axis=0) - node.gains[places_of(node)[0][plays], np.arange(169)]
    )


def places_of(node: Node) -> tuple[Integers, Flags]:
    """[kind] its play there, and whether it is offered."""
    return places_among([play.action.kind for play in node.plays], node.betting.faces_all_in)


def places_among(kinds: Sequence[ActionKind], faces_all_in: bool) -> tuple[Integers, Flags]:
    """The first of the `kinds` stays out. A raise that is not among them is all-in."""
    found = {KINDS[FOLD]: 0} | {kind: kinds.index(kind) for kind in kinds[1:]}
    places = [found.get(k, 0 if k is KINDS[CALL] and not faces_all_in else -1) for k in KINDS]
    return np.array(places), np.array([kind in found for kind in KINDS])
