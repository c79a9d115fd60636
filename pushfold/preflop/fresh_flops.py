"""Flops solved on the spot, on real deals, for the table's own ranges, stacks and payoffs.

That takes about a second a pot. The library is least sure under prizes and with narrow ranges, so
the solver mends it at those of them that matter most. The judge solves them all, on other boards.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.equity.kernels import on_all_cores
from pushfold.preflop.flop_edges import FlopEdges
from pushfold.preflop.flops.buckets import bucket_table, every_flop
from pushfold.preflop.flops.games import Flop, SolvedFlop, order_of_play
from pushfold.preflop.flops.library import shipped_library
from pushfold.preflop.model import Edges
from pushfold.preflop.solved import Solved
from pushfold.preflop.tidying import losses
from pushfold.progress import track

_SEED = 2**31  # not one that the judge is given
_ITERATIONS, _TRIES = 160, 12  # tries are on each board
_MOST_POTS = 20  # at a time
# The library's error, in pots, beyond a fresh solve's own: for each unit of risk, and with a range
# of under `_NARROW` of the hands, such as a 3-bet's.
_RISK_ERROR, _NARROW_ERROR, _NARROW = 0.03, 0.012, 0.08
_WITHIN = 0.5  # big blinds' worth: an error could bring in a play that is so near to the best
_LEAST_STAKE = 0.01  # that error in big blinds, times how often it bears on a decision


@lru_cache(maxsize=1)
def boards(seed: int) -> Integers:
    return bucket_table(every_flop(np.random.default_rng(seed)))


@dataclass(frozen=True, eq=False)
class Mended:
    """`Edges`: the library's, less its errors in the pots that have been solved."""

    library: Edges
    values: Floats | float = 0.0
    means: Floats | float = 0.0
    hands: Mapping[int, Floats] = field(default_factory=dict)  # by terminal: see `_hands`

    def __call__(self, ranges: Floats) -> tuple[Floats, Floats]:
        values, means = self.library(ranges)
        return values - self.values, means - self.means

    def again(self, solved: Solved) -> Self:
        """With the pots solved that matter most, and that were not, or whose ranges have moved."""
        if not (terminals := self._worth_solving(solved)):
            return self
        game, table = solved.game, boards(_SEED)
        edges, overall = self(solved.ranges)
        values, means = self.values + np.zeros_like(edges), self.means + np.zeros_like(overall)

        def mend(terminal: int) -> None:
            random = np.random.default_rng((_SEED, terminal))
            by_leaf, fresh = play_flop(solved, terminal, table, _ITERATIONS, _TRIES, random)
            means[terminal] += overall[terminal] - fresh
            for leaf, by_hand in by_leaf.items():
                hands = solved.ranges[game.own_moves[leaf]]
                values[leaf] += _smoothed(edges[leaf] - by_hand, edges[leaf], hands)

        for _ in track(on_all_cores(mend, terminals), "Solving the main flops", len(terminals)):
            pass
        met = {**self.hands, **{terminal: _hands(solved, terminal) for terminal in terminals}}
        return replace(self, values=values, means=means, hands=met)

    def _worth_solving(self, solved: Solved) -> list[int]:
        game, pots = solved.game, FlopEdges(solved.game)
        errors = np.zeros(len(game.bets))
        ranges = pots.pots(solved.ranges).ranges
        narrow = (ranges @ HAND_CHANCE < _NARROW * ranges.max(axis=2)).any(axis=1)
        errors[pots.terminals] = _RISK_ERROR * abs(pots.risks).mean(axis=1) + _NARROW_ERROR * narrow
        for terminal, then in self.hands.items():
            errors[terminal] *= min(abs(_hands(solved, terminal) - then).sum() / 2, 1)
        held = HAND_CHANCE * solved.ranges[game.before]
        near = (held * (losses(game, solved.played) < _WITHIN)).sum(axis=1) / held.sum(axis=1)
        stakes = errors * (game.showing.sum(axis=1) == 2) * flop_stakes(solved, near)
        return [n for n in np.argsort(-stakes)[:_MOST_POTS].tolist() if stakes[n] > _LEAST_STAKE]


def _hands(solved: Solved, terminal: int) -> Floats:
    """[seat in the pot, hand] chances."""
    game = solved.game
    hands = HAND_CHANCE * solved.ranges[game.terminal_moves[terminal, game.showing[terminal]]]
    return np.asarray(hands / hands.sum(axis=1, keepdims=True))


def flop_stakes(solved: Solved, weights: Floats) -> Floats:
    """[terminal] its pot, times how often an action at a judged decision would lead there.

    That is the most for any such action, were its seat to go on so. `weights` are by move.
    """
    game, masses = solved.game, solved.ranges @ HAND_CHANCE
    chances, most = masses[game.terminal_moves], np.zeros(len(game.bets))
    for number in np.flatnonzero(solved.judged).tolist():
        decision, lines = game.decisions[number], game.terminal_lines
        length = len(decision.line)
        under = np.flatnonzero([line[:length] == decision.line for line in lines])
        taken = [decision.actions.index(lines[terminal][length].action) for terminal in under]
        onward = np.delete(chances[under] / masses[game.node_moves[number]], decision.seat, axis=1)
        often = onward.prod(axis=1) * weights[game.moves(number)][taken]
        most[under] = np.maximum(most[under], often)
    return np.asarray(most * game.pots)


def play_flop(
    solved: Solved,
    terminal: int,
    table: Integers,
    iterations: int,
    tries: int,
    random: np.random.Generator,
) -> tuple[dict[int, Floats], Floats]:
    """The edges of each leaf's hands, and every seat's mean. `table` is from `boards`."""
    game = solved.game
    seats = [seat for seat in order_of_play(game.table) if game.showing[terminal, seat]]
    flop = Flop(game.table, tuple(game.bets[terminal].tolist()), tuple(seats))
    ranges = list(solved.ranges[game.terminal_moves[terminal, seats]])
    played = SolvedFlop(flop, ranges, game.spot.payoffs.worth, table, iterations, random)
    edges, means = {}, np.zeros(game.table.seats)
    for seat in range(game.table.seats):
        dealt = [None if other == seat else own for other, own in zip(seats, ranges, strict=True)]
        if seat in seats:
            sums, deals = played.by_hand(played.edges[..., seat], dealt, table, tries)
            edges[game.leaf_of[terminal, seat]] = sums / np.maximum(deals, 1)
            means[seat] = sums @ ranges[seats.index(seat)] / (deals @ ranges[seats.index(seat)])
        elif game.spot.payoffs.kind != "chips":
            sums, deals = played.by_hand(played.edges[..., seat], dealt, table, tries // 10)
            means[seat] = sums / max(deals, 1)
    # Each mean is from other deals. Together they must come to what the table wins from the field.
    sums, deals = played.by_hand(played.edges.sum(axis=2), ranges, table, 1 + tries // 10)
    means[seats] += (sums / max(deals, 1) - means.sum()) / len(seats)
    return edges, means


def _smoothed(errors: Floats, edges: Floats, hands: Floats) -> Floats:
    """[hand] by least squares on the hands' traits, since each hand alone has too few deals."""
    terms = np.column_stack((np.ones(169), edges, shipped_library().traits))
    roots = np.sqrt(HAND_CHANCE * (1 + hands / (hands @ HAND_CHANCE)))
    return np.asarray(terms @ np.linalg.lstsq(terms * roots[:, None], errors * roots)[0])
