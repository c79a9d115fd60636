"""The equilibrium of a game, and how near to it the answer is.

Up to three seats are searched on the exact model, and more on a corrected surrogate: see `full`.
"""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, share_ahead
from pushfold.cores import one_blas_thread
from pushfold.nash.exact import ExactModel
from pushfold.nash.game import Game
from pushfold.nash.search import SearchResult, search
from pushfold.nash.valuation import Valuation
from pushfold.pricing.ranking import DEFAULT_RANKING, ranking_named

__all__ = ["SearchResult", "solve", "solve_in_turn"]

_WIDTHS = (0.35, 0.15, 0.07)  # a first guess, by the number of seats already all-in


def solve(
    game: Game,
    locks: Mapping[int, Floats] | None = None,
    start: Floats | None = None,
    rounds: int = 100,
) -> SearchResult:
    """The equilibrium, or the nearest found. `locks` fixes decisions to hand frequencies."""
    frequencies = _first_guess(game) if start is None else start.copy()
    free = np.ones(len(game.decisions), bool)
    for decision, locked in (locks or {}).items():
        frequencies[decision], free[decision] = locked, False
    with one_blas_thread():
        if game.is_exact:
            return search(ExactModel(game), frequencies, free, rounds)
        from pushfold.nash.full.correcting import solve_full_table

        return solve_full_table(game, frequencies, free, rounds)


def solve_in_turn(games: Iterable[Game]) -> Iterator[SearchResult]:
    """Games that differ little, such as neighbouring depths: each starts from the last."""
    last: Valuation | None = None
    model = None
    for game in games:
        alike = last and last.game.decisions == game.decisions
        start = last.frequencies if last and alike else _first_guess(game)
        if game.is_exact:
            model = ExactModel(game, model)
            with one_blas_thread():
                solution = search(model, start, np.ones(len(start), bool))
        else:
            solution = solve(game, start=start)
        last = solution.valuation
        yield solution


def _first_guess(game: Game) -> Floats:
    width = share_ahead(ranking_named(DEFAULT_RANKING).best_first()) + HAND_CHANCE
    guesses = [width < _WIDTHS[min(faced, 2)] for faced in game.faced]
    return np.array(guesses, float).reshape(-1, 169)
