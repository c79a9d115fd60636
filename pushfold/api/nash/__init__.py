"""Push/fold equilibria and best responses.

`question` reads what was asked, `result` is the answer, and `seats` and `decisions` are its rows.
"""

from collections.abc import Mapping, Sequence

from pushfold.amounts import Amount, Amounts
from pushfold.api.nash.ahead import beside_icm
from pushfold.api.nash.beyond import preflop_command
from pushfold.api.nash.question import Opener, Question, read_focus, read_opening, read_table
from pushfold.api.nash.result import Nash, answer
from pushfold.future.reading import TypedFuture, read_horizon
from pushfold.nash.game import Game
from pushfold.nash.habits import read_habits, respond
from pushfold.nash.solver import solve
from pushfold.pricing.ranking import RangeLike, Usual
from pushfold.spot.payoffs.protocol import as_they_stand
from pushfold.spot.payoffs.reading import Tournament, read_payoffs
from pushfold.spot.reading import read_big_blind, read_blinds, read_stacks
from pushfold.spot.spot import Spot

__all__ = ["Nash", "solve_nash"]


def solve_nash(
    stacks: Amounts,
    *,
    ante: Amount | None = None,
    bb_ante: Amount | None = None,
    small_blind: Amount | None = None,
    no_small_blind: bool = False,
    big_blind: Amount | None = None,
    payouts: Amounts | None = None,
    field: Amounts | None = None,
    left: int | str | None = None,
    average: Amount | None = None,
    bounties: Amounts | Amount | None = None,
    field_bounty: Amount | None = None,
    bounty_cash: Amount | None = None,
    future: int | str | None = None,
    blinds_rise: Amount | None = None,
    in_hands: int | str | None = None,
    button: str | None = None,
    open: Opener | None = None,
    open_size: Amount | None = None,
    limp: Opener | None = None,
    locks: Mapping[str, RangeLike] | Sequence[str] | str | None = None,
    call_scale: Amount | None = None,
    ranking: str = Usual.RANKING,
    seat: str | None = None,
    facing: str | Sequence[str] | None = None,
    hand: str | Sequence[str] | None = None,
    format: str | None = None,
) -> Nash:
    """The push/fold equilibrium for two to nine `stacks`, listed in order of action.

    `payouts` puts ICM inside the solve, and `future` plays so many later hands before it.
    `open="CO=25%"` or `limp` starts the hand after a raise or a limp. `locks={"BB:SB": "10%"}` and
    `call_scale` fix some ranges, and the rest are solved against them. `seat`, `facing` and `hand`
    only mark what was asked about: all is solved.

    >>> round(solve_nash([10, 10]).decision("SB").percent, 1)
    58.3
    """
    chips = read_big_blind(big_blind)
    blinds = read_blinds(small_blind, ante, bb_ante, chips)
    table = read_table(read_stacks(stacks, chips), blinds, no_small_blind, small_blind)
    tournament = Tournament(payouts, field, left, average, bounties, field_bounty, bounty_cash)
    ahead = TypedFuture(future, blinds_rise, in_hands, button)
    payoffs = read_horizon(ahead).after(read_payoffs(tournament, table.stacks, chips), table)
    opening, opened_with = read_opening(table, open, limp, open_size, chips, ranking)
    game = Game(Spot(table, payoffs, opening))
    habits = read_habits(game, locks, call_scale, ranking)
    question = Question(game, habits, opened_with, read_focus(game, seat, facing, hand, format))
    solved = respond(solve(game), habits)
    typed = {"stacks": stacks, "ante": ante, "bb_ante": bb_ante, "small_blind": small_blind}
    typed |= {
        "big_blind": big_blind,
        **vars(tournament),
        **vars(ahead),
        "ranking": None if ranking is Usual.RANKING else ranking,
    }
    result = answer(question, solved, preflop_command(question, typed, open or limp))
    if (plain := as_they_stand(payoffs)) is payoffs:
        return result
    return beside_icm(result, respond(solve(Game(Spot(table, plain, opening))), habits))
