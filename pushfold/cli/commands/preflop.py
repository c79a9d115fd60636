"""The `preflop` command."""

from typing import Annotated

from typer import Option

import pushfold
from pushfold.amounts import read_count
from pushfold.cli import options as shared
from pushfold.cli.answering import check_out, finish
from pushfold.cli.stacks import typed_stacks


def preflop(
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
    after: Annotated[
        list[str] | None,
        Option(
            metavar="ACTIONS", help='What has happened: "CO raise, BTN call" or "CO raise=25%".'
        ),
    ] = None,
    seat: shared.Seat = None,
    hand: shared.Hand = None,
    sizes: Annotated[
        list[str] | None,
        Option(metavar="LIST", help="In big blinds: open=2,small-blind=2.5,over-limp=3,3bet=5."),
    ] = None,
    all_in_or_fold: Annotated[
        bool, Option("--all-in-or-fold", help="Allow nothing else, to see what that gives up.")
    ] = False,
    lock: Annotated[
        list[str] | None,
        Option(
            metavar="LINE=RANGE", help='Fix a range and solve the rest: "SB raise, BB all-in=20%".'
        ),
    ] = None,
    verify: Annotated[
        bool, Option("--verify", help="Solve each flop again on real deals, and check the answer.")
    ] = False,
    seed: shared.Seed = "0",
    ranking: shared.TableRanking = None,
    format: shared.Format = None,
    out: shared.Out = None,
    paper: shared.Paper = None,
    title: shared.Title = None,
    full: shared.Full = False,
    as_json: shared.Json = False,
) -> None:
    """The best play for 2 to 9 seats: fold, limp, raise, call or all-in.

    An action is limp, raise, raise 2.5, call, check or all-in. Seats passed over have folded.

    \b
    Examples:
      pushfold preflop --stack 15
      pushfold preflop --players 6 --stack 18 --bb-ante 1 --seat CO --hand A5s
      pushfold preflop --stacks 25,14,20 --after "BTN raise" --seat BB
      pushfold preflop --stack 20 --lock "SB raise, BB all-in=10%"
    """
    from pushfold.cli.show.preflop import show
    from pushfold.pricing.ranking import Usual

    check_out(out, paper, title=title, full=full)
    start = read_count(seed, "seed", 0, 2**32)
    result = pushfold.solve_preflop(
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
        sizes=sizes,
        all_in_or_fold=all_in_or_fold,
        after=after,
        locks=lock,
        ranking=Usual.RANKING if ranking is None else ranking,
        seat=seat,
        hand=hand,
        format=format,
    )
    if verify:
        result = result.verify(seed=start)
    finish(result, lambda: show(result), as_json, out, paper, title, full)
