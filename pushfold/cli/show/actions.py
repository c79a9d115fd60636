"""A decision's grid for the terminal, with a letter for each action."""

from dataclasses import replace

from pushfold.report.drawing.action_cells import ABSENT, action_cells, action_fills
from pushfold.report.drawing.cells import Grid
from pushfold.spot.lines import action_word, action_words
from pushfold.spot.rounds import Round
from pushfold.spot.solution import SPECK

_LETTERS = {"fold": ".", "check": "x", "limp": "L", "call": "C", "all-in": "A"}


def lettered_grid(solved: Round, number: int, every_hand: bool = False) -> Grid:
    """A hand that mixes has its commonest play first. The title is the key to the letters."""
    betting = solved.betting(number)
    actions = [solved.decisions[number].actions[n] for n in solved.order(number)]
    strategy, raises = (
        solved.strategy[number, solved.order(number)],
        iter("RSTUVWYZ" * len(actions)),
    )
    letters = [_LETTERS.get(action_word(betting, action)) or next(raises) for action in actions]
    cells = action_cells(action_fills(actions), strategy, solved.held(number) + every_hand)
    for hand, often in enumerate(strategy.T):
        likeliest = "".join(
            letters[n] for n in (-often).argsort(kind="stable") if often[n] >= SPECK
        )
        cells[hand] = ABSENT if cells[hand] == ABSENT else replace(cells[hand], text=likeliest[:3])
    key = ", ".join(
        f"{c} {action_words(betting, a)}" for c, a in zip(letters, actions, strict=True)
    )
    return Grid(cells, [], key)
