"""What `nash` and `preflop` both say of the table."""

from collections.abc import Mapping, Sequence

from pushfold.api.nash.seats import SeatResult
from pushfold.cli import screen
from pushfold.spot.blinds import Blinds

Column = Sequence[float | None]


def table_lines(
    seats: Sequence[SeatResult], asked: int | None, blinds: Blinds, payoffs: str
) -> list[str]:
    """The stacks, the blinds and any prizes, and which seat was asked about."""
    stacks = f"Stacks {seats[0].stack:.4g} bb each."
    if len({each.stack for each in seats}) > 1:
        stacks = f"Stacks in bb: {', '.join(f'{s.label} {s.stack:.4g}' for s in seats)}."
    who = "" if asked is None else f"{seats[asked].label} is {seats[asked].place}. "
    dead = " The small blind is dead." * (seats[-2].label != "SB")
    return [f"{who}{stacks} {blinds.describe()}{dead}", *[payoffs] * bool(payoffs)]


def seat_table(
    seats: Sequence[SeatResult], unit: str, has_bounties: bool, more: Mapping[str, Column]
) -> None:
    """Each seat's stack and EV, and then `more` columns."""
    columns: dict[str, Column] = {"EV, bb": [seat.ev for seat in seats]}
    if unit != "bb":
        what = "Worth" if has_bounties else "Prize"
        columns = {
            "1 bb is": [seat.big_blind_worth for seat in seats],
            f"{what} before": [seat.equity_before for seat in seats],
            f"{what} after": [seat.ev for seat in seats],
        }
        if seats[0].icm_ev is not None:
            columns["After, by ICM"] = [seat.icm_ev for seat in seats]
            columns["Looking ahead"] = columns.pop(f"{what} after")
    columns |= more
    signed = {"Over equilibrium", "By adjusting", "Gap", *["EV, bb", "Dealt"] * (unit == "bb")}
    figures = [
        [f"{round(value or 0, 4) + 0.0:{'+' * (heading in signed)}.4f}" for value in column]
        for heading, column in columns.items()
    ]
    names = [seat.label for seat in seats], [f"{seat.stack:.4g}" for seat in seats]
    screen.say()
    rows = [["Seat", "Stack", *columns], *zip(*names, *figures, strict=True)]
    screen.table(rows, "<" + ">" * (len(columns) + 1))
