"""Whether to call an all-in."""

from collections.abc import Sized
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from pushfold.amounts import Amount, Amounts, has_unit, read_share
from pushfold.api.result import Drawable, adjustment_fields, by_hand, frame
from pushfold.cards import COMBO_HAND, FIRST_COMBO, HANDS, Floats, card_names, read_cards
from pushfold.equity.showdown import showdown
from pushfold.equity.tally import SHARE, Tally
from pushfold.errors import InputError, quote
from pushfold.pool.file import PoolLike, read_pool
from pushfold.pool.model import Pool
from pushfold.pricing.calling import CALL, CLOSE, POSTED, Price, is_out_of_chips, read_bets
from pushfold.pricing.first_in import stored_range
from pushfold.pricing.ranking import DEFAULT_RANKING, RangeLike, ranking_named, read_range
from pushfold.pricing.tupac import Group, tupac
from pushfold.ranges.parts import read_hand
from pushfold.ranges.range import Range
from pushfold.spot.nodes import nodes_of
from pushfold.spot.reading import LIKELY_CHIPS, read_big_blind, read_blinds, read_rake, read_stacks
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table

if TYPE_CHECKING:
    import pandas as pd

    from pushfold.report.charts.chart import Chart

_ROUNDING = 1 + 1e-9


@dataclass(frozen=True)
class CallHand:
    equity: float
    ev: float


@dataclass(frozen=True)
class Call(Drawable):
    risk: float
    reward: float
    required_equity: float
    hand: str | None = None
    against: str | None = None
    ranking: str | None = None
    board: str = ""
    # With a hand, or a stated equity:
    equity: float | None = None
    ev: float | None = None  # against folding
    verdict: str | None = None  # "call" or "fold"
    close: bool | None = None
    # With a hand and a range:
    tupac_estimate: float | None = None
    short_estimate: float | None = None
    groups: tuple[Group, ...] | None = None
    # With a range and no hand:
    range: str | None = None  # to call with
    hands: dict[str, CallHand] | None = None
    # The price as it was given: a pot and a bet, or the stacks and blinds of a push.
    pot: float | None = None
    bet: float | None = None
    stacks: tuple[float, ...] | None = None
    blinds: Blinds | None = None
    unit: str | None = None  # "bb", or None for whatever unit the pot was given in
    posted: float | None = None  # with a bet: what the caller has in already on this round
    matched_bet: float | None = None  # that and the call; the rest of the bet goes back
    # In a sentence. Its push is then `against`, and the rest are as for `nash`.
    pool: str | None = None
    equilibrium_percent: float | None = None
    joins: tuple[str, ...] | None = None
    leaves: tuple[str, ...] | None = None
    adjusting_wins: float | None = None
    adjusting_risks: float | None = None
    rake: float | None = None  # with a bet: what has been taken out of the `reward`

    def to_frame(self) -> "pd.DataFrame":
        price = {name: getattr(self, name) for name in ("risk", "reward", "required_equity")}
        rows = self.hands or {self.hand or "": CallHand(self.equity or 0, self.ev or 0)}
        return frame(
            [
                {"hand": hand, "equity": row.equity, "ev": row.ev, **price, "against": self.against}
                for hand, row in rows.items()
            ]
        )

    def _charts(self) -> "list[Chart]":
        from pushfold.report.charts.prices import CallSpot, call_chart, call_range_chart
        from pushfold.report.price_wording import bet_line

        price = Price(self.risk, self.reward)
        given = (self.pot, self.bet, self.stacks, self.blinds, self.unit, self.posted, self.risk)
        against = stored_range(self.against, self.ranking)
        spot = CallSpot(price, bet_line(*given, self.rake), against, self.board)
        if self.hands and (calls := stored_range(self.range)):
            evs = np.array([self.hands[h].ev if h in self.hands else np.nan for h in HANDS])
            chart = call_range_chart(spot, evs, calls)
        else:
            chart = call_chart(spot, self.equity or 0, self.hand)
        held = self.hand if self.against else self.equity
        question = (price, *given, held, self.against, self.ranking, self.board)
        return [replace(chart, question=question)]


