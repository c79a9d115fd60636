"""The commands that work out one price, equity or range."""

from typing import Annotated

from typer import Argument, Context, Option

import pushfold
from pushfold.cli import options as shared
from pushfold.cli.answering import check_out, finish, keywords


def breakeven(
    context: Context,
    call: Annotated[
        str | None, Option(metavar="RANGE", help="What each seat behind calls with, or perfect.")
    ] = None,
    pool: shared.PoolName = None,
    trust: shared.Trust = None,
    hand: Annotated[
        str | None, Option("--hand", metavar="HAND", help="Show the working for one hand.")
    ] = None,
    stack: Annotated[
        str | None, Option(metavar="S", help="Show the gain of a push at this effective stack.")
    ] = None,
    players: Annotated[
        str | None, Option(metavar="N", help="2 to 10, all with one stack. [default: 2]")
    ] = None,
    seat: Annotated[
        str | None, Option("--seat", metavar="SEAT", help="With --players: who pushes first in.")
    ] = None,
    overcall: Annotated[
        str | None,
        Option(
            metavar="RANGE",
            help="What calls once another seat has. [default: the part of --call in QQ+,AK]",
        ),
    ] = None,
    ante: shared.Ante = None,
    bb_ante: shared.BbAnte = None,
    small_blind: shared.SmallBlind = None,
    big_blind: shared.BigBlind = None,
    rake: shared.Rake = None,
    rake_cap: shared.RakeCap = None,
    ranking: shared.Ranking = shared.DEFAULT_RANKING,
    out: shared.Out = None,
    paper: shared.Paper = None,
    title: shared.Title = None,
    as_json: shared.Json = False,
) -> None:
    """The deepest stack at which a push beats a fold.

    \b
    Examples:
      pushfold breakeven --call "66+,AT+,A8s+" --hand ATo
      pushfold breakeven --call 10% --stack 12 --ante 12.5%
      pushfold breakeven --call 10% --players 6 --seat CO --bb-ante 1
      pushfold breakeven --pool low-stakes
    """
    from pushfold.cli.show.calculators import show_breakeven

    check_out(out, paper, title=title)
    result = pushfold.break_even(**keywords(context, pushfold.break_even))
    finish(result, lambda: show_breakeven(result), as_json, out, paper, title)


def range_(
    text: Annotated[str, Argument(metavar="RANGE", help="In any common notation, or @FILE.")],
    ranking: shared.Ranking = shared.DEFAULT_RANKING,
    format: Annotated[
        str | None,
        Option(metavar="NAME", help="Print it for another tool: plain, pio, flopzilla or equilab."),
    ] = None,
    as_json: shared.Json = False,
) -> None:
    """Show how a range is read: its grid, width and canonical text.

    \b
    Examples:
      pushfold range "22+ Ax K2s+ K4o+"
      pushfold range "QQ+,AK:0.5" --format flopzilla
    """
    from pushfold.cli.show.calculators import show_range

    result = pushfold.read_range(text, ranking=ranking, format=format)
    finish(result, lambda: show_range(result), as_json)


def equity(
    ranges: Annotated[
        list[str], Argument(metavar="RANGE RANGE...", help="2 to 10 hands or ranges.")
    ],
    board: shared.Board = "",
    dead: Annotated[str, Option(metavar="CARDS", help="Cards that are out of the deck.")] = "",
    seed: shared.Seed = "0",
    ranking: shared.Ranking = shared.DEFAULT_RANKING,
    as_json: shared.Json = False,
) -> None:
    """All-in equity of hands or ranges, on any board.

    \b
    Example:
      pushfold equity KsQs "KK+,99,88,JTs" --board Kc9c8d
    """
    from pushfold.cli.show.calculators import show_equity

    result = pushfold.showdown_equity(*ranges, board=board, dead=dead, seed=seed, ranking=ranking)
    finish(result, lambda: show_equity(result), as_json)


