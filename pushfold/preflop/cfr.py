"""Discounted counterfactual regret minimisation over vectors of 169 hands.

The seats take turns. Each sums its leaves into a counterfactual value for every move, adds to each
move's regret what it would have won over the hand's present mix, and then plays each move in
proportion to its positive regret. The answer is the average of the strategies. The discounts are
those of Brown and Sandholm, "Solving imperfect-information games via discounted regret
minimization", 2019.

With prizes, or three seats in a pot, those strategies circle widely, and their average mixes plays
that are far apart. Two changes damp that. Each seat expects its latest regrets to come again, as in
Farina, Kroer and Sandholm's predictive regret matching, 2021. And a move earns a small bonus for
being played less than on average, which vanishes as the search settles. It grows with the hand's
regrets, since those are what make a strategy slow to turn.

A true valuation is too slow for every iteration, so the leaves' values come from a `Surrogate`.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats, Integers
from pushfold.equity.kernels import Span, second_thread, summing_kernel
from pushfold.preflop.game import Game
from pushfold.preflop.settings import Settings
from pushfold.preflop.surrogate import LANES, Surrogate, hand_row, hand_rows
from pushfold.preflop.valuation import ActionValues, Valuation

TRACE = 1e-7  # every hand makes every move so often, so that no range is empty
COUNTED = 1e-4  # of a top-up, in the chance of its move: see `plausible`
_LEAST_WEIGHT = 0.25  # of an iteration, at a decision that the others have stopped playing to
_FAINT = 1e-12
_LEAST_PART = 50  # decisions: with fewer, a second thread costs more than it saves
_CHANCES = hand_rows(HAND_CHANCE)


class Decisions(NamedTuple):
    starts: Integers
    parents: Integers
    others: Integers  # [decision, other seat] its last move on the way there
    chances: Floats  # that they play to it, on average and with top_ups: the unit of its regrets
    free: Flags  # [move] not locked
    handicaps: Floats  # [move] taken off its value
    locked: Floats  # [move, hand]
    top_ups: Floats  # [move, hand] added to the strategy, to make the move's range


class State(NamedTuple):
    """By [move, hand]."""

    regrets: Floats
    strategy: Floats
    sums: Floats  # of the strategies, each weighted by the hand's own reach
    predicted: Floats  # the regrets, with the latest counted twice
    values: Floats  # in `units`
    relative: Floats  # the range over its mass
    masses: Floats  # [move]
    topped_up: Floats  # [move] its mass if top_ups counted in full, by which the answers learn
    units: Floats  # [move] about the chance that the others play to it


class Search:
    def __init__(self, game: Game, settings: Settings, earlier: "Search | None" = None) -> None:
        """An `earlier` search, of a like tree, hands over what it has learnt."""
        self.game, self.iteration, self._surrogate = game, 0, Surrogate(game)
        self._settings, self.has_run = settings, False
        count, seats = game.move_count, game.table.seats
        regrets, strategy, sums, predicted, values, relative, top_ups = hand_rows(
            np.zeros((7, count, 1))
        )
        relative[:seats] = strategy[:seats] = sums[:seats] = 1
        self._state = State(
            regrets, strategy, sums, predicted, values, relative, *np.ones((3, count))
        )
        free, locked = game.is_free[:, 0], hand_rows(game.locked)
        chances = np.ones(len(game.decisions))
        others = game.node_moves[game.node_moves != game.parents[:, None]].reshape(-1, seats - 1)
        handicaps = (settings.handicap * game.unusual).astype(np.float32)
        self._decisions = Decisions(
            game.starts, game.parents, others, chances, free, handicaps, locked, top_ups
        )
        self._every, self._parts = (0, len(game.decisions)), list(_parts(game))
        if earlier:
            self._take_over(earlier)
        _match(self._decisions, self._state, *self._every, 1.0)

    @property
    def top_ups(self) -> Floats:
        return self._decisions.top_ups[:, :169]

    def average(self) -> Floats:
        """[move, hand] the strategy so far."""
        return self._mix(self._state.sums)

    def lately(self) -> Floats:
        """The same, but mostly from the last `run`."""
        return self._mix(np.maximum(self._state.sums - self._earlier_sums, 0))

    def _mix(self, sums: Floats) -> Floats:
        sums = np.add(sums[:, :169], 1e-40, dtype=float)
        sums /= self.game.by_decision(sums)
        return sums

    def follow(self, played: ActionValues, top_ups: Floats, followed: Flags) -> None:
        """Measure regrets by how often the play comes to them, and see `Surrogate`."""
        game, chances = self.game, self._decisions.chances
        masses = game.ranges(played.strategy + top_ups + TRACE) @ HAND_CHANCE
        others = masses[self._decisions.others].prod(axis=1)
        # One that has become rarer does not convert its regrets, or it could never outweigh them.
        converted = np.repeat(np.minimum(chances / others, 1), np.diff(game.starts))
        self._state.regrets[game.table.seats :] *= converted[:, None].astype(np.float32)
        chances[:] = others
        # Card removal is only estimated, so each action of a decision gives it a slightly different
        # chance. For aces, which win much whatever they do, that would outweigh a close choice.
        evenly = game.by_decision(played.strategy * played.chances) / (played.chances + 1e-300)
        self._surrogate.follow(followed & (game.decision_of >= 0), game.ranges(evenly.clip(0.5, 2)))
        self._surrogate.see(self._every, self._state.relative)

    def loosen(self, most: Floats) -> None:
        """Scale down the regrets of each hand whose positive ones pass [move, hand] `most`."""
        regrets = self._state.regrets[:, :169]
        regrets *= np.minimum(most / (self.game.by_decision(regrets.clip(0)) + 1e-30), 1)

    def rewind(self, iteration: int) -> None:
        """Make all that it has learnt count for no more than so many iterations."""
        share = np.float32(min(iteration / self.iteration, 1))
        self._state.regrets[:] *= share
        self._state.sums[self.game.table.seats :] *= share
        self.iteration, self.has_run = min(iteration, self.iteration), False

    def anchor(self, ranges: Floats, top_ups: Floats, valuation: Valuation) -> None:
        """Make the surrogate agree with the `valuation` of those ranges."""
        self._surrogate.anchor(ranges, valuation)
        self.top_ups[:] = top_ups

    def run(self, iterations: int, pull: float) -> None:
        state, (alpha, beta, gamma) = self._state, self._settings.discounts
        fading = (self.iteration / (self.iteration + iterations)) ** gamma
        self._earlier_sums = state.sums * np.float32(fading * (1 - self._settings.memory))
        self.has_run, pulls = True, (pull * self._settings.pulls[0], self._settings.pulls[1])
        others = self._decisions.others

        def play(decisions: Span, now: int) -> None:
            kept = now**alpha / (now**alpha + 1), now**beta / (now**beta + 1)
            _find_units(self.game.starts, others, *decisions, state.masses, state.units)
            self._surrogate.add_values(decisions, state.masses, state.units, state.values)
            _update(self._decisions, state, *decisions, *kept, *pulls)
            _match(self._decisions, state, *decisions, (1 - 1 / now) ** gamma)
            self._surrogate.see(decisions, state.relative)

        with second_thread() as beside:
            for _ in range(iterations):
                self.iteration += 1
                for own, *rest in self._parts:
                    waiting = [beside.submit(play, other, self.iteration) for other in rest]
                    play(own, self.iteration)
                    for other in waiting:
                        other.result()

    def _take_over(self, earlier: "Search") -> None:
        new, old = self.game.moves_in_common(earlier.game)
        seats = self.game.table.seats
        chances = earlier._decisions.chances[earlier.game.decision_of[old[seats:]]]
        self._decisions.chances[self.game.decision_of[new[seats:]]] = chances
        # A turn that was closed starts much as it was played, so that the seats before it are not
        # thrown by all-ins from any two cards. Its first iteration outweighs this.
        start = np.full((self.game.move_count, 1), _FAINT * self._settings.comes_in)
        start[self.game.staying_out] = _FAINT
        self._state.predicted[seats:] = self._state.sums[seats:] = start[seats:]
        self._state.regrets[new] = self._state.predicted[new] = earlier._state.regrets[old]
        self._state.sums[new] = earlier._state.sums[old]
        self.top_ups[new], self.iteration = earlier.top_ups[old], earlier.iteration


def _parts(game: Game) -> Iterator[list[Span]]:
    """Each seat's decisions. Many are cut at a first turn, so that no part needs the other."""
    bounds = game.seat_of.searchsorted(np.arange(game.table.seats + 1)).tolist()
    for seat, (first, last) in enumerate(pairwise(bounds)):
        turns = np.flatnonzero(game.parents == seat).tolist()
        cut = min(turns, key=lambda turn: abs(2 * turn - first - last), default=first)
        is_cut = min(cut - first, last - cut) >= _LEAST_PART
        yield [(first, cut), (cut, last)] if is_cut else [(first, last)]


