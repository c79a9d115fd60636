"""The `icm` command."""

from typing import Annotated

from typer import Option

import pushfold
from pushfold.cli import options as shared
from pushfold.cli.answering import finish


def icm(
    stacks: Annotated[str, Option(metavar="LIST", help="The stacks: 5000,3000,2000.")],
    payouts: Annotated[
        str, Option(metavar="LIST", help="The prizes: 1000,600,3-5:250, or @FILE from a lobby.")
    ],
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
    """
    from pushfold.cli.show.icm import show

    result = pushfold.icm_equities(
        stacks,
        payouts,
        big_blind=big_blind,
        ante=ante,
        bb_ante=bb_ante,
        small_blind=small_blind,
        no_small_blind=no_small_blind,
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
    )
    finish(result, lambda: show(result), as_json)
