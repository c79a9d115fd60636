"""What `icm` prints."""

from collections.abc import Sequence

from pushfold.api.icm import Icm
from pushfold.cli import screen
from pushfold.report.wording import amount
from pushfold.spot.positions import spelled


def show(result: Icm) -> None:
    pool = sum(result.payouts) + result.bounty_pool
    columns = {
        "Stack": list(map(amount, result.stacks)),
        "Of the chips": _shares(result.chip_shares),
    }
    if result.positions:
        both = zip(result.equities, result.icm_equities, strict=True)
        columns = {"Seat": list(map(spelled, result.positions)), **columns}
        columns |= {"By ICM": _money(result.icm_equities), "Looking ahead": _money(result.equities)}
        columns["Change"] = [f"{ahead / plain - 1:+.1%}" for ahead, plain in both]
    elif result.bounties:
        both = zip(result.equities, result.bounty_equities, strict=True)
        columns["Prize equity"] = _money([equity - bounties for equity, bounties in both])
        columns["Bounty equity"] = _money(result.bounty_equities)
        columns["Together"] = _money(result.equities)
    else:
        columns["Prize equity"] = _money(result.equities)
    columns["Of the pool"] = _shares([equity / pool for equity in result.equities])
    screen.say(result.description)
    screen.table([tuple(columns), *zip(*columns.values(), strict=True)], ">" * len(columns))
    screen.notes(result.notes)


def _money(column: Sequence[float]) -> list[str]:
    """A column has one count of decimals, so that its points line up."""
    decimals = 2 if max(column) >= 1 else 4
    return [f"{money:,.{decimals}f}" for money in column]


def _shares(column: Sequence[float]) -> list[str]:
    decimals = 2 if min(column) >= 0.001 else 4
    return [f"{share:.{decimals}%}" for share in column]