@summing_kernel
def _find_units(
    starts: Integers, others: Integers, first: int, last: int, masses: Floats, units: Floats
) -> None:
    """A rare line's chance is too small for 32 bits. Powers of two scale it with no rounding."""
    for decision in range(first, last):
        chance = 1.0
        for move in others[decision]:
            chance *= masses[move]
        units[starts[decision] : starts[decision + 1]] = math.ldexp(1.0, math.frexp(chance)[1])


@summing_kernel
def _update(
    decisions: Decisions,
    state: State,
    first: int,
    last: int,
    positive: float,
    negative: float,
    pull: float,
    by_regrets: float,
) -> None:
    """Use up the values of decisions `first` to `last`, and keep those shares of their regrets."""
    values, regrets, strategy, sums = state.values, state.regrets, state.strategy, state.sums
    mean, total, pulls = hand_row(), hand_row(), hand_row()
    chosen, share = hand_row(), hand_row()  # of the free moves
    for decision in range(last - 1, first - 1, -1):
        moves = range(decisions.starts[decision], decisions.starts[decision + 1])
        weight, chance, parent = 1 / decisions.chances[decision], 1.0, decisions.parents[decision]
        for move in decisions.others[decision]:
            weight, chance = weight * state.topped_up[move], chance * state.masses[move]
        unit = state.units[decisions.starts[decision]]
        scale = np.float32(min(max(weight, _LEAST_WEIGHT) / chance * unit, 1e30))
        to_parent = np.float32(unit / state.units[parent])
        for hand in range(LANES):
            mean[hand], total[hand], chosen[hand], share[hand] = 0, 1e-37, 0, 1e-30
            pulls[hand] = pull
        for move in moves:
            grows = np.float32(by_regrets * decisions.free[move])
            for hand in range(LANES):
                mean[hand] += strategy[move, hand] * values[move, hand]
                total[hand] += sums[move, hand]
                pulls[hand] += grows * max(regrets[move, hand], np.float32(0))
        for hand in range(LANES):
            values[parent, hand] += to_parent * mean[hand]
            total[hand] = np.float32(1) / total[hand]
        for move in moves:
            free, handicap = np.float32(decisions.free[move]), decisions.handicaps[move]
            for hand in range(LANES):
                bonus = pulls[hand] * (sums[move, hand] * total[hand] - strategy[move, hand])
                mean[hand] = scale * values[move, hand] + bonus - handicap
                chosen[hand] += free * strategy[move, hand] * mean[hand]
                share[hand] += free * strategy[move, hand]
            for hand in range(LANES):
                values[move, hand] = mean[hand]
        for hand in range(LANES):
            chosen[hand] /= share[hand]
        for move in moves:
            for hand in range(LANES):
                mean[hand] = values[move, hand] - chosen[hand]
                regret = regrets[move, hand] + mean[hand]
                total[hand] = regret * np.float32(positive if regret > 0 else negative)
            for hand in range(LANES):
                regrets[move, hand] = total[hand]
            for hand in range(LANES):
                state.predicted[move, hand] = total[hand] + mean[hand]
            for hand in range(LANES):
                values[move, hand] = 0


