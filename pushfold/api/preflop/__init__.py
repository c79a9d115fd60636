"""The whole round before the flop. `result` is the answer, and `decisions` are its rows."""

from collections.abc import Mapping, Sequence

from pushfold.amounts import Amount, Amounts
from pushfold.api.nash.question import read_table
from pushfold.api.nash.result import NOTHING_AT_STAKE
from pushfold.api.preflop.ahead import beside_icm
from pushfold.api.preflop.result import Preflop, answer
from pushfold.cards import COMBO_HAND, HANDS
from pushfold.errors import InputError
from pushfold.future.reading import TypedFuture, read_horizon
from pushfold.preflop.question import read_question
from pushfold.preflop.sizes import read_sizes
from pushfold.preflop.solver import solve_question
from pushfold.pricing.ranking import RangeLike, Usual, ranking_named
from pushfold.ranges.formats import format_named
from pushfold.ranges.parts import read_hand
from pushfold.spot.payoffs.protocol import nothing_at_stake
from pushfold.spot.payoffs.reading import Tournament, read_payoffs
from pushfold.spot.reading import read_big_blind, read_blinds, read_stacks
from pushfold.spot.spot import Spot

__all__ = ["Preflop", "solve_preflop"]


def solve_preflop(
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
    sizes: Mapping[str, Amount | Amounts] | Sequence[str] | str | None = None,
    all_in_or_fold: bool = False,
    after: Sequence[str] | str | None = None,
    locks: Mapping[str, RangeLike] | Sequence[str] | str | None = None,
    ranking: str = Usual.RANKING,
    seat: str | None = None,
    hand: str | Sequence[str] | None = None,
    format: str | None = None,
) -> Preflop:
    """The best play for two to nine `stacks`: fold, limp, raise, call, 3-bet or all-in.

    `after="CO raise, BTN call"` says what has happened, and `seat` whose turn it is. At a table of
    four or more, only what that decision needs is solved in full. `locks={"SB raise": "40%"}` fixes
    a range, and the rest is solved against it.

    >>> solve_preflop([15, 15]).decision("SB").best("AA").action in ("call", "raise")
    True
    """
    chips = read_big_blind(big_blind)
    blinds = read_blinds(small_blind, ante, bb_ante, chips)
    table = read_table(read_stacks(stacks, chips), blinds, no_small_blind, small_blind)
    tournament = Tournament(payouts, field, left, average, bounties, field_bounty, bounty_cash)
    horizon = read_horizon(TypedFuture(future, blinds_rise, in_hands, button))
    payoffs = read_payoffs(tournament, table.stacks, chips)
    spot = Spot(table, horizon.after(payoffs, table))
    if nothing_at_stake(spot.payoffs, spot.stacks):
        raise InputError(f"{NOTHING_AT_STAKE} Check the payouts.")
    ranking_named(ranking)
    raises = read_sizes(sizes, all_in_or_fold).played_for(payoffs)
    question = read_question(table, raises, after, seat, locks, ranking, chips)
    named = None if hand is None else HANDS[COMBO_HAND[read_hand(hand)[0]]]
    written = None if format is None else format_named(format)
    result = answer(question, solve_question(spot, question), named, written)
    if not horizon.hands:
        return result
    return beside_icm(result, solve_question(Spot(table, payoffs), question).record())
