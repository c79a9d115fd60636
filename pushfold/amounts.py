"""Stacks, antes, pots and shares, read as people type them."""

import re
from collections.abc import Sequence

from pushfold.errors import InputError, quote, warn

Amount = float | str
Amounts = str | Sequence[Amount]

# Far from overflow and underflow in any product that we form.
_SMALLEST, _LARGEST = 1e-9, 1e12
_AMOUNT = re.compile(
    r"(?P<number>[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)\s*(?P<unit>bb|%)?", re.I | re.A
)


def read_amount(
    value: Amount, name: str, *, big_blind: float = 1.0, zero: bool = False, percent: bool = False
) -> float:
    """An amount in big blinds. A bare number is in chips, of which `big_blind` make one.

    >>> read_amount("2500", "stack", big_blind=200), read_amount("12.5%", "ante", percent=True)
    (12.5, 0.125)
    """
    number, unit = _split(value, name)
    if unit == "%" and not percent:
        raise InputError(f"The {name} {quote(value)} cannot be a percentage. Write a number.")
    if number == 0 and not zero:
        raise InputError(f"The {name} {quote(value)} must be more than zero.")
    return number / {"": big_blind, "bb": 1.0, "%": 100.0}[unit]


def read_share(value: Amount, name: str) -> float:
    """A fraction from 0 to 1, written as `0.35` or `35%`."""
    number, unit = _split(value, name)
    share = number / 100 if unit == "%" else number
    if unit == "bb" or share > 1:
        hint = f"{number:g}% or {number / 100:g}" if number <= 100 else "35% or 0.35"
        raise InputError(f"The {name} {quote(value)} must be from 0 to 100%. Write it as {hint}.")
    return share


def read_count(value: int | str, name: str, least: int, most: int) -> int:
    text = str(value).strip()
    if not re.fullmatch(r"\d{1,18}", text, re.A) or not least <= int(text) <= most:
        raise InputError(
            f"The {name} {quote(value)} must be a whole number from {least} to {most}."
        )
    return int(text)


def split_list(values: Amounts, name: str) -> list[Amount]:
    """The items of `5000,3000,2000`. Thousands commas would be misread, so they are refused."""
    if not isinstance(values, str):
        try:
            return list(values)
        except TypeError:
            raise InputError(f"The {name} {quote(values)} must be a list of amounts.") from None
    text = re.sub(r"(?<=\d) (?=bb|%)", "", values.strip(), flags=re.I)
    items = re.split(r"[,;]\s*|\s+", text)
    mend = "Leave out thousands commas and put one comma between amounts, as in 5000,3000,2000."
    for item in items:
        if not item or re.match(r"0\d", item):
            found = quote(item) if item else "an empty item"
            raise InputError(f"The {name} {quote(values)} hold {found}. {mend}")
    grouped = r"(?<![\d.])\d{1,2},\d{3}(?![\d.b])"
    pairs = len(re.findall(grouped, text))
    if pairs > 1 and 2 * pairs == len(items):
        raise InputError(
            f"The {name} {quote(values)} could be {pairs} amounts or {len(items)}. For {pairs}, "
            f"leave out the thousands commas. For {len(items)}, put a space after each comma."
        )
    if pairs and len(items) > 2:
        warn(f"The {name} {quote(values)} are read as {len(items)} amounts. {mend}")
    return list(items)


def _split(value: Amount, name: str) -> tuple[float, str]:
    text = str(value).strip()
    match = _AMOUNT.fullmatch(text)
    if not match:
        mend = "Leave out thousands commas, and use a point for decimals."
        if "," not in text:
            mend = "Write it in digits, such as 10 or 0.5."
        raise InputError(f"The {name} {quote(value)} is not a number. {mend}")
    number = float(match["number"])
    if number < 0:
        raise InputError(f"The {name} {quote(value)} is negative. Leave out the minus sign.")
    if number and not _SMALLEST <= number <= _LARGEST:
        raise InputError(f"The {name} {quote(value)} must be from {_SMALLEST:g} to {_LARGEST:g}.")
    return abs(number), (match["unit"] or "").lower()
