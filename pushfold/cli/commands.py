"""The commands. Each imports what it needs when it runs, so that the quick ones start quickly."""

import gc
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

import pushfold
from pushfold.cli import options as shared
from pushfold.errors import InputError, quote
from pushfold.files import check_folder

if TYPE_CHECKING:
    from pushfold.api.result import Result

_RANKING = "sklansky-chubukov"

app = Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"pushfold {pushfold.__version__}")
        raise Exit


@app.callback()
def _program(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Exact push/fold charts for short-stacked No-Limit Hold'em.

    \b
    Examples:
      pushfold charts --open
      pushfold nash --players 6 --stack 9 --bb-ante 1 --seat CO --hand A5s
      pushfold breakeven --call 10%
    """


def _check_out(out: Path | None, paper: str | None) -> None:
    if out:
        check_folder(out.expanduser())
    if paper is not None:
        from pushfold.report.paper import paper_size

        paper_size(paper)


def _finish(
    result: "Result",
    show: Callable[[], None],
    as_json: bool,
    out: Path | None = None,
    paper: str | None = None,
) -> None:
    from pushfold.api.result import Drawable

    files = result.save(out, paper=paper or "a4") if out and isinstance(result, Drawable) else []
    if as_json:
        written = {"files": list(map(str, files))} if files else {}
        print(json.dumps(result.to_dict() | written, allow_nan=False))
    else:
        show()
        for file in files:
            print(f"Wrote {file}")
    sys.stdout.flush()


@app.command()
def charts(
    sets: Annotated[
        list[str] | None,
        Argument(metavar="[SET]...", help="Bundled names, all, or TOML files. [default: heads-up]"),
    ] = None,
    out: Annotated[Path, Option(metavar="DIR", help="Where the charts go.")] = Path("charts"),
    paper: shared.Paper = None,
    open_viewer: Annotated[bool, Option("--open", help="Open the viewer afterwards.")] = False,
    list_sets: Annotated[bool, Option("--list", help="Name the bundled sets.")] = False,
    example: Annotated[bool, Option("--example", help="Print a set file to start from.")] = False,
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
    from pushfold.cli import show_charts

    if example:
        show_charts.example(as_json)
    elif list_sets:
        show_charts.bundled(as_json)
    else:
        gc.enable()  # figures hold their pixels in reference cycles
        files = pushfold.make_charts(*sets or [], out=out, paper=paper)
        show_charts.written(files, as_json, open_viewer)
    sys.stdout.flush()


@app.command()
def breakeven(
    call: Annotated[
        str, Option(metavar="RANGE", help="What the big blind calls with, or perfect.")
    ],
    hand: Annotated[
        str | None, Option("--hand", metavar="HAND", help="Show the working for one hand.")
    ] = None,
    stack: Annotated[
        str | None, Option(metavar="S", help="Show the gain of a push at this effective stack.")
    ] = None,
    ante: shared.Ante = None,
    bb_ante: shared.BbAnte = None,
    small_blind: shared.SmallBlind = None,
    big_blind: shared.BigBlind = None,
    ranking: shared.Ranking = _RANKING,
    out: shared.Out = None,
    paper: shared.Paper = None,
    as_json: shared.Json = False,
) -> None:
    """The deepest stack at which a push beats a fold, heads-up.

    \b
    Examples:
      pushfold breakeven --call "66+,AT+,A8s+" --hand ATo
      pushfold breakeven --call 10% --stack 12 --ante 12.5%
    """
    from pushfold.cli.show_breakeven import show

    _check_out(out, paper)
    result = pushfold.break_even(
        call,
        hand=hand,
        stack=stack,
        ante=ante,
        bb_ante=bb_ante,
        small_blind=small_blind,
        big_blind=big_blind,
        ranking=ranking,
    )
    _finish(result, lambda: show(result), as_json, out, paper)


@app.command("range")
def range_(
    text: Annotated[str, Argument(metavar="RANGE", help="In any common notation, or @FILE.")],
    ranking: shared.Ranking = _RANKING,
    as_json: shared.Json = False,
) -> None:
    """Show how a range is read: its grid, width and canonical text.

    \b
    Example:
      pushfold range "22+ Ax K2s+ K4o+"
    """
    from pushfold.cli.show_equity import show_range

    result = pushfold.read_range(text, ranking=ranking)
    _finish(result, lambda: show_range(result), as_json)


@app.command()
def equity(
    ranges: Annotated[
        list[str], Argument(metavar="RANGE RANGE...", help="2 to 9 hands or ranges.")
    ],
    board: shared.Board = "",
    dead: Annotated[str, Option(metavar="CARDS", help="Cards that are out of the deck.")] = "",
    seed: shared.Seed = "0",
    ranking: shared.Ranking = _RANKING,
    as_json: shared.Json = False,
) -> None:
    """All-in equity of hands or ranges, on any board.

    \b
    Example:
      pushfold equity KsQs "KK+,99,88,JTs" --board Kc9c8d
    """
    from pushfold.cli.show_equity import show

    result = pushfold.showdown_equity(*ranges, board=board, dead=dead, seed=seed, ranking=ranking)
    _finish(result, lambda: show(result), as_json)


@app.command()
def call(
    hand: Annotated[str | None, Argument(metavar="[HAND]", help="Leave out for all 169.")] = None,
    against: Annotated[str | None, Option(metavar="RANGE", help="The bettor's range.")] = None,
    board: shared.Board = "",
    equity: Annotated[str | None, Option(metavar="E", help="Your equity, if known: 35%.")] = None,
    pot: Annotated[str | None, Option(metavar="P", help="The pot before the bet.")] = None,
    bet: Annotated[
        str | None, Option(metavar="B", help="The bet, as far as you can match it.")
    ] = None,
    to_call: Annotated[str | None, Option(metavar="C", help="If it is less than the bet.")] = None,
    stacks: Annotated[
        str | None, Option(metavar="PUSHER,CALLER", help="For a push from the small blind.")
    ] = None,
    ante: shared.Ante = None,
    bb_ante: shared.BbAnte = None,
    small_blind: shared.SmallBlind = None,
    big_blind: shared.BigBlind = None,
    ranking: shared.Ranking = _RANKING,
    out: shared.Out = None,
    paper: shared.Paper = None,
    as_json: shared.Json = False,
) -> None:
    """Price a call in chips. For prizes (ICM), use nash.

    \b
    Examples:
      pushfold call --equity 18% --pot 700 --bet 650
      pushfold call KsQs --against "KK+,99,JTs" --board Kc9c8d --pot 465 --bet 875
      pushfold call --against 40% --stacks 30,9
    """
    from pushfold.cli.show_call import show

    _check_out(out, paper)
    result = pushfold.price_call(
        hand,
        against=against,
        board=board,
        equity=equity,
        pot=pot,
        bet=bet,
        to_call=to_call,
        stacks=stacks,
        ante=ante,
        bb_ante=bb_ante,
        small_blind=small_blind,
        big_blind=big_blind,
        ranking=ranking,
    )
    _finish(result, lambda: show(result), as_json, out, paper)


@app.command()
def bluff(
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
    as_json: shared.Json = False,
) -> None:
    """How often to bluff, and how often to call.

    \b
    Example:
      pushfold bluff --pot 3 --bet 1 --value 20% --bluffs 10%
    """
    from pushfold.cli.show_bluff import show

    _check_out(out, paper)
    result = pushfold.solve_bluff(pot, bet, value=value, value_combos=value_combos, bluffs=bluffs)
    _finish(result, lambda: show(result), as_json, out, paper)


@app.command()
def icm(
    stacks: Annotated[str, Option(metavar="LIST", help="2 to 20 stacks: 5000,3000,2000.")],
    payouts: Annotated[str, Option(metavar="LIST", help="The prizes, first place first.")],
    big_blind: shared.BigBlind = None,
    as_json: shared.Json = False,
) -> None:
    """Each stack's share of the prizes.

    \b
    Example:
      pushfold icm --stacks 5000,3000,2000 --payouts 50,30,20
    """
    from pushfold.cli.show_equity import show_icm

    result = pushfold.icm_equities(stacks, payouts, big_blind=big_blind)
    _finish(result, lambda: show_icm(result), as_json)


@app.command()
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
    big_blind: shared.BigBlind = None,
    payouts: Annotated[
        str | None, Option(metavar="LIST", help="Play for prizes: 50,30,20.")
    ] = None,
    lock: Annotated[
        list[str] | None,
        Option(metavar="DECISION=RANGE", help="Fix a range and solve the rest: BB:SB=10%."),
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
        bool, Option("--verify", help="Check the EVs by dealing real cards.")
    ] = False,
    seed: shared.Seed = "0",
    ranking: shared.Ranking = _RANKING,
    out: shared.Out = None,
    paper: shared.Paper = None,
    as_json: shared.Json = False,
) -> None:
    """Equilibrium ranges for 2 to 9 seats, in chips or prizes.

    Seats are the last of UTG, UTG1, UTG2, LJ, HJ, CO, BTN, SB, BB.

    \b
    Examples:
      pushfold nash --stack 10
      pushfold nash --players 6 --stack 9 --bb-ante 1 --seat CO --hand A5s
      pushfold nash --stacks 20,12,8,15 --payouts 50,30,20 --seat BB --facing CO
      pushfold nash --stack 10 --lock BB:SB=10%
    """
    from pushfold.api.nash import read_game, solve_game
    from pushfold.cli.show_nash import Question, show

    _check_out(out, paper)
    listed = _stacks(stacks, players, stack)
    game = read_game(listed, ante, bb_ante, small_blind, big_blind, payouts)
    question = Question.read(game, seat, facing, hand)
    result = solve_game(game, [_lock(text) for text in lock or []], ranking, question.decision)
    if verify:
        result = result.verify(seed=seed)
    _finish(result, lambda: show(result, question), as_json, out, paper)


def _stacks(stacks: str | None, players: str | None, stack: str | None) -> str | list[str]:
    from pushfold.amounts import read_count, split_list

    count = None if players is None else read_count(players, "number of players", 2, 9)
    if (stacks is None) == (stack is None):
        raise InputError("Give either --stacks 14,6,9 or --players 6 --stack 10.")
    if stacks is None:
        return [str(stack)] * (count or 2)
    if count and count != (found := len(split_list(stacks, "stacks"))):
        raise InputError(f"--players is {count}, but {quote(stacks)} has {found} stacks.")
    return stacks


def _lock(text: str) -> tuple[str, str]:
    decision, equals, hands = text.partition("=")
    if not equals:
        raise InputError(f"The lock {quote(text)} has no '='. Write it like BB:SB=10%.")
    return decision, hands