def price_call(
    hand: str | None = None,
    *,
    against: RangeLike | None = None,
    pool: PoolLike | None = None,
    trust: Amount | None = None,
    board: str = "",
    equity: Amount | None = None,
    pot: Amount | None = None,
    bet: Amount | None = None,
    to_call: Amount | None = None,
    posted: Amount | None = None,
    stacks: Amounts | None = None,
    ante: Amount | None = None,
    bb_ante: Amount | None = None,
    small_blind: Amount | None = None,
    big_blind: Amount | None = None,
    rake: Amount | None = None,
    rake_cap: Amount | None = None,
    ranking: str = DEFAULT_RANKING,
) -> Call:
    """What a call is worth, with `hand` `against` a range, with every hand, or at an `equity`.

    Give the `pot` before the `bet`, or the two `stacks` for a push from the small blind. `posted`
    is what the caller has in already on this round, and is a part of the pot. With `stacks`, a
    `pool` gives the range.

    >>> round(price_call(equity="18%", pot=700, bet=650).ev, 2)
    -290.0
    """
    chips = read_big_blind(big_blind)
    ranking_named(ranking)
    house = read_rake(Blinds(), rake, rake_cap, chips)
    opponents = read_pool(pool, trust, against=against, equity=equity)
    if stacks is None and opponents:
        raise InputError(
            "A pool's range follows the stacks. Give --stacks PUSHER,CALLER in place of a pot and "
            "a bet, or use nash with --facing."
        )
    if stacks is None:
        _refuse(
            "goes with --stacks, not with a pot and a bet",
            ante=ante,
            bb_ante=bb_ante,
            small_blind=small_blind,
        )
        call = _facing_a_bet(pot, bet, to_call, posted, chips, house)
    else:
        _refuse(
            "cannot go with --stacks, a push before the flop",
            pot=pot,
            bet=bet,
            to_call=to_call,
            posted=posted,
            board=board,
        )
        blinds = read_blinds(small_blind, ante, bb_ante, chips)
        call = _facing_a_push(stacks, blinds.for_cash(0, house.rake, house.rake_cap), chips)
    if opponents:
        call, pushed = _with_pool(call, opponents)
        call, held = _at_showdown(call, hand, pushed, board)
    elif equity is not None:
        _refuse("cannot go with a stated --equity", against=against, board=board, hand=hand)
        held = read_share(equity, "equity")
    elif against is None:
        raise InputError("Say what you face: give a range (--against) or your equity (--equity).")
    else:
        call, held = _at_showdown(call, hand, read_range(against, ranking), board)
    call = _decided(call, held)
    if posted is None:
        _check_posted(call, held, house)
    return call


