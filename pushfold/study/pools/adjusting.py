"""What to do about a pool, and what that wins: solves at tables like those it was seen at."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pushfold.pool.model import Pool
from pushfold.pool.turns import Facing, Way
from pushfold.solving.push_fold import push_fold_setup, solve_push_fold
from pushfold.solving.question import Question
from pushfold.solving.whole_round import round_setup, solve_round
from pushfold.spot.nodes import Node, nodes_of
from pushfold.spot.positions import positions_at
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table
from pushfold.spot.typed_lines import read_steps
from pushfold.study.pools.fitting import Fit
from pushfold.study.pools.situations import Counts
from pushfold.study.sets.pool_tables import pool_pushes

STACKS, MOST_SEATS = (6.0, 10.0, 16.0), 6  # of the tables that `wins` is the mean of
_DRAWS = 24
_DIFFERENCES = 3
_SEATS_NEEDED = {"CO": 4, "BTN": 3}
_VERBS = {Way.OUT: "raise", Way.CALL: "limp", Way.RAISE: "raise", Way.ALL_IN: "all-in"}
_SHORTEST, _DEEPEST, _DEEPEST_SHOVE = 6, 20, 14  # bb, of the table that advice is given for


class Wins(NamedTuple):
    """In big blinds, in 100 hands."""

    mean: float
    low: float
    high: float


class UsualTable(NamedTuple):
    seats: int
    blinds: Blinds

    def spot(self, seats: int, stack: float) -> Spot:
        """With fewer seats, the rest have folded, and the big blind's ante stands in for theirs."""
        dead = round(self.blinds.ante * max(self.seats - seats, 0), 2)
        blinds = replace(self.blinds, bb_ante=self.blinds.bb_ante + dead)
        return Spot(Table((*[stack] * (seats - 1), stack + dead), blinds))


@dataclass(frozen=True)
class Difference:
    """A way in which the pool is unlike the equilibrium, and the decision that it changes."""

    counts: Counts
    node: Node  # against the pool
    any_two_up_to: float  # bb, for the small blind's all-in; 0 if that is not what it bears on


def wins(fit: Fit, pool: Pool, usual: UsualTable) -> Wins:
    """In all-in or fold, over every seat. The same ranges are also tried against like pools."""
    from pushfold.nash.response import model_near, pool_frequencies, valuation_of, winnings

    seats, draws, won = min(usual.seats, MOST_SEATS), list(fit.draws(_DRAWS)), []
    for stack in STACKS:
        best = solve_push_fold(push_fold_setup(Question(usual.spot(seats, stack), pool=pool)))
        assert best.adjustment and best.adjustment.wins is not None
        sound = best.adjustment.equilibrium
        model, change = model_near(valuation_of(sound)), best.frequencies - sound.frequencies
        tried = (model.value(pool_frequencies(sound, each)) for each in draws)
        won.append([best.adjustment.wins.sum(), *(winnings(each, change).sum() for each in tried)])
    mean, *others = 100 * np.mean(won, axis=0) / seats
    doubt = 2 * float(np.std(others, ddof=1))
    return Wins(float(mean), float(mean) - doubt, float(mean) + doubt)


def differences(counts: list[Counts], pool: Pool, usual: UsualTable) -> list[Difference]:
    """The largest that are more than luck, and from different facings as far as that goes."""
    ranked = sorted(counts, key=lambda each: -each.differences[each.plainest])
    ranked = [each for each in ranked if each.differences[each.plainest] > 0]
    firsts = list({each.situation.facing: each for each in reversed(ranked)}.values())
    ranked.sort(key=lambda each: all(each is not first for first in firsts))
    return [_difference(each, pool, usual) for each in ranked[:_DIFFERENCES]]


def _difference(counts: Counts, pool: Pool, usual: UsualTable) -> Difference:
    situation, way = counts.situation, counts.ways[counts.plainest]
    after = situation.after.format(_VERBS[way])
    if usual.seats < 4:  # those seats are not there
        after = after.replace("CO limp, BTN", "BTN limp, SB").replace("CO", "BTN")
    names = (situation.hero.replace("CO", "BTN") if usual.seats < 4 else situation.hero, after)
    hero = names[0].replace("BTN", "SB") if usual.seats == 2 else names[0]
    named = (count for name, count in _SEATS_NEEDED.items() if name in f"{hero} {after}")
    seats = max(named, default=min(usual.seats, 3))
    is_shove = situation.facing is Facing.ALL_IN or after.endswith("all-in")
    stack = round(min(max(counts.stack, _SHORTEST), _DEEPEST_SHOVE if is_shove else _DEEPEST))
    spot, steps = usual.spot(seats, stack), read_steps(positions_at(seats), after or None)
    question = Question(spot, tuple(steps), hero, pool=pool)
    if is_shove:
        setup = push_fold_setup(question)
        node = nodes_of(solve_push_fold(setup))[setup.asked or 0]
    else:
        solution = solve_round(round_ := round_setup(question))
        node = nodes_of(solution)[solution.numbers[round_.asked or ()]]
    any_two = 0.0
    if is_shove and hero == "SB":
        [table] = pool_pushes("", pool, usual.blinds, usual.seats, [usual.seats - 2])
        any_two = float(table.stacks.min())
    return Difference(counts, node, any_two)
