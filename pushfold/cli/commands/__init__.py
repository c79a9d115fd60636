"""The commands. Each imports what it needs when it runs, so that the quick ones start quickly."""

from collections.abc import Iterator
from contextlib import contextmanager
from pickle import UnpicklingError
from typing import Annotated

from typer import Exit, Option, Typer

import pushfold
from pushfold.cli.commands import calculators, serving, solve, study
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
      pushfold app
      pushfold preflop --players 6 --stack 18 --bb-ante 1 --seat CO --hand A5s
      pushfold nash --players 6 --stack 9 --bb-ante 1 --seat CO --hand A5s
      pushfold breakeven --call 10%
    """


@contextmanager
def _naming_damaged_code() -> Iterator[None]:
    """Numba keeps compiled code in pickles, which a crash or a full disk can cut short."""
    try:
        yield
    except (EOFError, UnpicklingError):
        from pushfold.equity.kernels import cache_folders

        advice = f"Delete {' and '.join(cache_folders())}, and run this again."
        raise InputError(f"The compiled code that pushfold keeps is damaged. {advice}") from None


_guarded = _naming_damaged_code()
app.command()(_guarded(study.charts))
app.command()(serving.app)
app.command("preflop", help=solve.PREFLOP)(_guarded(solve.solve))
app.command("nash", help=solve.NASH)(_guarded(solve.solve))
app.command()(_guarded(study.review))
app.command()(_guarded(study.pool))
app.command()(_guarded(calculators.breakeven))
app.command("range")(_guarded(calculators.range_))
for _command in (calculators.equity, calculators.call, calculators.bluff, calculators.icm):
    app.command()(_guarded(_command))
