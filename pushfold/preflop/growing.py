"""Which crowded pots get decisions: those that the ranges found so far really come to."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.preflop.game import Game
from pushfold.preflop.tree import Shape
from pushfold.spot.betting import FOLD, Line

_OPENS_AT = 1e-4  # a turn that comes up in this share of the hands
_STAYS_OPEN = 1.5  # times rarer than that
_FOURTH = 10  # times as often, for a fourth seat with chips behind: it brings so many more lines
_ASKED = 0.03  # a decision on the asked line is solved as if it came up at least so often
_ASIDE = 0.02  # what a line counts for if the question needs only the cards that were folded


def needed(game: Game, asked: Line) -> Line:
    """The start of the asked line that is given: folds, and actions whose range is locked."""
    for length, turn in enumerate(asked):
        if turn.action != FOLD and asked[: length + 1] not in game.locks:
            return asked[:length]
    return asked


def importance(
    game: Game, ranges: Floats, asked: Line, lines: Sequence[Line], moves: Integers
) -> Floats:
    """[line] how often it comes up, weighted by what was asked. `moves` are [line, seat]."""
    masses, weights = ranges @ HAND_CHANCE, np.full(len(lines), _ASIDE)
    for length in range(len(needed(game, asked)), len(asked) + 1):
        start = asked[:length]
        chance = masses[game.node_moves[game.numbers[start]]].prod()
        weights[[line[:length] == start for line in lines]] = max(1, _ASKED / chance)
    return np.asarray(weights * masses[moves].prod(axis=1))


def grown(game: Game, ranges: Floats, asked: Line, bar: float) -> Shape:
    """The shape with the turns opened that come up `bar` times as often as `_OPENS_AT`."""
    lines = [betting.line for betting in game.crowded]
    weights = importance(game, ranges, asked, lines, game.crowded_moves)
    weights[[line in game.shape.opened for line in lines]] *= _STAYS_OPEN
    weights[[len(b.entered) > 2 and not b.faces_all_in for b in game.crowded]] /= _FOURTH
    often = (lines[turn] for turn in np.flatnonzero(weights >= bar * _OPENS_AT))
    return replace(game.shape, opened=frozenset(often))
