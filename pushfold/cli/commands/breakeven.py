"""The `breakeven` command."""

from typing import Annotated

from typer import Option

import pushfold
from pushfold.cli import options as shared
from pushfold.cli.answering import check_out, finish


def breakeven(
    call: Annotated[
        str, Option(metavar="RANGE", help="What each seat behind calls with, or perfect.")
    ],
    hand: Annotated[
        str | None, Option("--hand", metavar="HAND", help="Show the working for one hand.")
    ] = None,
    stack: Annotated[
        str | None, Option(metavar="S", help="Show the gain of a push at this effective stack.")
    ] = None,
    players: Annotated[
        str | None, Option(metavar="N", help="2 to 9, all with one stack. [default: 2]")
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
    """
    from pushfold.cli.show.breakeven import show

    check_out(out, paper, title=title)
    result = pushfold.break_even(
        call,
        hand=hand,
        stack=stack,
        players=players,
        seat=seat,
        overcall=overcall,
        ante=ante,
        bb_ante=bb_ante,
        small_blind=small_blind,
        big_blind=big_blind,
        ranking=ranking,
    )
    finish(result, lambda: show(result), as_json, out, paper, title)
