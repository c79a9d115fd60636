"""What each hand is worth at each leaf, and from that, what each of its actions is worth."""

from dataclasses import dataclass, replace

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats, Integers
from pushfold.equity.kernels import kernel
from pushfold.preflop.game import Game


@dataclass(frozen=True)
class Valuation:
    """Of one range for each move. Payoffs are in the unit of the spot."""

    chances: Floats  # [leaf, hand] that the other seats play to it
    values: Floats  # [leaf, hand] the payoff if they do
    reach: Floats  # [terminal] the chance that the hand ends there
    means: Floats  # [terminal, seat] the payoff there, over all hands

    @property
    def evs(self) -> Floats:
        return np.asarray(self.reach @ self.means / self.reach.sum())

    def plus(self, game: Game, *parts: tuple[Floats, Floats]) -> "Valuation":
        """With more payoffs: by hand for the seats that stay in, and as means for the rest."""
        values, means = self.values.copy(), np.zeros(self.means.shape)
        for by_hand, overall in parts:
            values += by_hand
            means += overall
        values[game.folds] += fold_values(game, self.reach, means)[:, None]
        return replace(self, values=values, means=self.means + means)


def fold_values(game: Game, reach: Floats, means: Floats) -> Floats:
    """[fold] the mean payoff of the seat that folds, over all that the others go on to do."""
    counted = game.leaf_of >= game.folds.start
    folds = game.leaf_of[counted] - game.folds.start
    weights = np.broadcast_to(reach[:, None], means.shape)[counted]
    return np.bincount(folds, weights * means[counted]) / np.bincount(folds, weights)


@dataclass(frozen=True)
class ActionValues:
    values: Floats  # [move, hand] its payoff, with the seat's later decisions played as well
    chances: Floats  # [move, hand] that the other seats play to its decision
    strategy: Floats  # [move, hand] what those later decisions were played with


def action_values(
    game: Game, valuation: Valuation, strategy: Floats, best: Flags | bool = False
) -> ActionValues:
    """At the decisions that are `best`, each hand takes its best free action: a best response."""
    sums = np.zeros((2, game.move_count, 169))
    strategy = strategy.copy() if np.any(best) else strategy
    _add_leaves(game.own_moves, valuation.chances, valuation.values, sums)
    chosen = np.broadcast_to(best, len(game.decisions))[game.decision_of]
    _back_up(game.starts, game.parents, game.is_free[:, 0] & chosen, strategy, sums)
    chances, payoffs = sums
    return ActionValues(np.divide(payoffs, chances, payoffs, where=chances > 0), chances, strategy)


def losses(game: Game, played: ActionValues) -> Floats:
    """[move, hand] what it loses against the hand's best free action, in big blinds' worth."""
    behind = game.by_decision(np.where(game.is_free, played.values, -1e30), most=True)
    behind -= played.values
    behind /= game.blind_worth[game.mover, None]
    return behind


def decision_reach(game: Game, ranges: Floats, played: ActionValues) -> Floats:
    """[decision, hand] the chance that it comes up, with the seat holding that hand."""
    return np.asarray(HAND_CHANCE * ranges[game.parents] * played.chances[game.starts[:-1] + 1])


def best_response_gains(
    game: Game, valuation: Valuation, strategy: Floats, ranges: Floats, at: Flags | bool
) -> Floats:
    """[decision] what perfect play `at` those decisions would gain from there on, each time."""

    def worth(played: ActionValues) -> Floats:
        np.multiply(played.values, played.strategy, played.values)
        return np.add.reduceat(played.values, game.starts[:-1])

    missed = worth(action_values(game, valuation, strategy, at))
    played = action_values(game, valuation, strategy)
    reach = decision_reach(game, ranges, played)
    gains = (reach * (missed - worth(played))).sum(axis=1).clip(0)
    return np.asarray(gains / np.maximum(reach.sum(axis=1), 1e-300))


@kernel
def _add_leaves(moves: Integers, chances: Floats, values: Floats, sums: Floats) -> None:
    for leaf, move in enumerate(moves):
        for hand in range(169):
            sums[0, move, hand] += chances[leaf, hand]
            sums[1, move, hand] += chances[leaf, hand] * values[leaf, hand]


@kernel
def _back_up(
    starts: Integers, parents: Integers, chosen: Flags, strategy: Floats, sums: Floats
) -> None:
    """From the last decision to the first. The `chosen` moves' share goes to the best of them."""
    for decision in range(len(parents) - 1, -1, -1):
        first, last, parent = starts[decision], starts[decision + 1], parents[decision]
        for hand in range(169 if chosen[first:last].any() else 0):
            best, most, share = first, -np.inf, 0.0
            for move in range(first, last):
                if chosen[move]:
                    value = sums[1, move, hand] / max(sums[0, move, hand], 1e-300)
                    share, strategy[move, hand] = share + strategy[move, hand], 0
                    if value > most:
                        best, most = move, value
            strategy[best, hand] += share
        for move in range(first, last):
            for row in range(2):
                for hand in range(169):
                    sums[row, parent, hand] += strategy[move, hand] * sums[row, move, hand]