def _refuse(reason: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None and not (isinstance(value, Sized) and len(value) == 0):
            option = "A hand" if name == "hand" else f"--{name.replace('_', '-')}"
            raise InputError(f"{option} {reason}. Leave one of them out.")


def _facing_a_bet(
    pot: Amount | None,
    bet: Amount | None,
    to_call: Amount | None,
    posted: Amount | None,
    chips: float,
    house: Blinds,
) -> Call:
    """Of the `house`, only the rake counts."""
    if pot is None or bet is None:
        raise InputError("Give the price: both --pot and --bet, or --stacks PUSHER,CALLER.")
    given = {"pot": pot, "bet": bet, CALL: to_call, POSTED: posted}
    typed = {name: amount for name, amount in given.items() if amount is not None}
    read = dict(zip(typed, read_bets(typed, chips), strict=True))
    pot, bet = read["pot"], read["bet"]
    risk = read.get(CALL, bet - read.get(POSTED, 0))
    already = read.get(POSTED, bet - risk)
    if risk > bet:
        raise InputError(
            f"The call of {risk:g} is more than the bet of {bet:g}. Count all that the "
            "bettor has put in on this round as the bet, and the rest as the pot."
        )
    if posted is not None and (already > pot or risk <= 0 or already + risk > bet * _ROUNDING):
        raise InputError(
            f"You cannot have {quote(posted)} in already. It is a part of the pot, and with the "
            "call it comes to the bet at most."
        )
    unraked = Price.of_bet(pot, risk, already)
    price = unraked.raked(house)
    unit = "bb" if chips != 1 or any(map(has_unit, typed.values())) else None
    if house.rake_cap and not unit and pot + bet >= LIKELY_CHIPS:
        raise InputError(
            f"The rake's cap is in big blinds, and a pot of {pot:g} and a bet of {bet:g} could be "
            "chips. Give --big-blind too, or write bb after the pot."
        )
    facts = {"pot": pot, "bet": bet, "posted": already, "matched_bet": already + risk}
    facts |= {"rake": unraked.reward - price.reward} if house.rake else {}
    return Call(price.risk, price.reward, price.required_equity, unit=unit, **facts)  # type: ignore[arg-type]


def _facing_a_push(stacks: Amounts, blinds: Blinds, chips: float) -> Call:
    read = read_stacks(stacks, chips)
    if len(read) != 2:
        raise InputError(
            f"Give two stacks, the pusher's and the caller's, not {len(read)}. For a call at a "
            "bigger table or with payouts, use nash with --seat, --facing and --hand."
        )
    price = Price.of_push(Table(read, blinds))
    return Call(
        price.risk, price.reward, price.required_equity, stacks=read, blinds=blinds, unit="bb"
    )


def _with_pool(call: Call, pool: Pool) -> tuple[Call, Range]:
    """The call with what adjusting does, and the pool's push."""
    from pushfold.solving.push_fold import push_fold_setup, solve_push_fold
    from pushfold.solving.question import Question

    assert call.stacks and call.blinds
    spot = Spot(Table(call.stacks, call.blinds))
    solution = solve_push_fold(push_fold_setup(Question(spot, pool=pool)))
    node = nodes_of(solution)[-1]
    call = replace(call, pool=pool.description, **adjustment_fields(node))
    return call, Range.of_hands(node.entries[0].hands.round(4) if node.entries else np.ones(169))


def _at_showdown(
    call: Call, hand: str | None, opponent: Range, board: str
) -> tuple[Call, float | Floats]:
    """The call with what does not depend on its price, and the hand's or every combo's equity."""
    cards = read_cards(board, "board")
    ours = np.ones(1326) if hand is None else np.bincount(read_hand(hand), minlength=1326) * 1.0
    tally = showdown([Range(ours), opponent], cards)
    call = replace(call, against=opponent.text, ranking=opponent.ranking, board=card_names(cards))
    if hand is None:
        price, equities = Price(call.risk, call.reward), by_hand(tally.equity_by_hand(0))
        hands = {name: CallHand(equity, price.ev(equity)) for name, equity in equities.items()}
        return replace(call, hands=hands), _equity_by_combo(tally, bool(call.board))
    working = tupac(opponent, ours, tally)
    call = replace(
        call,
        hand=Range(ours).text,
        tupac_estimate=working.estimate,
        short_estimate=working.short_estimate,
        groups=working.groups,
    )
    return call, float(tally.overall(SHARE)[0])


def _equity_by_combo(tally: Tally, suits_matter: bool) -> Floats:
    if not suits_matter:
        return np.asarray(tally.equity_by_hand(0)[COMBO_HAND])
    # A combo that cannot be dealt follows its hand's worst, which keeps the text short: `AKo`
    # rather than its nine live combos.
    by_combo = tally.equity_by_combo(0)
    worst = np.fmin.reduceat(by_combo, FIRST_COMBO)[COMBO_HAND]
    return np.where(np.isnan(by_combo), worst, by_combo)


def _decided(call: Call, held: float | Floats) -> Call:
    price = Price(call.risk, call.reward)
    if isinstance(held, np.ndarray):
        return replace(call, range=Range(1.0 * (price.ev(held) > 0)).text)
    return replace(
        call,
        equity=held,
        ev=price.ev(held),
        verdict="call" if price.ev(held) > 0 else "fold",
        close=abs(held - price.required_equity) < CLOSE,
    )


def _check_posted(call: Call, held: float | Floats, house: Blinds) -> None:
    """A caller who was raised has the rest of the bet in already. One who is short must say."""
    if not call.pot or not call.bet or not is_out_of_chips(call.pot, call.bet, call.risk):
        return
    most, unit = min(call.pot, call.bet - call.risk), call.unit or ""
    prices = (Price.of_bet(call.pot, call.risk, posted).raked(house) for posted in (0, most))
    one, other = (_decided(replace(call, reward=price.reward), held).verdict for price in prices)
    either_way = f" Either way it is a {one}." if one and one == other else ""
    raise InputError(
        f"The call of {call.risk:,.10g} is less than the bet of {call.bet:,.10g}, and you win only "
        "what you match. Say what you have in already on this round, such as a blind: from "
        f"--posted 0 to --posted {most:.10g}{unit}.{either_way}"
    )
