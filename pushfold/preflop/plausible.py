"""What an opponent holds when it takes an action that the solution seldom takes.

The few hands that take such an action are an accident of near ties: a deep shove may be all 22, and
a limp all aces. No player holds that. So each action also has a *plausible* range, and the other
seats see the solved range topped up with it. A top-up changes what the action holds, and not how
often it is made. Otherwise a seat that risks much, as in a satellite, would play in fear of calls
that never come.

A plausible range is what the seat would play if the action were its only way into the pot: the
hands with which it beats a fold. For a first all-in that is the all-in or fold game's range. For a
raise it is as many hands, in the opening order. It is learnt by fictitious play early in the solve,
and then fixed. A limp has a range of its own, since players do not choose limps by that test.

An *unusual* action, such as an early limp that the user has typed, holds its plausible range alone.
If the solve had a say, it would fill that range with traps.
"""

from functools import cache, cached_property

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers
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
_NEVER = 1e-4  # of a decision's hands: the top-up of a seat that folds every hand


@cache
def limping_range() -> Floats:
    return read_range(_LIMPS).hand_weights + _TRAPPING * read_range(_TRAPS).hand_weights


@cache
def _opening_places() -> Floats:
    return ranking_named(OPENING_RANKING).best_first().argsort().astype(float)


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
        raises = [bool(action.amount) for d in game.decisions for action in d.actions]
        self._is_raise = np.array([False] * game.table.seats + raises)
        # [move] the most that the plausible hands make it. A solve bluffs behind a top-up, in
        # proportion to it, so one for a huge all-in must be small.
        self._most = np.ones(game.move_count)
        self._most[game.starts[:-1]] = [
            settings.usual_all_in * b.pot / b.effective if b.may_raise else 1 for b in game.bettings
        ]
        # A given range may take every hand that would limp. Then any that is left is plausible.
        is_left = (limping_range() * self._room[limps]) @ HAND_CHANCE > settings.best_hands
        self._hands[limps] = np.where(is_left[:, None], limping_range(), 1)
        never = (game.starts[:-1] + 1, np.flatnonzero(~np.isnan(game.locked[:, 0])))
        self._hands[never[1]] = 0
        self._lessons[np.r_[: game.table.seats, limps, *never].astype(int)] = settings.learning
        if earlier:
            here, there = game.moves_in_common(earlier._game)
            self._hands[here], self._lessons[here] = earlier._hands[there], earlier._lessons[there]

    def learn(self, solved: Solved) -> None:
        game, settings = self._game, self._settings
        moves = np.flatnonzero(self._lessons < settings.learning)
        if not len(moves):
            return
        held, values = _held(game, solved.ranges, moves) * self._room[moves], solved.played.values
        gains = values[moves] - values[game.staying_out[moves]]
        chosen = gains > 0
        few = (held * chosen).sum(axis=1) < settings.best_hands
        chosen[few] = weight_ahead(held[few], -gains[few]) < settings.best_hands
        raises = self._is_raise[moves]
        width = (held * chosen)[raises].sum(axis=1, keepdims=True)
        chosen[raises] = weight_ahead(held[raises], _opening_places()[None]) < width
        self._lessons[moves] += 1
        hands, lessons = self._hands[moves], self._lessons[moves, None]
        hands += (chosen - hands) * 2 / (lessons + 1)
        likelier = hands >= np.minimum(0.5, hands.max(axis=1, keepdims=True))
        self._hands[moves] = np.where(lessons < settings.learning, hands, likelier)

    def top_up(self, strategy: Floats) -> tuple[Floats, Floats]:
        """[move, hand] what is added to the strategy, and each move's range as the others see it.

        A range is as likely as the move really is.
        """
        game, narrowest = self._game, self._settings.narrowest_range
        added, ranges = np.zeros_like(strategy), np.ones_like(strategy)
        for moves, parents in game.generations:
            held, made = _held(game, ranges, moves), strategy[moves]
            spare = self._hands[moves] * (self._room[moves] - made).clip(0)
            share, room = (held * made).sum(axis=1), (held * spare).sum(axis=1)
            # A seat's main way in is no accident, however few hands it plays.
            comes_in = 1 - (held * strategy[game.staying_out[moves]]).sum(axis=1)
            least = (comes_in / 2).clip(_NEVER, narrowest)
            least = np.minimum(least, self._most[moves] * (share + room))
            added[moves] = spare * ((least - share) / (room + 1e-300)).clip(0, 1)[:, None]
            unusual = moves[game.unusual[moves]]
            added[unusual] = _OUTWEIGHS * self._hands[unusual] * self._room[unusual]
            seen = ranges[parents] * (made + added[moves] + TRACE)
            chances = COUNTED * seen + (1 - COUNTED) * ranges[parents] * made
            ranges[moves] = seen * ((chances @ HAND_CHANCE) / (seen @ HAND_CHANCE))[:, None]
        return added, ranges

    @cached_property
    def _room(self) -> Floats:
        """[move, hand] the share that given ranges leave."""
        return 1 - self._game.by_decision(np.nan_to_num(self._game.locked))


def _held(game: Game, ranges: Floats, moves: Integers) -> Floats:
    """[move, hand] the chance of each hand that comes to its decision."""
    held = HAND_CHANCE * ranges[game.before[moves]]
    return np.asarray(held / held.sum(axis=1, keepdims=True))
