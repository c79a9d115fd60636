"""A surrogate model: a quick likeness of a full table, with an exact Jacobian.

To a seat that holds a hand, each other range is two numbers, both exact for that range alone: the
chance that it is played, and its *rate*, the odds on it against the hand. The others act
independently, and a showdown is a race that each hand wins in proportion to its rate (Luce,
Individual Choice Behavior, 1959), ours being 1. In such a race, whether a seat beats all after it
says nothing of the order among those, so the digits of a finish are independent.

What the surrogate misses changes slowly with the ranges. So it is measured by a full valuation, and
then added as a constant: a defect correction (Stetter, Numerische Mathematik 29, 1978).
"""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from pushfold.cards import Flags, Floats, Integers
from pushfold.equity.kernels import kernel
from pushfold.equity.tables import opponent_chances, two_way_counts
from pushfold.nash.finishes import Finishes
from pushfold.nash.full.paths import Paths
from pushfold.nash.game import Game
from pushfold.nash.valuation import Valuation
from pushfold.spot.positions import MOST_SEATS


class _Seen(NamedTuple):
    """Each move, as [move, hand] sees it."""

    mass: Floats  # the chance that the seat holds a hand that makes the move
    chances: Floats  # the same, given that it holds a hand that it could have
    rates: Floats


@dataclass(frozen=True)
class Surrogate:
    game: Game
    finishes: Finishes
    defect: Valuation | None = None  # what to add to its figures, or for reach, to multiply by
    _last: list[tuple[Floats, _Seen]] = field(default_factory=list, repr=False)

    def corrected(self, truth: Valuation) -> "Surrogate":
        """The surrogate that agrees with `truth` at its ranges."""
        own = Surrogate(self.game, self.finishes, None, self._last).value(truth.frequencies)
        defect = replace(
            truth,
            gains=truth.gains - own.gains,
            hand_reach=truth.hand_reach / own.hand_reach,
            own_views=truth.own_views - own.own_views,
        )
        return Surrogate(self.game, self.finishes, defect, self._last)

    def value(self, frequencies: Floats) -> Valuation:
        seen = self._seen(frequencies)
        paths = Paths(self.game, seen.chances[: 2 * len(frequencies) : 2, None].copy())
        values = np.empty((*self.game.moves.shape, 169))
        self.fill_terminals(frequencies, self.finishes, values[len(frequencies) :])
        own = paths.valuation(frequencies, values, 0.0)
        if not (defect := self.defect):
            return own
        return replace(
            own,
            gains=own.gains + defect.gains,
            hand_reach=own.hand_reach * defect.hand_reach,
            own_views=own.own_views + defect.own_views,
            total=defect.total,
        )

    def fill_terminals(self, frequencies: Floats, finishes: Finishes, values: Floats) -> None:
        """Fill in [terminal, seat, hand] payoffs."""
        _race(self.game.terminal_moves, finishes, self._seen(frequencies).rates, values)

    def jacobian(self, valuation: Valuation, chosen: Flags) -> Floats:
        """By the chain rule, through the chance and the rate of each other move."""
        game, seen = self.game, self._seen(valuation.frequencies)
        decisions, hands = np.nonzero(chosen)
        effects = np.zeros((len(hands), 2, len(seen.mass)))  # [i, (chance, rate), move]
        rows = np.column_stack((game.seat_of[decisions], decisions, hands, game.spans[decisions]))
        _differentiate(rows, game.terminal_moves, self.finishes, seen, effects)
        jacobian = np.empty((len(hands), len(hands)))
        priors = game.priors[game.seat_of[decisions], hands]
        _chain(rows, effects, seen, opponent_chances(), _losses(), jacobian)
        return np.asarray(jacobian.T * priors[:, None])

    def _seen(self, frequencies: Floats) -> _Seen:
        """The last is kept, since the Jacobian is asked for at the ranges just valued."""
        if not self._last or not np.array_equal(self._last[0][0], frequencies):
            self._last[:] = [(frequencies.copy(), self._see(frequencies))]
        return self._last[0][1]

    def _see(self, frequencies: Floats) -> _Seen:
        ranges, count = self.game.move_ranges(frequencies), 2 * len(frequencies)
        mass, lost = ranges @ opponent_chances().T, ranges @ _losses().T
        chances = np.ones_like(mass)
        chances[:count] = mass[:count] / mass[count + self.game.seat_of.repeat(2)]
        return _Seen(mass, chances, lost / (mass - lost))


@cache
def _losses() -> Floats:
    """[own hand, another's] the chance of meeting it and losing, a tie being half a loss."""
    counts = two_way_counts()
    return np.asarray(opponent_chances() * (counts @ (0, 0.5, 1)) / counts.sum(axis=2))


@kernel
def _mean(worth: Floats) -> float:
    total = 0.0
    for payoff in worth:
        total += payoff
    return total / len(worth)