@summing_kernel
def _match(decisions: Decisions, state: State, first: int, last: int, kept: float) -> None:
    """Play by the regrets, add that to `kept` of the sums, and work out each move's range."""
    starts = decisions.starts
    strategy, relative, masses = state.strategy, state.relative, state.masses
    total, room, held, row = hand_row(), hand_row(), hand_row(), hand_row()
    for decision in range(first, last):
        moves, parent = range(starts[decision], starts[decision + 1]), decisions.parents[decision]
        for hand in range(LANES):
            total[hand], room[hand], held[hand] = 1e-30, 1, relative[parent, hand]
        for move in moves:
            for hand in range(LANES if decisions.free[move] else 0):
                total[hand] += max(state.predicted[move, hand], np.float32(1e-20))
            for hand in range(0 if decisions.free[move] else LANES):
                room[hand] -= decisions.locked[move, hand]
        for hand in range(LANES):
            room[hand] = max(room[hand], np.float32(0)) / total[hand]
        for move in moves:
            if decisions.free[move]:
                for hand in range(LANES):
                    row[hand] = max(state.predicted[move, hand], np.float32(1e-20)) * room[hand]
            else:
                for hand in range(LANES):
                    row[hand] = decisions.locked[move, hand]
            before, mass, made = np.float32(state.topped_up[parent]), np.float32(0), np.float32(0)
            for hand in range(LANES):
                strategy[move, hand] = row[hand]
            for hand in range(LANES):
                reach = before * held[hand] * max(row[hand], np.float32(1e-12))
                state.sums[move, hand] = np.float32(kept) * state.sums[move, hand] + reach
            for hand in range(LANES):
                made += held[hand] * row[hand] * _CHANCES[hand]
                row[hand] = held[hand] * (
                    row[hand] + decisions.top_ups[move, hand] + np.float32(TRACE)
                )
                mass += row[hand] * _CHANCES[hand]
            masses[move] = masses[parent] * (made + COUNTED * (mass - made))
            state.topped_up[move], over = state.topped_up[parent] * mass, np.float32(1) / mass
            for hand in range(LANES):
                relative[move, hand] = row[hand] * over
