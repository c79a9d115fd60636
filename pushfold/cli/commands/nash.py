"""The `nash` command."""

from typing import Annotated

from typer import Option

import pushfold
from pushfold.cli import options as shared
from pushfold.cli.answering import check_out, finish
from pushfold.cli.stacks import typed_stacks
from pushfold.errors import InputError


def nash(
    stacks: shared.Stacks = None,
    players: shared.Players = None,
    stack: shared.Stack = None,
    ante: shared.Ante = None,
    bb_ante: shared.BbAnte = None,
    small_blind: shared.SmallBlind = None,
    no_small_blind: shared.NoSmallBlind = False,
    big_blind: shared.BigBlind = None,
    payouts: shared.Payouts = None,
    field: shared.Field = None,
    left: shared.Left = None,
    average: shared.Average = None,
    bounties: shared.Bounties = None,
    field_bounty: shared.FieldBounty = None,
    bounty_cash: shared.BountyCash = None,
    future: shared.Future = None,
    blinds_rise: shared.BlindsRise = None,
    in_hands: shared.InHands = None,
    button: shared.Button = None,
    opens: Annotated[
        list[str] | None,
        Option("--open", metavar="SEAT=RANGE", help="This seat has raised first in: CO=25%."),
    ] = None,
    open_size: Annotated[
        str | None, Option(metavar="BB", help="What it raised to. [default: 2]")
    ] = None,
    limps: Annotated[
        list[str] | None,
        Option("--limp", metavar="SEAT=RANGE", help="This seat has limped first in: SB=50%."),
    ] = None,
    lock: Annotated[
        list[str] | None,
        Option(
            metavar="DECISION=RANGE",
            help="Fix a range and solve the rest: BB:SB=10%, BB:any=10% or any:any=10%.",
        ),
    ] = None,
    call_scale: Annotated[
        str | None,
        Option(metavar="X", help="Calls are this many times as wide as at the equilibrium: 0.7."),
    ] = None,
    seat: shared.Seat = None,
    facing: Annotated[
        str | None, Option(metavar="SEATS", help="With --seat: who is already all-in.")
    ] = None,
    hand: shared.Hand = None,
    verify: Annotated[
        bool, Option("--verify", help="Check the EVs and gains by dealing real cards.")
    ] = False,
    deals: Annotated[
        str | None, Option(metavar="N", help="With --verify: how many. [default: 4000000]")
    ] = None,
    seed: shared.Seed = "0",
    ranking: shared.TableRanking = None,
    format: shared.Format = None,
    out: shared.Out = None,
    paper: shared.Paper = None,
    title: shared.Title = None,
    full: shared.Full = False,
    as_json: shared.Json = False,
) -> None:
    """Equilibrium ranges for 2 to 9 seats, in chips or prizes.

    The last six seats are LJ, HJ, CO, BTN, SB and BB. Any before them are UTG, UTG+1 and UTG+2.

    \b
    Examples:
      pushfold nash --stack 10
      pushfold nash --players 6 --stack 9 --bb-ante 1 --seat CO --hand A5s
      pushfold nash --stacks 20,12,8,15 --payouts 50,30,20 --seat BB --facing CO
      pushfold nash --players 6 --stack 18 --open CO=25% --seat BB
      pushfold nash --stack 10 --lock BB:SB=10%
    """
    from pushfold.api.nash.result import DEALS, read_dealing
    from pushfold.cli.show.nash import show
    from pushfold.pricing.ranking import Usual

    check_out(out, paper, title=title, full=full)
    if deals is not None and not verify:
        raise InputError("--deals needs --verify.")
    count, start = read_dealing(DEALS if deals is None else deals, seed)
    result = pushfold.solve_nash(
        typed_stacks(stacks, players, stack),
        ante=ante,
        bb_ante=bb_ante,
        small_blind=small_blind,
        no_small_blind=no_small_blind,
        big_blind=big_blind,
        payouts=payouts,
        field=field,
        left=left,
        average=average,
        bounties=bounties,
        field_bounty=field_bounty,
        bounty_cash=bounty_cash,
        future=future,
        blinds_rise=blinds_rise,
        in_hands=in_hands,
        button=button,
        open=_only(opens, "--open"),
        open_size=open_size,
        limp=_only(limps, "--limp"),
        locks=lock,
        call_scale=call_scale,
        ranking=Usual.RANKING if ranking is None else ranking,
        seat=seat,
        facing=facing,
        hand=hand,
        format=format,
    )
    if verify:
        result = result.verify(count, seed=start)
    finish(result, lambda: show(result), as_json, out, paper, title, full)


def _only(given: list[str] | None, option: str) -> str | None:
    """Typer would keep the last of several, and so answer for a hand with one limper of two."""
    if given and len(given) > 1:
        raise InputError(f"Give {option} once: only one seat comes in before the rest.")
    return given[0] if given else None
