"""What an opponent holds when it takes an action that the solution seldom takes.

The few hands that take such an action are an accident of near ties: a deep shove may be all 22, and
a limp all aces. No player holds that. So each action also has a *plausible* range, and the other
seats see the solved range topped up with it. A top-up changes what the action holds, and not how
often it is made. Otherwise a seat that risks much, as in a satellite, would play in fear of calls
that never come.

A plausible range is what the seat would play if the action were its only way into the pot: the
hands with which it beats a fold. For a first all-in that is the all-in or fold game's range. For a
raise it is as many hands, in the opening order. It is learnt by fictitious play early in the solve,
and then fixed. A limp and a check have ranges of their own, since that test does not fit them.

A range that may see a flop is never left very narrow. Opponents who knew that a call was aces would
give up every flop, and then any two cards would gain by calling.

A fold on the user's line is never left very narrow either. If the solution plays all but 32o, the
other seats would take the deuces and threes to be gone.

An *unusual* action is one that the user has added. Such a limp or call holds its plausible range
alone, since the solve would fill it with traps. A raise cannot be held so: any two cards would gain
by it if its range were a little too tight. So one that has been made holds all its plausible range,
and any more hands that the solve adds. That range is learnt for longer, and keeps the mean width of
its lessons, which swing widely. A raise that is only to be priced is solved like any other.
"""

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats, Integers
from pushfold.equity.kernels import summing_kernel
from pushfold.preflop.cfr import COUNTED, TRACE
from pushfold.preflop.game import Game
from pushfold.preflop.purifying import weight_ahead
from pushfold.preflop.settings import Settings
from pushfold.preflop.solved import Solved
from pushfold.pricing.ranking import OPENING_RANKING, ranking_named, read_range
from pushfold.spot.betting import CALL

# Small pairs, suited hands, weak aces and broadways, and now and then a trap.
_LIMPS = "22-88,A2s-ATs,K2s-KJs,Q6s+,J7s+,T7s+,97s+,86s+,75s+,64s+,54s,A2o-ATo,KTo+,QTo+,JTo"
_TRAPS, _TRAPPING = "99+,AJ+,KQs", 0.1
_OUTWEIGHS = 50  # times the solved range, for an unusual action
_HALF = 0.5  # of a decision's hands: no range is topped up past this
_FOLDS = 0.25  # of all hands: the least that a fold on the user's line stands for
_NEVER = 1e-4  # of a decision's hands: the top-up of a seat that folds every hand


@cache
def limping_range() -> Floats:
    return read_range(_LIMPS).hand_weights + _TRAPPING * read_range(_TRAPS).hand_weights


@cache
def checking_range() -> Floats:
    return 1 - (1 - _TRAPPING) * read_range(_TRAPS).hand_weights


@cache
def _opening_order() -> Integers:
    return ranking_named(OPENING_RANKING).best_first()


class _Moves(NamedTuple):
    before: Integers
    staying_out: Integers
    alone: Flags  # it holds only its plausible range
    in_full: Flags  # it holds at least all of that
    most: Floats
    least: Floats  # of all hands


