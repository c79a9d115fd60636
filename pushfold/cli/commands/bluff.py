"""The `bluff` command."""

from typing import Annotated

from typer import Option

import pushfold
from pushfold.cli import options as shared
from pushfold.cli.answering import check_out, finish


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
    title: shared.Title = None,
    as_json: shared.Json = False,
) -> None:
    """How often to bluff, and how often to call.

    \b
    Example:
      pushfold bluff --pot 3 --bet 1 --value 20% --bluffs 10%
    """
    from pushfold.cli.show.bluff import show

    check_out(out, paper, title=title)
    result = pushfold.solve_bluff(pot, bet, value=value, value_combos=value_combos, bluffs=bluffs)
    finish(result, lambda: show(result), as_json, out, paper, title)
