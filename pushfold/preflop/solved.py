"""The answer of a search: how near it is to an equilibrium, and the record that is kept of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pushfold.cards import Flags, Floats
from pushfold.nash.limits import COMMON
from pushfold.preflop.game import Game
from pushfold.preflop.growing import needed
from pushfold.preflop.limits import DEEPEST
from pushfold.preflop.model import Model
from pushfold.preflop.valuation import (
    ActionValues,
    Valuation,
    action_values,
    best_response_gains,
    decision_reach,
)
from pushfold.spot.betting import Line
from pushfold.spot.rounds import Round

# The solver's own limits, on what a best response gains within the model, in big blinds' worth.
A_HAND, EACH_TIME = 0.002, 0.01  # the second is for a common decision, or the one asked about
LISTED = 1e-4  # the rarest decision that is kept


@dataclass(frozen=True, eq=False)
class Solved:
    """A tidied strategy, valued again as it stands."""

    model: Model
    asked: Line
    strategy: Floats  # [move, hand]
    assumed: Floats  # see `assumed_ranges`
    ranges: Floats
    only_the_line: bool = False  # whether the decisions off the asked line go unjudged

    @property
    def game(self) -> Game:
        return self.model.game

    @cached_property
    def valuation(self) -> Valuation:
        return self.model.value(self.ranges)

    @cached_property
    def played(self) -> ActionValues:
        return action_values(self.game, self.valuation, self.strategy, best=False)

    @cached_property
    def reach(self) -> Floats:
        """[decision]"""
        return np.asarray(decision_reach(self.game, self.ranges, self.played).sum(axis=1))

    @cached_property
    def in_full(self) -> Flags:
        """[decision] whether the question needed it solved with care."""
        start = needed(self.game, self.asked) if self.game.table.seats > 3 else ()
        return np.array([d.line[: len(start)] == start for d in self.game.decisions], bool)

    @cached_property
    def judged(self) -> Flags:
        """[decision] those that the limit for each time holds at."""
        judged = self.in_full & (self.reach >= COMMON)
        if self.only_the_line:
            judged &= [d.line == self.asked[: len(d.line)] for d in self.game.decisions]
        judged[self.game.numbers[self.asked]] = True
        return np.asarray(judged)

    def gains(self, valuation: Valuation) -> tuple[Floats, Floats]:
        """What a best response gains: [seat] a hand, and [decision] each time."""
        game = self.game
        each = best_response_gains(game, valuation, self.strategy, self.ranges)
        firsts = self.in_full & (game.parents < game.table.seats)
        by_seat = np.bincount(game.seat_of[firsts], (each * self.reach)[firsts], game.table.seats)
        return by_seat.astype(float), each

    @cached_property
    def own_gains(self) -> tuple[Floats, Floats]:
        """`gains` within the model."""
        return self.gains(self.valuation)

    @cached_property
    def excess(self) -> float:
        """The worst of the gains, as a multiple of its limit."""
        worth, (by_seat, each) = self.game.blind_worth, self.own_gains
        # The limit grows with a stack past the deepest, and is looser at a rare decision.
        slack = np.maximum(self.game.effective / DEEPEST, 1) * np.where(self.reach < COMMON, 3, 1)
        worst = (each / worth[self.game.seat_of] / slack)[self.judged].max()
        a_hand = 0 if self.only_the_line else (by_seat / worth).max()
        return float(max(a_hand / A_HAND, worst / EACH_TIME))

    @property
    def shortfall(self) -> str:
        return f"The solve stopped short: a best response gains {self.excess:.1f} times its limit."

    def kept(self, rarest: float = LISTED) -> list[int]:
        """The decisions of the record, in the order in which a player would read them."""
        game = self.game
        wanted = self.judged | (self.in_full & (self.reach >= rarest)) | (game.table.seats == 2)
        lines = {game.decisions[number].line for number in np.flatnonzero(wanted)}
        lines |= {line[:length] for line in lines for length in range(len(line))}
        found = (game.numbers[line] for line in lines if line in game.numbers)
        return sorted(found, key=game.in_reading_order)

    def record(self, rarest: float = LISTED) -> Round:
        return self.record_of(self.kept(rarest))

    def record_of(self, kept: list[int]) -> Round:
        game = self.game
        counts = np.diff(game.starts)[kept, None]
        places = np.arange(counts.max())
        moves = game.starts[kept, None] + np.minimum(places, counts - 1)

        def by_action(by_move: Floats) -> Floats:
            return np.where((places < counts)[..., None], by_move[moves], 0)

        values, given = self.played.values, by_action(~np.isnan(game.locked[:, :1]))[..., 0]
        return Round(
            spot=game.spot,
            decisions=tuple(game.decisions[number] for number in kept),
            strategy=by_action(self.strategy),
            values=by_action(values - values[game.starts[game.decision_of.clip(0)] + 1]),
            assumed=by_action(self.assumed).round(2),
            given=given,
            locked=given.sum(axis=1) > 0,
            reach=self.reach[kept],
            evs=self.valuation.evs + game.worth_before,
            exploitability=np.asarray(self.own_gains[0].max()),
            real_game_error=np.asarray(0.0),
            blind_worth=game.blind_worth,
            converged=self.excess <= 1,
        )
