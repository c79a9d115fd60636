"""A sheet, made from many depths of one game, and then tried at others."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise
from math import ceil

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.preflop.actions import Sizes, usual_actions
from pushfold.preflop.setup import RoundSetup
from pushfold.solving.cache import solve_all
from pushfold.solving.whole_round import solve_rounds, trusted
from pushfold.spot.betting import ActionKind, Betting
from pushfold.spot.decisions import Decision
from pushfold.spot.lines import line_name
from pushfold.spot.patterns import Pattern, by_pattern, pattern_of
from pushfold.spot.solution import Solution
from pushfold.spot.table import Table
from pushfold.study.sets.definition import SheetSetting
from pushfold.study.sets.series import solve_each
from pushfold.study.sets.setting import Opponents
from pushfold.study.sets.sheets.fitting import Depths, beside, fit_grids, losses, places_among
from pushfold.study.sets.sheets.sheet import KINDS, RAISE, Named, Sheet, SheetGrid, Topic, Trial

_STEP = 0.5  # bb: a size, or whether a raise is offered, changes at no finer stacks
_NEAR = 0.3  # bb: to a band's edge


def solve_sheets(wanted: Sequence[SheetSetting], name: str) -> list[Sheet]:
    setups = [each.setup_at(depth) for each in wanted for depth in each.rounds]
    rounds = dict(solve_rounds(setups, f"Solving the sheets of {name}"))
    sheets = [
        _fitted(each, name, {d: trusted(rounds[each.setup_at(d).digest]) for d in each.rounds})
        for each in wanted
    ]
    jobs = {
        ("trial", each.digest, stack): partial(_tried, sheet, each.setup_at(stack), stack)
        for each, sheet in zip(wanted, sheets, strict=True)
        for stack in _trial_stacks(sheet)
    }
    tried = dict(solve_all(jobs, f"Trying the sheets of {name}"))
    return [
        replace(sheet, trials=tuple(tried[key] for key in jobs if key[1] == sheet.question))
        for sheet in sheets
    ]


def _fitted(wanted: SheetSetting, name: str, rounds: dict[float, Solution]) -> Sheet:
    setting = replace(wanted.setting, depths=wanted.short)

    def depths(opponents: Opponents, rounds: dict[float, Solution]) -> Depths:
        short = solve_each(
            [replace(setting, opponents=opponents)] * bool(wanted.short),
            f"the short stacks of {name}",
        )
        tables = {d: series.at(n) for series in short for n, d in enumerate(wanted.short)}
        return Depths(tables | rounds, wanted.low)

    grids = fit_grids(depths(setting.opponents, rounds))
    if setting.opponents:
        before = {d: each.adjustment.equilibrium for d, each in rounds.items() if each.adjustment}
        grids = list(beside(grids, depths(Opponents(), before)))
    setting = replace(setting, depths=(*wanted.short, *wanted.rounds))
    sheet = Sheet(setting, wanted.digest, tuple(grids))
    return replace(sheet, grids=tuple(_named(g, wanted) for g in grids if sheet.held(g).any()))


def _named(grid: SheetGrid, wanted: SheetSetting) -> SheetGrid:
    steps = range(int(grid.low / _STEP) + 1, ceil(grid.high / _STEP))
    edges = [grid.low, *(_STEP * step for step in steps), grid.high]
    tables = [wanted.setting.spot(sum(stacks) / 2).table for stacks in pairwise(edges)]
    sizes, named, bets = wanted.setup.shape.sizes, [], set()
    for member in grid.members:
        found: list[tuple[str, tuple[ActionKind, ...]] | None] = []
        for table in tables:
            if not (states := _walked(table, sizes, member)):
                found.append(None)
                continue
            actions = usual_actions(states[-1], sizes)
            places, _ = places_among([a.kind for a in actions], states[-1].faces_all_in)
            found.append((line_name(states), tuple(actions[place].kind for place in places)))
            bets.add(actions[places[RAISE]].amount)
        for alike, run in groupby(range(len(tables)), key=found.__getitem__):
            first, *_, last = [*run] * 2
            if alike:
                named.append(Named(*alike, edges[first], edges[last + 1]))
    return replace(grid, named=tuple(named), sizes=tuple(sorted(filter(None, bets))))


def _walked(table: Table, sizes: Sizes, pattern: Pattern) -> list[Betting] | None:
    """As `Betting.along`, if the table has that decision."""
    states = [Betting.start(table)]
    for seat, kind in (*pattern[1], (pattern[0], None)):
        while not states[-1].is_over and states[-1].seat != seat:
            states.append(states[-1].after(states[-1].stay_out))
        if states[-1].is_over:
            return None
        if kind:
            actions = [a for a in usual_actions(states[-1], sizes) if a.kind is kind]
            if not actions:
                return None
            states.append(states[-1].after(actions[0]))
    return states


def _trial_stacks(sheet: Sheet) -> list[float]:
    """A band does worst at its edges. So these are just over each, and under the first and last."""
    edges = sorted({grid.low for grid in sheet.grids if grid.topic is Topic.FIRST_IN})
    is_pushed = any(grid.topic is Topic.PUSH for grid in sheet.grids)
    under = {sheet.setting.depths[-1], *edges[:is_pushed]}
    return sorted({edge + _NEAR for edge in edges} | {edge - _NEAR for edge in under})


def _tried(sheet: Sheet, setup: RoundSetup, stack: float) -> Trial:
    from pushfold.preflop.exploiting import against_plays  # a kept solve needs no Numba
    from pushfold.preflop.solver import solve_setup

    (solved, best), plays = solve_setup(setup), sheet.plays(stack)
    nodes = by_pattern(best)
    first = np.array([losses(nodes[p], own) for p, own in plays.items() if p in nodes and not p[1]])
    lost = sum(_given_up(plays, best))
    trial = Trial(stack, float((first @ HAND_CHANCE).mean()), float(first.max()), lost)
    if best.adjustment:
        usual, equilibrium = sheet.at_equilibrium.plays(stack), best.adjustment.equilibrium
        return trial._replace(
            wins=sum(_given_up(usual, best)) - lost,
            risks=sum(_given_up(plays, equilibrium)) - sum(_given_up(usual, equilibrium)),
        )

    def actions(decision: Decision, betting: Betting) -> Floats | None:
        if (own := plays.get(pattern_of(decision))) is None:
            return None
        order = np.roll(np.arange(len(decision.actions)), -1)  # the all-in is first among them
        places, _ = places_among([decision.actions[n].kind for n in order], betting.faces_all_in)
        return np.eye(len(order))[order[places[own]]].T

    won = (against_plays(solved, actions).evs - best.evs) / best.blind_worth
    return trial._replace(exploited=float(won.mean()))


def _given_up(plays: dict[Pattern, Integers], best: Solution) -> Iterator[float]:
    """At each decision, a hand dealt to any one seat. The sum is what the plays lose in all."""
    nodes = by_pattern(best)
    for pattern in filter(nodes.__contains__, plays):
        node, often = nodes[pattern], np.full(169, nodes[pattern].reach)
        if node.has_acted:  # it comes here with the sheet's hands, not with the solution's
            first, (_, kind) = (node.seat, ()), pattern[1][0]
            line = node.decision.line[: len(nodes[first].decision.line) + 1]
            often *= nodes[first].reach / best.reach[best.numbers[line]]
            often *= plays.get(first) == KINDS.index(kind)
        yield float(often * losses(node, plays[pattern]) @ HAND_CHANCE) / best.spot.table.seats