@kernel
def _race(moves: Integers, finishes: Finishes, rates: Floats, values: Floats) -> None:
    """A folded seat takes the plain mean of the finishes."""
    wins, later, ones = np.empty((MOST_SEATS, 169)), np.empty(169), np.ones(169)
    partial = np.empty((1 << MOST_SEATS - 2, 169))
    for terminal in range(len(moves)):
        size, lineup = finishes.sizes[terminal], finishes.lineups[terminal]
        for own in range(len(lineup)):
            worth = finishes.worth[
                lineup[own], finishes.starts[terminal] : finishes.starts[terminal + 1]
            ]
            if own >= size or size == 1:
                values[terminal, lineup[own]] = _mean(worth)
                continue
            later[:] = 0
            for place in range(size - 1, -1, -1):
                rate = ones if place == own else rates[moves[terminal, lineup[place]]]
                win = wins[place]
                for hand in range(169):
                    later[hand] += rate[hand]
                    win[hand] = rate[hand] / later[hand]
            # Average out one digit at a time, from the highest.
            for place in range(size - 2, -1, -1):
                half, win = 1 << place, wins[place]
                for finish in range(half):
                    mean = partial[finish] if place else values[terminal, lineup[own]]
                    if place == size - 2:
                        low, rise = worth[finish], worth[finish + half] - worth[finish]
                        for hand in range(169):
                            mean[hand] = low + win[hand] * rise
                    else:
                        lows, highs = partial[finish], partial[finish + half]
                        for hand in range(169):
                            mean[hand] = lows[hand] + win[hand] * (highs[hand] - lows[hand])


@kernel
def _differentiate(
    rows: Integers, moves: Integers, finishes: Finishes, seen: _Seen, effects: Floats
) -> None:
    """A gain is a signed sum over terminals of chance x payoff, and so are its derivatives."""
    rates, by_rate, work = (
        np.empty(MOST_SEATS),
        np.empty(MOST_SEATS),
        np.empty((3, 1 << MOST_SEATS)),
    )
    for i in range(len(rows)):
        seat, decision, hand, first_terminal, last_terminal = rows[i]
        for terminal in range(first_terminal, last_terminal):
            path, size, lineup = (
                moves[terminal],
                finishes.sizes[terminal],
                finishes.lineups[terminal],
            )
            weight = -1.0 if path[seat] % 2 else 1.0
            for move in path:
                if move // 2 > decision:  # a later one
                    weight *= seen.chances[move, hand]
            worth = finishes.worth[seat, finishes.starts[terminal] : finishes.starts[terminal + 1]]
            showing = False
            for place in range(size):
                showing |= lineup[place] == seat
                rates[place] = 1 if lineup[place] == seat else seen.rates[path[lineup[place]], hand]
            payoff = _race_gradient(rates[:size], worth, by_rate, work) if showing else _mean(worth)
            for move in path:
                if move // 2 > decision:
                    effects[i, 0, move] += weight * payoff / seen.chances[move, hand]
            for place in range(size if showing else 0):
                if lineup[place] != seat:
                    effects[i, 1, path[lineup[place]]] += weight * by_rate[place]


@kernel
def _race_gradient(rates: Floats, worth: Floats, by_rate: Floats, work: Floats) -> float:
    """The mean of `worth`, and in `by_rate`, its slope in each rate."""
    means, chances, later = work
    size = len(rates)
    later[size] = 0
    for place in range(size - 1, -1, -1):
        later[place] = later[place + 1] + rates[place]
    # Both are heaps: entry 2^place + n is for the finishes whose lower digits spell n.
    for finish in range(len(worth)):
        means[len(worth) + finish] = worth[finish]
    for place in range(size - 2, -1, -1):
        half, win = 1 << place, rates[place] / later[place]
        for n in range(half):
            means[half + n] = (1 - win) * means[2 * half + n] + win * means[3 * half + n]
    chances[1], from_earlier = 1.0, 0.0
    for place in range(size - 1):
        half, win, by_win = 1 << place, rates[place] / later[place], 0.0
        for n in range(half):
            by_win += chances[half + n] * (means[3 * half + n] - means[2 * half + n])
            chances[2 * half + n] = chances[half + n] * (1 - win)
            chances[3 * half + n] = chances[half + n] * win
        from_earlier -= by_win * win / later[place]
        by_rate[place] = from_earlier + by_win / later[place]
    by_rate[size - 1] = from_earlier
    return float(means[1])


@kernel
def _chain(
    rows: Integers, effects: Floats, seen: _Seen, meets: Floats, losses: Floats, jacobian: Floats
) -> None:
    """[i, j], from how frequency j moves the chance and the rate of its decision's two moves."""
    for i in range(len(rows)):
        hand, decision, by_meeting, by_losing = rows[i, 2], -1, 0.0, 0.0
        for j in range(len(rows)):
            if rows[j, 1] != decision:
                decision, by_meeting, by_losing = rows[j, 1], 0.0, 0.0
                for move, sign in ((2 * decision, 1.0), (2 * decision + 1, -1.0)):
                    if effects[i, 0, move] or effects[i, 1, move]:
                        rate, mass = seen.rates[move, hand], seen.mass[move, hand]
                        by_rate = sign * effects[i, 1, move] * (1 + rate) / mass
                        by_chance = sign * effects[i, 0, move] * seen.chances[move, hand] / mass
                        by_meeting += by_chance - by_rate * rate
                        by_losing += by_rate * (1 + rate)
            theirs = rows[j, 2]
            jacobian[i, j] = by_meeting * meets[hand, theirs] + by_losing * losses[hand, theirs]
