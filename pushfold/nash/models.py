"""Which model values a game: the exact counts up to three seats, and `full` for more."""

from pushfold.cards import Floats
from pushfold.nash.exact import ExactModel
from pushfold.nash.finishes import list_finishes
from pushfold.nash.full.surrogate import Surrogate
from pushfold.nash.full.table import FullTable
from pushfold.nash.game import Game
from pushfold.nash.valuation import Model, Valuation


def value(game: Game, frequencies: Floats) -> Valuation:
    return (ExactModel(game) if game.is_exact else FullTable(game)).value(frequencies)


def model_near(valuation: Valuation) -> Model:
    """Quicker than `value`, and at a full table as good only for ranges near these."""
    game = valuation.game
    if game.is_exact:
        return ExactModel(game)
    return Surrogate(game, list_finishes(game, base=2)).corrected(valuation)
