"""The prizes in a table."""

import re
from collections.abc import Callable, Sequence

from pushfold.amounts import is_money
from pushfold.errors import InputError, located, quote
from pushfold.spot.payoffs.prizes import PrizeList
from pushfold.spot.payoffs.tables import AmountCell, AmountRow, AmountTable, either, read_table

_HEADING = re.compile(
    r"prize|payout|amount|award|winnings|money|cash|total|\beach\b|\bper\b|preis|gewinn|prix|gain",
    re.I,
)
_EACH = re.compile(r"\beach\b|\bper\b", re.I)
_TICKET = re.compile(r"\b(?:tickets?|seats?|packages?|entry)\b", re.I)
# What may follow a prize in its cell. Another word could change it, as in `2 lakh`.
_HARMLESS = re.compile(r"(?i)(?:each|per (?:player|place)|cash|euros?|dollars?)?(?:$|\W|\d)")
_SEVERAL = re.compile(r"(?i)(?<!\de)\+|(?<!\w)(?:\d+ ?[x\u00d7](?![a-z])|[x\u00d7] ?\d+\b)")


def read_lobby(text: str) -> PrizeList:
    return read_table(text, _HEADING, _prizes)


def _prizes(table: AmountTable) -> PrizeList:
    rows = sorted(table.rows, key=lambda row: row.places or (0, 0))
    paid = len(rows) - next((n for n, row in enumerate(rows[::-1]) if row.entries), len(rows))
    prizes = PrizeList()
    for number, row in enumerate(rows):
        # A tournament's summary goes on to list the players who won nothing.
        if number == paid and table.adds_up(prizes):
            break
        with located(row.line.where):
            prizes.add(*row.places or (prizes.next_place,) * 2, _prize(row))
    return prizes


def _prize(row: AmountRow) -> str:
    if not row.entries:
        raise InputError("There is no prize on this line. For a ticket, write what it is worth.")
    if row.is_named and not row.places:
        raise InputError("This is not a place and its prize. Write it like '10th - 12th $56'.")
    entries = _preferring(row.entries, lambda entry: not _is_percent(entry))
    entries = _preferring(entries, lambda entry: bool(_EACH.search(entry.heading)))
    entries = _preferring(entries, lambda entry: "total" not in entry.heading.lower())
    is_ticket = bool(_TICKET.search(row.line.text))
    if row.places and not is_ticket:  # a bare number beside money is a count or a name
        entries = _preferring(entries, lambda entry: is_money(entry.amount))
    if len(entries) > 1:
        raise either(entries, "prize", "Prize")
    [prize] = entries
    # A spreadsheet may have cut $1,500 in two at its comma.
    cut = re.search(rf'{re.escape(prize.amount)}"?[,;|\t][ "]*(\d{{3}})(?!\d)', row.line.text)
    if cut and re.fullmatch(r"\D+\d{1,3}", prize.amount) and not prize.has_own_column:
        raise InputError(
            f"The prize could be {quote(prize.amount)} or {quote(f'{prize.amount},{cut[1]}')}. "
            "Write it in one cell, or put the heading Prize over its column."
        )
    if _SEVERAL.search(prize.cell) or (
        is_ticket and prize.cell != prize.amount and not is_money(prize.amount)
    ):
        raise InputError(
            f"The prize could be {quote(prize.amount)} or more than that. Write what one player "
            "wins in all, as one amount of money."
        )
    if not _HARMLESS.match(prize.after) and not _TICKET.search(prize.after):
        raise InputError(
            f"{quote(prize.after)} could change the prize {quote(prize.amount)}. Write the prize "
            "in digits, after any name."
        )
    shared = row.places and row.places[0] < row.places[1]
    if shared and "total" in prize.heading.lower() and not _EACH.search(prize.heading):
        raise InputError(
            f"{quote(prize.amount)} under {quote(prize.heading)} could be each player's prize, or "
            "all of theirs together. Give each player's, under the heading Prize."
        )
    return prize.amount + "%" * (_is_percent(prize) and not prize.amount.endswith("%"))


def _is_percent(entry: AmountCell) -> bool:
    headed = re.search(r"(?i)%|percent", entry.heading) and entry.has_own_column
    return entry.amount.endswith("%") or bool(headed and not is_money(entry.amount))


def _preferring(
    entries: Sequence[AmountCell], test: Callable[[AmountCell], bool]
) -> Sequence[AmountCell]:
    return list(filter(test, entries)) or entries
