"""The `nash` and `preflop` commands, which take the same options."""

from typing import Annotated, Any

from typer import Context, Option

import pushfold
from pushfold.amounts import Amounts, read_amount, read_count, split_list
from pushfold.cli import options as shared
from pushfold.cli.answering import check_out, finish, keywords
from pushfold.errors import InputError, quote
from pushfold.spot.positions import MOST_SEATS

NASH = """All-in or fold: the equilibrium for 2 to 10 seats, in chips or prizes.

The last six seats are LJ, HJ, CO, BTN, SB and BB. Any before them are UTG, UTG+1 and so on.

\b
Examples:
  pushfold nash --stack 10
  pushfold nash --players 6 --stack 9 --bb-ante 1 --seat CO --hand A5s
  pushfold nash --stacks 20,12,8,15 --payouts 50,30,20 --seat BB --facing CO
  pushfold nash --players 6 --stack 18 --open CO=25% --seat BB
  pushfold nash --stack 10 --lock BB:SB=10%
  pushfold nash --players 6 --stack 10 --seat SB --pool low-stakes
  pushfold nash --players 4 --stack 10 --rake 5% --rake-cap 3
"""
PREFLOP = """The best play for 2 to 10 seats: fold, limp, raise, call or all-in.

An action is limp, raise, raise 2.5, call, check or all-in. Seats passed over have folded.

\b
Examples:
  pushfold preflop --stack 15
  pushfold preflop --players 6 --stack 18 --bb-ante 1 --seat CO --hand A5s
  pushfold preflop --stacks 25,14,20 --after "BTN raise" --seat BB
  pushfold preflop --stack 20 --lock "SB raise, BB all-in=10%"
"""


def solve(
    context: Context,
    stacks: shared.Stacks = None,
    players: shared.Players = None,
    stack: shared.Stack = None,
    ante: shared.Ante = None,
    bb_ante: shared.BbAnte = None,
    small_blind: shared.SmallBlind = None,
    no_small_blind: shared.NoSmallBlind = False,
    big_blind: shared.BigBlind = None,
    straddle: shared.Straddle = None,
    rake: shared.Rake = None,
    rake_cap: shared.RakeCap = None,
    payouts: shared.Payouts = None,
    field: shared.Field = None,
    left: shared.Left = None,
    average: shared.Average = None,
    bounties: shared.Bounties = None,
    field_bounty: shared.FieldBounty = None,
    bounty_cash: shared.BountyCash = None,
    mystery: shared.Mystery = None,
    entrants: shared.Entrants = None,
    buy_in: shared.BuyIn = None,
    starting_stack: shared.StartingStack = None,
    future: shared.Future = None,
    blinds_rise: shared.BlindsRise = None,
    in_hands: shared.InHands = None,
    button: shared.Button = None,
    after: Annotated[
        list[str] | None,
        Option(
            metavar="ACTIONS", help='What has happened: "CO raise, BTN call" or "CO raise=25%".'
        ),
    ] = None,
    facing: Annotated[str | None, Option(metavar="SEATS", help="Who is already all-in.")] = None,
    open: Annotated[
        list[str] | None,
        Option(metavar="SEAT=RANGE", help="This seat has raised first in: CO=25%."),
    ] = None,
    open_size: Annotated[str | None, Option(metavar="BB", help="What it raised to.")] = None,
    limp: Annotated[
        list[str] | None, Option(metavar="SEAT=RANGE", help="This seat has limped: SB=50%.")
    ] = None,
    seat: shared.Seat = None,
    hand: shared.Hand = None,
    explain: Annotated[
        bool, Option("--explain", help="Add the working, the other ranges and the model's error.")
    ] = False,
    locks: Annotated[
        list[str] | None,
        Option(
            "--lock",
            metavar="DECISION=RANGE",
            help='Fix a range and solve the rest: BB:SB=10%, BB:any=10% or "SB all-in=40%".',
        ),
    ] = None,
    call_scale: Annotated[
        str | None,
        Option(metavar="X", help="Calls are this many times as wide as at the equilibrium: 0.7."),
    ] = None,
    pool: shared.PoolName = None,
    trust: shared.Trust = None,
    sizes: Annotated[
        list[str] | None,
        Option(
            metavar="LIST", help="For preflop, in bb: open=2,small-blind=2.5,over-limp=3,3bet=5."
        ),
    ] = None,
    all_in_or_fold: Annotated[
        bool, Option("--all-in-or-fold", help="Allow no other play, as in nash.")
    ] = False,
    verify: Annotated[bool, Option("--verify", help="Check the answer on real deals.")] = False,
    deals: Annotated[
        str | None, Option(metavar="N", help="For nash --verify: how many. [default: 4000000]")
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
    from pushfold.api.answer import VERIFY_NO_POOL
    from pushfold.api.nash import DEALS, read_dealing
    from pushfold.cli.show.solution import show

    is_nash = context.info_name == "nash"
    check_out(out, paper, title=title, full=full)
    if deals is not None and not (verify and is_nash):
        raise InputError("--deals needs --verify, and is for nash: preflop deals what it needs.")
    if verify and pool is not None:
        raise InputError(VERIFY_NO_POOL)
    count, start = read_dealing(DEALS if deals is None else deals, seed)
    ask: Any = pushfold.solve_nash if is_nash else pushfold.solve_preflop
    result = ask(**keywords(context, ask) | {"stacks": typed_stacks(stacks, players, stack)})
    if verify:
        result = result.verify(*[count] * is_nash, seed=start)
    finish(result, lambda: show(result), as_json, out, paper, title, full)


def typed_stacks(stacks: str | None, players: str | None, stack: str | None) -> Amounts:
    count = None if players is None else read_count(players, "number of players", 2, MOST_SEATS)
    if (stacks is None) == (stack is None):
        raise InputError("Give either --stacks 14,6,9 or --players 6 --stack 10.")
    if stacks is None:
        _check_one(str(stack))
        return [str(stack)] * (count or 2)
    listed = split_list(stacks, "stacks")
    if len(listed) == 1:
        raise InputError(
            f"A table has 2 to 10 stacks, and {quote(stacks)} is one. "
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
