"""Prize equity from chip stacks."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from pushfold.amounts import Amount, Amounts, has_unit, read_amount, read_flag, split_list
from pushfold.api.result import Result, frame
from pushfold.cards import Floats
from pushfold.errors import InputError, quote
from pushfold.future.payoffs import Horizon, TypedFuture, read_horizon
from pushfold.future.schedule import Button, Schedule
from pushfold.notes import Caveat, those_that_apply, worded
from pushfold.spot.payoffs import deals
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.field import MOST_PLAYERS
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.reading import read_tournament
from pushfold.spot.payoffs.typed import TypedTournament
from pushfold.spot.positions import as_key
from pushfold.spot.reading import read_big_blind, read_blinds, read_stacks, read_table
from pushfold.spot.table import Table

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Icm(Result):
    stacks: tuple[float, ...]
    payouts: tuple[float, ...]  # one for each player left
    equities: tuple[float, ...]  # prizes and bounties together, in the unit of the payouts
    notes: tuple[str, ...] = ()
    description: str = ""  # the tournament, as it was read
    places_paid: int = 0
    prize_pool: float = 0.0  # with the prizes that are paid out already
    chip_shares: tuple[float, ...] = ()  # of all the chips in the tournament
    bounties: tuple[float, ...] = ()  # on each head, if there are any
    bounty_equities: tuple[float, ...] = ()  # the part of `equities` that is bounty money
    bounty_pool: float = 0.0
    positions: tuple[str, ...] = ()  # with future hands: in the first of them
    icm_equities: tuple[float, ...] = ()  # with future hands: `equities` without them
    deal: deals.Deal | None = None

    def to_frame(self) -> "pd.DataFrame":
        columns = {"stack": self.stacks, "equity": self.equities}
        if self.bounties:
            columns |= {"bounty": self.bounties, "bounty_equity": self.bounty_equities}
        if self.positions:
            columns["icm_equity"] = self.icm_equities
        if self.deal:
            columns |= {"deal_icm": self.deal.icm, "deal_chips": self.deal.chips}
        rows = zip(*columns.values(), strict=True)
        return frame([dict(zip(columns, row, strict=True)) for row in rows])


def icm_equities(
    stacks: Amounts,
    payouts: Amounts,
    *,
    big_blind: Amount | None = None,
    field: Amounts | None = None,
    left: int | str | None = None,
    average: Amount | None = None,
    bounties: Amounts | Amount | None = None,
    field_bounty: Amount | None = None,
    bounty_cash: Amount | None = None,
    mystery: Amounts | None = None,
    entrants: int | str | None = None,
    buy_in: Amount | None = None,
    starting_stack: Amount | None = None,
    deal: bool = False,
    keep: Amount | None = None,
    future: int | str | None = None,
    blinds_rise: Amount | None = None,
    in_hands: int | str | None = None,
    button: str | None = None,
    ante: Amount | None = None,
    bb_ante: Amount | None = None,
    small_blind: Amount | None = None,
    no_small_blind: bool = False,
) -> Icm:
    """What each stack can expect to win.

    These are all the players left, unless `field` lists the others' stacks, or `left` and `average`
    count everyone. `bounties` are the whole amounts on the heads. With `future`, the stacks are one
    table's in order of action, and so many hands are played first, from the one about to be dealt.
    `deal` adds each one's money by ICM and by chips, once `keep` is set aside from first prize.

    >>> [round(equity, 2) for equity in icm_equities([5000, 3000, 2000], [50, 30, 20]).equities]
    [38.39, 32.75, 28.86]
    >>> round(icm_equities([10], "9x530", field=[10] * 9).equities[0])
    477
    """
    horizon = read_horizon(TypedFuture(future, blinds_rise, in_hands, button))
    if not horizon.hands and (no_small_blind or (ante, bb_ante, small_blind) != (None,) * 3):
        raise InputError("Blinds and antes count only in future hands. Add --future 1.")
    items, chips = split_list(stacks, "stacks"), read_big_blind(big_blind)
    _check_count(len(items), least=2 if field is None and left is None else 1)
    amounts = np.array([read_amount(item, "stack", big_blind=chips) for item in items])
    typed = TypedTournament(
        payouts,
        field,
        left,
        average,
        bounties,
        field_bounty,
        bounty_cash,
        mystery,
        entrants,
        buy_in,
        starting_stack,
    )
    model = read_tournament(typed, amounts.tolist(), chips)
    prizes = model.simpler if isinstance(model, Bounties) else model
    _check_count(len(prizes.payouts), least=2)
    shares = amounts / (amounts.sum() + prizes.field_chips(amounts))
    heads, pool = (model.heads, model.pool) if isinstance(model, Bounties) else ((), 0.0)
    in_blinds = big_blind is not None or all(map(has_unit, items))
    plain = Icm(
        stacks=tuple(amounts.tolist()),
        payouts=prizes.payouts,
        equities=tuple(model.equities(amounts).tolist()),
        notes=worded(model.notes),
        description=model.describe(" bb" * in_blinds),
        places_paid=prizes.places_paid,
        prize_pool=prizes.prize_pool,
        chip_shares=tuple(shares.tolist()),
        bounties=heads,
        bounty_equities=tuple((pool * shares).tolist()) if heads else (),
        bounty_pool=pool,
    )
    if read_flag(deal, "deal"):
        if horizon.hands:
            raise InputError("A deal is by plain ICM, or by chips. Leave out --future or --deal.")
        return _with_deal(plain, prizes, amounts, _read_keep(keep, payouts))
    if keep is not None:
        raise InputError("--keep is the part of a deal that is left to play for. Add --deal.")
    if not horizon.hands:
        return plain
    blinds = read_blinds(small_blind, ante, bb_ante, chips)
    table = read_table(read_stacks(stacks, chips), blinds, no_small_blind, small_blind)
    return _looking_ahead(plain, table, model, horizon)


def _read_keep(typed: Amount | None, payouts: Amounts) -> float:
    if typed is None:
        return 0.0
    in_percent = "%" in str(payouts)
    if has_unit(typed) and not (in_percent and "%" in str(typed)):
        raise InputError(f"The amount to keep, {quote(typed)}, must be in the payouts' unit.")
    return read_amount(str(typed).strip().removesuffix("%"), "amount to keep", zero=True)


def _with_deal(plain: Icm, prizes: IcmPayoffs, stacks: Floats, keep: float) -> Icm:
    found = deals.deal(prizes, stacks, keep)
    notes = {
        Caveat.CHIP_DEAL(): max(found.chips) > prizes.payouts[0] - keep + 0.01,
        Caveat.DEAL_BOUNTIES(): plain.bounties,
    }
    return replace(plain, deal=found, notes=(*plain.notes, *worded(those_that_apply(notes))))


def _looking_ahead(plain: Icm, table: Table, model: IcmPayoffs | Bounties, horizon: Horizon) -> Icm:
    """The first hand is solved as `nash` solves it, with the rest as its payoffs."""
    from pushfold.future.lookahead import at_larger_blinds
    from pushfold.nash.game import Game
    from pushfold.nash.solver import solve

    horizon.check(table.seats, unplayed=1)
    hands, rise, rises_at = horizon.hands, horizon.rise, horizon.rises_at
    now = at_larger_blinds(table, model, rise if rises_at == 1 else 1.0)
    rest = replace(horizon, hands=hands - 1, rises_at=max(rises_at - 1, 1))
    rest = replace(rest, rise=1.0) if rises_at == 1 else rest
    button = horizon.button or Button.MOVING
    ahead = Schedule(model, hands, table.blinds, True, rise, rises_at, button).sentence
    payoffs = rest.after(now.payoffs, now.table)
    return replace(
        plain,
        equities=tuple(solve(Game(replace(now, payoffs=payoffs))).valuation.expected.tolist()),
        notes=worded((*model.notes, Caveat.LATER_HANDS())),
        description=" ".join((model.description, table.blinds.describe(), ahead)),
        positions=tuple(map(as_key, table.positions)),
        icm_equities=plain.equities,
    )


def _check_count(stacks: int, least: int) -> None:
    if not least <= stacks <= MOST_PLAYERS:
        raise InputError(f"ICM takes {least} to {MOST_PLAYERS:,} stacks, and got {stacks:,}.")
