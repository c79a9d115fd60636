"""The `call` command."""

from typing import Annotated

from typer import Argument, Option

import pushfold
from pushfold.cli import options as shared
from pushfold.cli.answering import check_out, finish


def call(
    hand: Annotated[str | None, Argument(metavar="[HAND]", help="Leave out for all 169.")] = None,
    against: Annotated[str | None, Option(metavar="RANGE", help="The bettor's range.")] = None,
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
    from pushfold.cli.show.call import show

    check_out(out, paper, title=title)
    result = pushfold.price_call(
        hand,
        against=against,
        board=board,
        equity=equity,
        pot=pot,
        bet=bet,
        to_call=to_call,
        posted=posted,
        stacks=stacks,
        ante=ante,
        bb_ante=bb_ante,
        small_blind=small_blind,
        big_blind=big_blind,
        ranking=ranking,
    )
    finish(result, lambda: show(result), as_json, out, paper, title)