def call(
    context: Context,
    hand: Annotated[str | None, Argument(metavar="[HAND]", help="Leave out for all 169.")] = None,
    against: Annotated[str | None, Option(metavar="RANGE", help="The bettor's range.")] = None,
    pool: shared.PoolName = None,
    trust: shared.Trust = None,
    board: shared.Board = "",
    equity: Annotated[str | None, Option(metavar="E", help="Your equity, if known: 35%.")] = None,
    pot: Annotated[str | None, Option(metavar="P", help="The pot before the bet.")] = None,
    bet: Annotated[
        str | None, Option(metavar="B", help="All that the bettor has put in on this round.")
    ] = None,
    to_call: Annotated[str | None, Option(metavar="C", help="If it is less than the bet.")] = None,
    posted: Annotated[
        str | None, Option(metavar="P", help="What you have in already on this round.")
    ] = None,
    stacks: Annotated[
        str | None, Option(metavar="PUSHER,CALLER", help="For a push from the small blind.")
    ] = None,
    ante: shared.Ante = None,
    bb_ante: shared.BbAnte = None,
    small_blind: shared.SmallBlind = None,
    big_blind: shared.BigBlind = None,
    rake: shared.Rake = None,
    rake_cap: shared.RakeCap = None,
    ranking: shared.Ranking = shared.DEFAULT_RANKING,
    out: shared.Out = None,
    paper: shared.Paper = None,
    title: shared.Title = None,
    as_json: shared.Json = False,
) -> None:
    """Price a call in chips. For prizes (ICM), use nash.

    \b
    Examples:
      pushfold call --equity 18% --pot 700 --bet 650
      pushfold call KsQs --against "KK+,99,JTs" --board Kc9c8d --pot 465 --bet 875
      pushfold call --against 40% --stacks 30,9
    """
    from pushfold.cli.show.calculators import show_call

    check_out(out, paper, title=title)
    result = pushfold.price_call(**keywords(context, pushfold.price_call))
    finish(result, lambda: show_call(result), as_json, out, paper, title)


def bluff(
    context: Context,
    pot: Annotated[str, Option(metavar="P", help="The pot before the bet.")],
    bet: Annotated[str, Option(metavar="B", help="The bet.")],
    value: Annotated[
        str | None, Option(metavar="V", help="The share of hands that win: 20%.")
    ] = None,
    value_combos: Annotated[
        str | None, Option(metavar="N", help="Value combos, to get the bluff combos.")
    ] = None,
    bluffs: Annotated[
        str | None, Option(metavar="X", help="Try bluffing this share of all hands.")
    ] = None,
    out: shared.Out = None,
    paper: shared.Paper = None,
    title: shared.Title = None,
    as_json: shared.Json = False,
) -> None:
    """How often to bluff, and how often to call.

    \b
    Example:
      pushfold bluff --pot 3 --bet 1 --value 20% --bluffs 10%
    """
    from pushfold.cli.show.calculators import show_bluff

    check_out(out, paper, title=title)
    result = pushfold.solve_bluff(**keywords(context, pushfold.solve_bluff))
    finish(result, lambda: show_bluff(result), as_json, out, paper, title)


def icm(
    context: Context,
    stacks: Annotated[str, Option(metavar="LIST", help="The stacks: 5000,3000,2000.")],
    payouts: Annotated[str, Option(metavar="LIST", help=shared.PAYOUTS)],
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
    deal: Annotated[bool, Option("--deal", help="Add a deal, by ICM and by chips.")] = False,
    keep: Annotated[
        str | None, Option(metavar="AMOUNT", help="With --deal: leave this to play for.")
    ] = None,
    future: shared.Future = None,
    blinds_rise: shared.BlindsRise = None,
    in_hands: shared.InHands = None,
    button: shared.Button = None,
    ante: shared.Ante = None,
    bb_ante: shared.BbAnte = None,
    small_blind: shared.SmallBlind = None,
    no_small_blind: shared.NoSmallBlind = False,
    big_blind: shared.BigBlind = None,
    as_json: shared.Json = False,
) -> None:
    """Each stack's share of the prizes.

    With --future, list the stacks in order of action, the big blind last.

    \b
    Examples:
      pushfold icm --stacks 5000,3000,2000 --payouts 50,30,20
      pushfold icm --stacks 40k,9k --payouts 9x530 --left 12 --average 25k
      pushfold icm --stacks 2.5,10,10 --payouts 65,35 --future 2
      pushfold icm --stacks 5000,3000,2000 --payouts 900,540,360 --deal --keep 100
    """
    from pushfold.cli.show.calculators import show_icm

    result = pushfold.icm_equities(**keywords(context, pushfold.icm_equities))
    finish(result, lambda: show_icm(result), as_json)