class PlausibleRanges:
    def __init__(
        self, game: Game, settings: Settings, earlier: "PlausibleRanges | None" = None
    ) -> None:
        self._game, self._settings = game, settings
        self._hands, self._lessons = np.zeros((game.move_count, 169)), np.zeros(game.move_count)
        limps = [
            game.starts[number] + decision.actions.index(CALL)
            for number, decision in enumerate(game.decisions)
            if CALL in decision.actions and not game.bettings[number].raises
        ]
        calls = [
            action == CALL and betting.effective > betting.level and not betting.faces_all_in
            for betting, decision in zip(game.bettings, game.decisions, strict=True)
            for action in decision.actions
        ]
        has_flop = game.is_raise | np.array([False] * game.table.seats + calls)
        self._least = settings.flop_range * has_flop
        # [move] the most that the plausible hands make it. A solve bluffs behind a top-up, in
        # proportion to it, so one for a huge all-in must be small.
        self._most = np.ones(game.move_count)
        self._most[game.starts[:-1]] = [
            settings.usual_all_in * b.pot / b.effective if b.may_raise else 1 for b in game.bettings
        ]
        # A given range may take every hand that would limp. Then any that is left is plausible.
        is_left = (limping_range() * self._room[limps]) @ HAND_CHANCE > settings.best_hands
        self._hands[limps] = np.where(is_left[:, None], limping_range(), 1)
        never = (game.starts[:-1] + 1, np.flatnonzero(~game.is_free))
        self._hands[never[0][~game.is_fold[never[0]]]] = checking_range()
        self._hands[never[1]] = 0
        made = game.leading_to[[game.numbers[line] for line in game.shape.added if line]]
        folded = made[game.is_fold[made]]
        self._hands[folded], self._least[folded] = checking_range(), _FOLDS
        self._odd_size = game.unusual & game.is_raise & np.isin(np.arange(game.move_count), made)
        self._course = np.where(self._odd_size, settings.learning_odd_size, settings.learning)
        self._course[np.r_[: game.table.seats, limps, *never].astype(int)] = 0
        if earlier:
            here, there = game.moves_in_common(earlier._game)
            self._hands[here], self._lessons[here] = earlier._hands[there], earlier._lessons[there]

    def learn(self, solved: Solved) -> None:
        game, settings = self._game, self._settings
        moves = np.flatnonzero(self._lessons < self._course)
        if not len(moves):
            return
        held, values = HAND_CHANCE * solved.ranges[game.before[moves]], solved.played.values
        masses = held.sum(axis=1, keepdims=True)
        held *= self._room[moves] / masses
        widths = (self._least[moves, None] / masses).clip(settings.best_hands, _HALF)
        gains = values[moves] - values[game.staying_out[moves]]
        chosen, raises = _at_least(gains > 0, gains, held, widths), game.is_raise[moves]
        chosen[raises] = _as_many_openers(chosen[raises], held[raises])
        self._lessons[moves] += 1
        hands, lessons = self._hands[moves], self._lessons[moves]
        hands += (chosen - hands) * 2 / (lessons[:, None] + 1)
        done = lessons >= self._course[moves]
        odd = done & self._odd_size[moves]
        hands[odd] = _as_many_openers(hands[odd], held[odd])
        learnt = hands[done]
        hands[done] = _at_least(learnt >= 0.5, learnt, held[done], widths[done]) & (learnt > 0)
        self._hands[moves] = hands

    def top_up(self, strategy: Floats) -> tuple[Floats, Floats]:
        """[move, hand] what is added to the strategy, and each move's range as the others see it.

        A range is as likely as the move really is.
        """
        game, added, ranges = self._game, np.zeros_like(strategy), np.ones_like(strategy)
        alone, in_full = game.unusual & ~game.is_raise, self._odd_size
        moves = _Moves(game.before, game.staying_out, alone, in_full, self._most, self._least)
        narrowest, hands = self._settings.narrowest_range, self._hands
        _top_up(moves, narrowest, HAND_CHANCE, hands, self._room, strategy, added, ranges)
        return added, ranges

    @cached_property
    def _room(self) -> Floats:
        """[move, hand] the share that given ranges leave."""
        return 1 - self._game.by_decision(self._game.locked)


def _as_many_openers(hands: Flags | Floats, held: Floats) -> Flags:
    """[move, hand] the top of the opening order, as wide as `hands` among those `held`."""
    order, widths = _opening_order(), (held * hands).sum(axis=1, keepdims=True)
    in_order = held[:, order]
    return np.asarray(in_order.cumsum(axis=1) - in_order < widths)[:, order.argsort()]


def _at_least(chosen: Flags, merits: Floats, held: Floats, widths: Floats) -> Flags:
    """[move, hand] those `chosen`, or the best of the hands `held` where they are too few."""
    few = (held * chosen).sum(axis=1) < widths[:, 0]
    chosen[few] = weight_ahead(held[few], -merits[few]) < widths[few]
    return chosen


@summing_kernel
def _top_up(
    moves: _Moves,
    narrowest: float,
    chances: Floats,
    hands: Floats,
    room: Floats,
    strategy: Floats,
    added: Floats,
    ranges: Floats,
) -> None:
    for move, before in enumerate(moves.before):
        if before == move:  # being dealt in
            continue
        mass, made, stays_out, spare = 0.0, 0.0, 0.0, 0.0
        for hand in range(169):
            added[move, hand] = hands[move, hand] * max(room[move, hand] - strategy[move, hand], 0)
        for hand in range(169):
            held = chances[hand] * ranges[before, hand]
            mass, spare = mass + held, spare + held * added[move, hand]
            made += held * strategy[move, hand]
            stays_out += held * strategy[moves.staying_out[move], hand]
        # A seat's main way in is no accident, however few hands it plays.
        least = min(max((mass - stays_out) / 2, _NEVER * mass), narrowest * mass)
        least = max(least, min(moves.least[move], _HALF * mass))
        least = min(least, moves.most[move] * (made + spare))
        share = 1.0 if moves.in_full[move] else min(max((least - made) / (spare + 1e-300), 0), 1)
        seen = 0.0
        for hand in range(169):
            alone = _OUTWEIGHS * hands[move, hand] * room[move, hand]
            added[move, hand] = alone if moves.alone[move] else share * added[move, hand]
            own = ranges[before, hand] * (strategy[move, hand] + added[move, hand] + TRACE)
            ranges[move, hand], seen = own, seen + chances[hand] * own
        for hand in range(169):
            ranges[move, hand] *= COUNTED + (1 - COUNTED) * made / seen
