"""A decision as a betting line."""

from pushfold.nash.game import Game
from pushfold.spot.betting import ALL_IN, CALL, CHECK, FOLD, Action, ActionKind
from pushfold.spot.spot import Opening, Spot
from pushfold.spot.table import Blinds, Table


def decisions(stacks, opening=None):
    game = Game(Spot(Table(stacks, Blinds()), opening=opening))
    return dict(zip(game.names, game.decisions, strict=True))


def test_an_openers_second_turn_comes_after_every_other_seats():
    again = decisions((10,) * 4, Opening(1, 2.5, (1,) * 169))["BTN:BB"]
    assert again.line == ((0, FOLD), (1, Action(ActionKind.RAISE, 2.5)), (2, FOLD), (3, ALL_IN))
    assert (again.seat, again.actions, again.opener) == (1, (ALL_IN, FOLD), 1)


def test_the_big_blind_may_check_a_limp_but_not_an_all_in():
    found = decisions((10,) * 3, Opening(0, 1, (1,) * 169))
    assert (found["BB"].line, found["BB"].actions) == (((0, CALL), (1, FOLD)), (ALL_IN, CHECK))
    assert found["BB:SB"].actions == (ALL_IN, FOLD)


def test_a_line_is_the_same_at_any_stacks():
    assert decisions((3, 9, 4)) == decisions((20, 20, 20))
