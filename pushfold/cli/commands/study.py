"""The commands that work on files: `charts`, `review` and `pool`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

import pushfold
from pushfold.cli import options as shared
from pushfold.cli.answering import check_out, finish, keywords, list_written


def charts(
    sets: Annotated[
        list[str] | None,
        Argument(metavar="[SET]...", help="Bundled names, all, or TOML files. [default: heads-up]"),
    ] = None,
    out: Annotated[Path, Option(metavar="DIR", help="Where the charts go.")] = Path("charts"),
    paper: shared.Paper = None,
    short: Annotated[bool, Option("--short", help="Books of at most 24 pages. [default]")] = False,
    full: Annotated[bool, Option("--full", help="Add the reference pages to each book.")] = False,
    open_viewer: Annotated[bool, Option("--open", help="Open the viewer afterwards.")] = False,
    list_sets: Annotated[bool, Option("--list", help="Name the bundled sets.")] = False,
    example: Annotated[bool, Option("--example", help="Print a set file to start from.")] = False,
    cluster: shared.Cluster = None,
    as_json: shared.Json = False,
) -> None:
    """Make sets of charts: pictures, CSVs, a book and the viewer.

    \b
    Examples:
      pushfold charts
      pushfold charts spin 6-max --paper letter --open
      pushfold charts --example > my-game.toml
      pushfold charts my-game.toml
    """
    from pushfold.cli.show import charts as show

    if example:
        show.example(as_json)
    elif list_sets:
        show.bundled(as_json)
    else:
        files = pushfold.make_charts(
            *sets or [], out=out, paper=paper, short=short, full=full, cluster=cluster
        )
        show.written(files, as_json, open_viewer)
    sys.stdout.flush()


def review(
    context: Context,
    paths: Annotated[
        list[str] | None,
        Argument(metavar="PATH...", help="Hand histories: files, folders or zips."),
    ] = None,
    hero: Annotated[
        str | None, Option(metavar="NAME", help="Whose play. [default: whose cards are shown]")
    ] = None,
    max_stack: Annotated[
        str, Option(metavar="BB", help="The deepest effective stack to judge.")
    ] = "25",
    payouts: shared.Payouts = None,
    left: Annotated[
        str | None,
        Option(metavar="N", help="Players left: one count, or by tournament, as 3012=40,3044=12."),
    ] = None,
    average: shared.Average = None,
    bounties: Annotated[
        str | None,
        Option(
            metavar="B", help="What a knockout is worth, as 4bb, or a bounty that no hand shows."
        ),
    ] = None,
    bounty_cash: shared.BountyCash = None,
    mystery: shared.Mystery = None,
    entrants: shared.Entrants = None,
    buy_in: shared.BuyIn = None,
    starting_stack: shared.StartingStack = None,
    future: shared.Future = None,
    blinds_rise: shared.BlindsRise = None,
    in_hands: shared.InHands = None,
    button: shared.Button = None,
    pool: Annotated[
        str | None,
        Option(
            metavar="FILE|NAME",
            help="Judge against a pool: a file, low-stakes, or own, to learn it.",
        ),
    ] = None,
    trust: shared.Trust = None,
    list_only: Annotated[bool, Option("--list", help="Only read: solve nothing.")] = False,
    example: Annotated[bool, Option("--example", help="Print a few hands to try it on.")] = False,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Also write the review there as CSV and PDF.")
    ] = None,
    paper: shared.Paper = None,
    title: shared.Title = None,
    drill: Annotated[
        bool, Option("--drill", help="With --out, add a page that drills your own spots.")
    ] = False,
    cluster: shared.Cluster = None,
    as_json: shared.Json = False,
) -> None:
    """Find the short-stack mistakes in your own tournament hands.

    Reads PokerStars, GGPoker, ClubGG, Winamax, partypoker, 888poker, the Winning network,
    CoinPoker, iPoker, Ignition, Bovada, Bodog, Betclic, Unibet and PokerNow, and the tournament
    summaries beside the hands.

    \b
    Examples:
      pushfold review HandHistory
      pushfold review hands.zip --max-stack 12 --out review --drill
      pushfold review final-table.txt --payouts 50,30,20
      pushfold review HandHistory --pool own
      pushfold review HandHistory --payouts typical --starting-stack 20000
    """
    from pushfold.cli.show import review as show

    if example:
        show.example(as_json)
        return
    check_out(out, paper, title=title, drill=drill)
    given = {"paths": [], **keywords(context, pushfold.review_hands)}
    result = pushfold.review_hands(**given, list=list_only)
    files = result.save(out, paper=paper or "a4", title=title, drill=drill) if out else []
    if as_json:
        show.as_json(result, files)
    else:
        (show.listing if list_only else show.report)(result)
        list_written(files)


def pool(
    paths: Annotated[
        list[str], Argument(metavar="PATH...", help="Hand histories: files, folders or zips.")
    ],
    hero: Annotated[
        str | None,
        Option(metavar="NAME", help="Who to leave out. [default: whose cards are shown]"),
    ] = None,
    player: Annotated[str | None, Option(metavar="NAME", help="Learn this one opponent.")] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Write pool.toml, a CSV and the charts there.")
    ] = None,
    paper: shared.Paper = None,
    title: shared.Title = None,
    as_json: shared.Json = False,
) -> None:
    """Learn how your opponents play, and chart against them.

    It reads what review reads. Give the pool.toml that it writes to any --pool.

    \b
    Examples:
      pushfold pool HandHistory --out my-pool
      pushfold pool hands.zip --player Villain
    """
    from pushfold.cli.show.pool import report

    check_out(out, paper, title=title)
    result = pushfold.learn_pool(paths, hero=hero, player=player)
    finish(result, lambda: report(result, bool(out)), as_json, out, paper, title)
