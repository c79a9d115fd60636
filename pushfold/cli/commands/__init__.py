"""The commands. Each imports what it needs when it runs, so that the quick ones start quickly."""

from collections.abc import Iterator
from contextlib import contextmanager
from pickle import UnpicklingError
from typing import Annotated

from typer import Exit, Option, Typer

import pushfold
from pushfold.cli.commands import bluff, breakeven, call, charts, equity, icm, nash, preflop, review
from pushfold.cli.commands.range import range_
from pushfold.errors import InputError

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
      pushfold preflop --players 6 --stack 18 --bb-ante 1 --seat CO --hand A5s
      pushfold breakeven --call 10%
    """


@contextmanager
def _naming_damaged_code() -> Iterator[None]:
    """Numba keeps compiled code in pickles, which a crash or a full disk can cut short."""
    try:
        yield
    except (EOFError, UnpicklingError):
        from pushfold.equity.kernels import cache_folders

        mend = f"Delete {' and '.join(cache_folders())}, and run this again."
        raise InputError(f"The compiled code that pushfold keeps is damaged. {mend}") from None


_guarded = _naming_damaged_code()
app.command()(_guarded(charts.charts))
app.command()(_guarded(breakeven.breakeven))
app.command("range")(_guarded(range_))
app.command()(_guarded(equity.equity))
app.command()(_guarded(call.call))
app.command()(bluff.bluff)
app.command()(_guarded(icm.icm))
app.command()(_guarded(nash.nash))
app.command()(_guarded(preflop.preflop))
app.command()(_guarded(review.review))
