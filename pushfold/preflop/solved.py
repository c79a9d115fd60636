"""A strategy as it stands: its values, how near it is to an equilibrium, and its record."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats
from pushfold.notes import Caveat, Note
from pushfold.preflop.cfr import TRACE
from pushfold.preflop.crowds import unsure_leaves
from pushfold.preflop.focus import Focus
from pushfold.preflop.game import Game
from pushfold.preflop.model import Model
from pushfold.preflop.settings import Settings
from pushfold.preflop.showdowns import checked_down
from pushfold.preflop.tree import WHOLE
from pushfold.preflop.valuation import (
    ActionValues,
    Valuation,
    action_values,
    best_response_gains,
    decision_reach,
    losses,
)
from pushfold.spot.accuracy import COMMON, DEEPEST, SHOWN, WIDEST, error_by_gain, round_error
from pushfold.spot.betting import Line
from pushfold.spot.solution import SPECK, Engine, Solution

_LATER_BETS = 2.0  # bb: even a seat that calls for nothing changes the pot
_SELDOM = 0.4  # for two seats to call together
_NOTICED = 0.05  # of a range: a smaller top-up is not worth a mention


@dataclass(frozen=True, eq=False)
class Solved:
    model: Model
    settings: Settings
    asked: Line
    onward: bool  # see `Focus`
    strategy: Floats  # [move, hand]
    top_ups: Floats  # see `PlausibleRanges.top_up`
    ranges: Floats

    @property
    def game(self) -> Game:
        return self.model.game

    @cached_property
    def quick(self) -> Valuation:
        return checked_down(self.game, self.ranges)

    @property
    def valuation(self) -> Valuation:
        """Not kept, since it is large and soon made."""
        return self.model.value(self.quick)

    def with_same_ranges(self, **changes: Any) -> "Solved":
        """As `replace`, but `quick` is not worked out again."""
        changed = replace(self, **changes)
        vars(changed)["quick"] = self.quick
        return changed

    def with_showdowns(self, deals: dict[int, int] | None = None) -> "Solved":
        """See `Model.with_showdowns`."""
        model = self.model.with_showdowns(self.ranges, self.quick, self.focus.of_terminals, deals)
        return self.with_same_ranges(model=model)

    @cached_property
    def deals_due(self) -> dict[int, int]:
        """See `unsure_leaves`."""
        if self.game.table.seats <= WHOLE:
            return {}
        game, asked = self.game, self.game.numbers[self.asked]
        most = losses(game, self.played)[game.starts[:-1] + 1].max(axis=1)  # by staying out
        errors = np.maximum(self.errors, list(map(error_by_gain, most, self.reach)))
        is_read = self.focus.is_whole | (np.arange(len(errors)) == asked)
        cares = np.where(is_read, 1, self.settings.beside_the_question)
        focus = replace(self.focus, scales=cares / errors)
        return unsure_leaves(game, self.ranges, focus, self.model.crowds)

    @property
    def without_top_ups(self) -> "Solved":
        """For the seats' EVs: nobody is paid for hands that it is only assumed to hold."""
        ranges = self.game.ranges(self.strategy + TRACE)
        return replace(self, top_ups=np.zeros_like(self.top_ups), ranges=ranges)

    @cached_property
    def played(self) -> ActionValues:
        return action_values(self.game, self.valuation, self.strategy)

    @cached_property
    def focus(self) -> Focus:
        return Focus(self.game, self.asked, self.onward, self.reach, self.game.shares(self.ranges))

    @cached_property
    def reach(self) -> Floats:
        """[decision] the chance that it comes up."""
        return np.asarray(decision_reach(self.game, self.ranges, self.played).sum(axis=1))

    @cached_property
    def judged(self) -> Flags:
        """[decision] those that the limits for each time hold at."""
        return np.asarray(self.focus.weights >= SHOWN)

    @cached_property
    def errors(self) -> Floats:
        """[decision] its usual error, in big blinds' worth."""
        return np.array(list(map(round_error, self.game.bettings, self.reach.tolist())))

    def gains(self, valuation: Valuation, at: Flags | bool = True) -> tuple[Floats, Floats]:
        """A best response's gain `at` those decisions: [seat] a hand, and [decision] each time."""
        game = self.game
        each = best_response_gains(game, valuation, self.strategy, self.ranges, at)
        firsts = (self.judged | self.focus.is_whole) & (game.parents < game.table.seats)
        by_seat = np.bincount(game.seat_of[firsts], (each * self.reach)[firsts], game.table.seats)
        return by_seat.astype(float), each

    @cached_property
    def own_gains(self) -> tuple[Floats, Floats]:
        """`gains` within the model, with every flop played for exactly these ranges."""
        return self.gains(self.model.with_edges(self.ranges).value(self.quick))

    @cached_property
    def stakes(self) -> Floats:
        """[move] its relevance, by how many hands an error in its value could turn.

        An error of e turns the hands that are within e of the best play, and costs each about e.
        """
        held = HAND_CHANCE * self.ranges[self.game.before]
        near = (held * (losses(self.game, self.played) < self.settings.near)).sum(axis=1)
        return self.focus.bearing(np.sqrt(self.settings.least_near + near / held.sum(axis=1)))

    @cached_property
    def needs(self) -> Floats:
        """How much each decision, and then each closed turn, needs to be open. From 1, it must be.

        That goes by how often it comes up, or else by its stakes and what its seat would put in.
        """
        game, focus = self.game, self.focus
        moves, closed = np.append(game.leading_to, game.closing), np.ones(len(game.closed))
        joins = np.append(1 - focus.shares[game.starts[:-1] + 1], closed * self.model.joins)
        bettings = (*game.bettings, *(turn.betting for turn in game.closed))
        chips = joins * [betting.to_call + _LATER_BETS for betting in bettings]
        is_overcall = [b.faces_all_in and b.seat not in b.entered for b in bettings]
        chips *= np.where(is_overcall, self.settings.overcalls, 1)
        chips[len(game.decisions) :] += self.settings.together * self._called_together
        # A player who multiplies the shares on a line leaves out card removal, so allow for that.
        by_shares = (self.ranges @ HAND_CHANCE)[game.node_moves].prod(axis=1)
        weights = focus.weights * np.maximum(by_shares / self.reach, 1)
        how_often = (weights[game.decision_of] * focus.shares)[moves] / SHOWN
        how_often *= how_often.clip(max=1)
        how_often += np.isin(moves, game.leading_to[focus.shown])  # a shown line passes this way
        # After a crowd nearly every turn is one that may close, and their small errors add up.
        crowd, times = self.settings.crowd
        chips *= times if len(game.bettings[game.numbers[self.asked]].entered) >= crowd else 1
        return np.asarray(
            np.maximum(self.stakes[moves] * chips / self.settings.must_open_at, how_often)
        )

    @property
    def _called_together(self) -> Floats:
        """[closed turn] its pot, by how often another seat that is passed over would call too.

        Each is paid for as the only caller, which is far out if both are sure to call.
        """
        game, found = self.game, np.zeros(len(self.game.closed))
        terminals, seats = np.nonzero(game.passed_over)
        turns = game.closed_at[terminals, seats]
        joins = np.broadcast_to(self.model.joins, found.shape)[turns]
        both = joins * (np.bincount(terminals, joins)[terminals] - joins).clip(max=1)
        np.maximum.at(found, turns, (both - _SELDOM) * game.pots[terminals])
        return found

    def regrown(self, coarser: float = 1.0, closes_at: float = 0.0) -> Game:
        """The game with the turns open that need it, and without the decisions that do not."""
        game, needs, settings = self.game, self.needs, self.settings
        is_kept = np.append(needs[: len(game.decisions)] >= closes_at, [False] * len(game.closed))
        lines = (*game.numbers, *(turn.betting.line for turn in game.closed))
        opens_at = settings.opens_at if self.focus.is_whole else settings.opens_at_if_asked
        needs = needs / opens_at / coarser
        # A turn that has been needed is needed again soon after it closes, so it is the last to go.
        earlier = np.array([game.shape.needs.get(line, 0) for line in lines])
        lately = np.maximum(needs, settings.fading * earlier)
        is_open, claims = is_kept | (needs >= 1), lately + needs
        is_open &= claims >= np.sort(claims[is_open])[-settings.full_at :][0]
        needs = np.where(is_open, lately.clip(1), needs * (needs < 1))
        wanted = zip(lines, needs.tolist(), strict=True)
        return Game(game.spot, replace(game.shape, needs=dict(wanted)), game.locks, game)

    @cached_property
    def skips_a_seat(self) -> bool:
        """Whether a closed turn bears on a decision that is shown."""
        return self._closed >= 1

    @property
    def _closed(self) -> float:
        most = 1 if self.focus.is_whole else self.settings.must_open_if_asked
        return float(self.needs[len(self.game.decisions) :].max(initial=0) / most)

    @cached_property
    def limits(self) -> Floats:
        """[decision] on what a best response gains each time, before it grows with the stack."""
        is_common = self.focus.weights >= COMMON
        return np.where(is_common, self.settings.each_time, self.settings.each_time_if_rare)

    @cached_property
    def worst_play(self) -> float:
        """The most that a hand loses by a play that is shown, in times the stated error."""
        lost = losses(self.game, self.played) * (self.strategy >= SPECK)
        return self._worst(lost, self.focus.shown)

    @cached_property
    def worst_later_play(self) -> float:
        """The same for its play from there on, which its gain rests on and which may not show."""
        best = action_values(self.game, self.valuation, self.strategy, best=True)
        lost = (best.values - self.played.values) / self.game.blind_worth[self.game.mover, None]
        return self._worst(lost, self.judged)

    def _worst(self, lost: Floats, at: Flags) -> float:
        """Of [move, hand] losses `at` those decisions."""
        worst = np.maximum.reduceat((lost * self.game.is_free).max(axis=1), self.game.starts[:-1])
        return float((worst / self.errors / WIDEST)[at].max())

    @cached_property
    def misses(self) -> dict[str, float]:
        """For each limit, the worst that stands against it, as a multiple of that limit."""
        game, settings, (by_seat, each) = self.game, self.settings, self.own_gains
        limits = self.limits * np.maximum([b.effective / DEEPEST for b in game.bettings], 1)
        return {
            "a best response gains too much a hand": (
                self.focus.is_whole * (by_seat / game.blind_worth).max() / settings.a_hand
            ),
            "a best response gains too much at one decision": (
                (each / game.blind_worth[game.seat_of] / limits)[self.judged].max()
            ),
            "one hand's play loses more than the stated error": self.worst_play,
            "one hand's later play loses more than the stated error": self.worst_later_play,
            "a seat in a crowded pot has no turn": self._closed,
        }

    @property
    def excess(self) -> float:
        return float(max(self.misses.values()))

    @property
    def shortfall(self) -> Note | None:
        worst = max(self.misses, key=self.misses.__getitem__)
        return Caveat.OVER_LIMIT(worst, self.excess) if self.excess > 1 else None

    def kept(self, also: Iterable[Line] = ()) -> list[int]:
        """The decisions of the record, in the order in which a player would read them."""
        more = (self.game.numbers[line] for line in also if line in self.game.numbers)
        kept = {*np.flatnonzero(self.focus.shown).tolist(), *more}
        return sorted(kept, key=self.game.in_reading_order)

    def record(self, also: Iterable[Line] = ()) -> Solution:
        """With the decisions that are shown, and `also` those."""
        held = HAND_CHANCE * self.ranges[self.game.before]
        added, made = ((held * part).sum(axis=1) for part in (self.top_ups, self.strategy))
        assumed = self.ranges / self.ranges.max(axis=1, keepdims=True)
        assumed *= (added > _NOTICED * (added + made))[:, None]
        return self.solution(
            self.kept(also),
            assumed.round(2),
            evs=self.without_top_ups.valuation.evs + self.game.worth_before,
            exploitability=float(self.own_gains[0].max()),
            shortfall=self.shortfall,
            excess=self.excess,
        )

    def solution(self, kept: list[int], assumed: Floats, **more: Any) -> Solution:
        """Of those decisions. `assumed` is by move, and `more` has the other fields."""
        game, values = self.game, self.played.values
        counts = np.diff(game.starts)[kept, None]
        places = np.arange(counts.max())
        moves = game.starts[kept, None] + np.minimum(places, counts - 1)

        def by_action(by_move: Floats) -> Floats:
            return np.where((places < counts)[..., None], by_move[moves], 0)

        return Solution(
            engine=Engine.PREFLOP,
            spot=game.spot,
            decisions=tuple(game.decisions[number] for number in kept),
            strategy=by_action(self.strategy),
            values=by_action(values - values[game.staying_out]),
            assumed=by_action(assumed),
            given=by_action(1.0 - game.is_free)[..., 0],
            reach=self.reach[kept],
            blind_worth=game.blind_worth,
            all_in_or_fold=game.shape.sizes.all_in_or_fold,
            is_whole=self.focus.is_whole,
            rough=() if self.focus.is_whole else tuple(np.flatnonzero(~self.judged[kept]).tolist()),
            **more,
        )
