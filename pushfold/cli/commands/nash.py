"""The `nash` command."""

from typing import Annotated

from typer import Option

import pushfold
from pushfold.amounts import Amounts, read_amount, read_count, split_list
from pushfold.cli import options as shared
from pushfold.cli.answering import check_out, finish
from pushfold.errors import InputError, quote


def nash(
    stacks: Annotated[
        str | None, Option(metavar="LIST", help="In order of action, the big blind last: 14,6,9.")
    ] = None,
    players: Annotated[
        str | None, Option(metavar="N", help="2 to 9, with --stack. [default: 2]")
    ] = None,
    stack: Annotated[str | None, Option(metavar="S", help="Every seat's stack.")] = None,
    ante: shared.Ante = None,
    bb_ante: shared.BbAnte = None,
    small_blind: shared.SmallBlind = None,
    no_small_blind: Annotated[
        bool, Option("--no-small-blind", help="It is dead: the button acts before the big blind.")
    ] = False,
    big_blind: shared.BigBlind = None,
    payouts: shared.Payouts = None,
    field: shared.Field = None,
    left: shared.Left = None,
    average: shared.Average = None,
    bounties: shared.Bounties = None,
    field_bounty: shared.FieldBounty = None,
    bounty_cash: shared.BountyCash = None,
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
    seat: Annotated[
        str | None, Option("--seat", metavar="SEAT", help="Show this seat's decision.")
    ] = None,
    facing: Annotated[
        str | None, Option(metavar="SEATS", help="With --seat: who is already all-in.")
    ] = None,
    hand: Annotated[
        str | None, Option("--hand", metavar="HAND", help="Answer for one hand.")
    ] = None,
    verify: Annotated[
        bool, Option("--verify", help="Check the EVs and gains by dealing real cards.")
    ] = False,
    deals: Annotated[
        str | None, Option(metavar="N", help="With --verify: how many. [default: 4000000]")
    ] = None,
    seed: shared.Seed = "0",
    ranking: shared.Ranking = shared.DEFAULT_RANKING,
    format: Annotated[
        str | None,
        Option(metavar="NAME", help="Write ranges for a tool: plain, pio, flopzilla or equilab."),
    ] = None,
    out: shared.Out = None,
    paper: shared.Paper = None,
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

    check_out(out, paper)
    if deals is not None and not verify:
        raise InputError("--deals needs --verify.")
    count, start = read_dealing(DEALS if deals is None else deals, seed)
    result = pushfold.solve_nash(
        _stacks(stacks, players, stack),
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
        open=_only(opens, "--open"),
        open_size=open_size,
        limp=_only(limps, "--limp"),
        locks=lock,
        call_scale=call_scale,
        ranking=ranking,
        seat=seat,
        facing=facing,
        hand=hand,
        format=format,
    )
    if verify:
        result = result.verify(count, seed=start)
    finish(result, lambda: show(result), as_json, out, paper)


def _stacks(stacks: str | None, players: str | None, stack: str | None) -> Amounts:
    count = None if players is None else read_count(players, "number of players", 2, 9)
    if (stacks is None) == (stack is None):
        raise InputError("Give either --stacks 14,6,9 or --players 6 --stack 10.")
    if stacks is None:
        _check_one(str(stack))
        return [str(stack)] * (count or 2)
    listed = split_list(stacks, "stacks")
    if len(listed) == 1:
        raise InputError(
            f"A table has 2 to 9 stacks, and {quote(stacks)} is one. "
            "To give it to every seat, use --stack."
        )
    if count and count != len(listed):
        raise InputError(f"--players is {count}, but {quote(stacks)} has {len(listed)} stacks.")
    return listed


def _check_one(stack: str) -> None:
    try:
        read_amount(stack, "stack")
    except InputError as error:
        hint = " For a list, use --stacks." if "," in stack or ";" in stack else ""
        raise InputError(f"{error}{hint}") from None


def _only(given: list[str] | None, option: str) -> str | None:
    """Typer would keep the last of several, and so answer for a hand with one limper of two."""
    if given and len(given) > 1:
        raise InputError(f"Give {option} once: only one seat comes in before the rest.")
    return given[0] if given else None
