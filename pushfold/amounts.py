"""Stacks, antes, pots and shares, read as people type them and as lobbies print them.

A comma can part two amounts, mark thousands or mark decimals, and a space or a point can do two
of those. Where the rest of the text does not settle which, we refuse and show each reading.
"""

import re
from collections.abc import Mapping, Sequence, Set
from decimal import Decimal

from pushfold.errors import InputError, quote

Amount = float | str
Amounts = str | Sequence[Amount]

# Far from overflow and underflow in any product that we form.
_SMALLEST, _LARGEST = 1e-9, 1e12
CURRENCY = r"(?:(?:US|[ACRT])?\$|[€£¥₹₽₩₮])"
SCALE = r"(?:thousand|million|mio|mil|k|m)"
_AMOUNT = re.compile(
    rf"(?P<sign>[-+]?)(?P<before>{CURRENCY})? ?(?P<digits>\.?\d[\d.,' ]*?)"
    rf"(?:e(?P<power>[-+]?\d{{1,4}})|\ ?(?P<scale>{SCALE}))? ?(?P<unit>bb|%|{CURRENCY})?",
    re.I | re.A,
)
_POWERS = {"k": "3", "t": "3", "m": "6"}  # by a scale's first letter
_HEAD = r"[1-9]\d{0,2}"  # what stands before the first thousands mark
_PLAIN = r"\d+(?:\.\d*)?|\.\d+"
_GROUPED = rf"{_HEAD}(?:(?:,\d{{3}})+|(?: \d{{3}})+|(?:'\d{{3}})+)(?:\.\d*)?"
_CONTINENTAL = rf"{_HEAD}(?:(?:\.\d{{3}}){{2,}}|(?:(?:\.\d{{3}})+|(?: \d{{3}})+),\d\d?)"
_DECIMAL_COMMA = r"\d+,\d\d?"
POINT_OR_THOUSANDS = rf"{_HEAD}\.\d{{3}}"
NUMBER = f"(?:{_CONTINENTAL}|{_GROUPED}|{_DECIMAL_COMMA}|{_PLAIN})"
_COUNT = re.compile(  # two decimals at most, for 2.000 may be two thousand
    rf"(?P<digits>(?:\d{{1,18}}|{_HEAD}(?:,\d{{3}}){{1,5}})(?:\.\d\d?)?)(?P<scale>[km]?)",
    re.I | re.A,
)

# Lists. Each of these patterns takes its mark as a part of a number, not as a gap between two.
_GAP = r" ?[,;]\s*|\s+"
_COMMA_INSIDE = r"(?<=\d),(?=\d)"
_SPACE_INSIDE = r"(?<=\d) (?=\d{3}(?!\d))"
_DIGITS = r"\.?\d[\d.,' ]*"


def read_amount(
    value: Amount, name: str, *, big_blind: float = 1.0, zero: bool = False, percent: bool = False
) -> float:
    """An amount in big blinds. A bare number is in chips, of which `big_blind` make one.

    >>> read_amount("2,500", "stack", big_blind=200), read_amount("12.5%", "ante", percent=True)
    (12.5, 0.125)
    >>> read_amount("$12,450.30", "prize"), read_amount("1.2M", "stack")
    (12450.3, 1200000.0)
    """
    number, unit = _split(value, name)
    if unit == "%" and not percent:
        raise InputError(f"The {name} {quote(value)} cannot be a percentage. Write a number.")
    if number == 0 and not zero:
        raise InputError(f"The {name} {quote(value)} must be more than zero.")
    if not unit and re.fullmatch(rf"\D*{_HEAD}\.\d\d0\W*", str(value)):
        raise InputError(
            f"The {name} {quote(value)} could be {number:g} or {number * 1000:.0f}. "
            "Write it one of those ways."
        )
    return number / {"": big_blind, "bb": 1.0, "%": 100.0}[unit]


def has_unit(value: Amount) -> bool:
    """Whether an amount says that it is big blinds or a percentage, and so cannot be chips."""
    return str(value).strip().lower().endswith(("bb", "%"))


def is_money(value: Amount) -> bool:
    return bool(re.search(CURRENCY, str(value)))


def read_share(value: Amount, name: str) -> float:
    """A fraction from 0 to 1, written as `0.35` or `35%`."""
    number, unit = _split(value, name)
    share = number / 100 if unit == "%" else number
    if unit == "bb" or share > 1:
        hint = f"{number:g}% or {number / 100:g}" if number <= 100 else "35% or 0.35"
        raise InputError(f"The {name} {quote(value)} must be from 0 to 100%. Write it as {hint}.")
    return share


def read_count(value: int | str, name: str, least: int, most: int) -> int:
    """A whole number, which may be written as `1,200` or `1.2k`."""
    written = _COUNT.fullmatch(_typed(value, name))
    if written:
        power = _POWERS.get(written["scale"].lower(), 0)
        count = Decimal(f"{written['digits'].replace(',', '')}e{power}")
        if count == int(count) and least <= count <= most:
            return int(count)
    raise InputError(
        f"The {name} {quote(value)} must be a whole number from {least:,} to {most:,}."
    )


def split_list(values: Amounts, name: str) -> list[Amount]:
    """The items of a list, each still to be read. They need not be amounts: `3-5:250` is one item.

    A comma between digits marks thousands only if something else parts the items.

    >>> split_list("125,500", "stacks"), split_list("125,500, 110,250", "stacks")
    (['125', '500'], ['125,500', '110,250'])
    """
    if isinstance(values, str):
        return list(_split_text(values, name))
    try:  # bytes would be read as their codes, and a set has no order
        if not isinstance(values, bytes | bytearray | memoryview | Mapping | Set):
            return list(values)
    except TypeError:
        pass
    raise InputError(f"The {name} {quote(values)} must be a list of amounts.")


def _split_text(written: str, name: str) -> list[str]:
    text = _typed(written, name).removesuffix(",").removesuffix(";").rstrip()
    text = re.sub(rf"(?<=\d) (?=bb|%|{SCALE}\b)", "", text, flags=re.I)
    sign_first = re.match(CURRENCY, text)
    text = re.sub(r"(?<=[$€£¥₹₽₩₮]) " if sign_first else r" (?=[$€£¥₹₽₩₮](?!\d))", "", text)
    plain = _cut(text)
    if "" in plain:
        raise InputError(
            f"The {name} {quote(written)} hold an empty item. Write them like 5000,3000,2000."
        )
    commas, spaces = _cut(text, _COMMA_INSIDE), _cut(text, _SPACE_INSIDE)
    both = _cut(text, f"{_COMMA_INSIDE}|{_SPACE_INSIDE}")
    # In 10bb,100,200 only commas part the items. In $1,500,$2,500 the signs do.
    parted = re.search(rf"[;\s]|,{CURRENCY}|[$€£¥₹₽₩₮],", text)
    others: list[list[str]] = []
    if parted and len(commas) < len(plain):
        if _all_written(commas, _GROUPED, _CONTINENTAL):
            if len(plain) == len(commas) + 1 and re.search(r"\d{3},\d{3}", text) and ", " in text:
                raise _ambiguous(written, name, plain, commas)
            return _check_points(written, name, commas)
        settled = all(re.search(CURRENCY, item) for item in both)
        if settled and len(both) > 1 and _all_written(both, _CONTINENTAL, _DECIMAL_COMMA):
            return _check_points(written, name, both)
        if _all_written(commas, _GROUPED, _CONTINENTAL, _DECIMAL_COMMA):
            others.append(commas)
    if 1 < len(spaces) < len(plain) and re.search(r"[,;\n\t]", text):
        if _all_written(spaces, _GROUPED) and not others:
            return _check_points(written, name, spaces)
        others += [spaces] if _all_written(spaces, _GROUPED) else []
    # One currency sign may be one amount's: $1,500 or 12,50€.
    one_amount = len(commas) == 1 < len(plain) and len(re.findall(CURRENCY, text)) == 1
    if one_amount and not others and _all_written(commas, _GROUPED, _CONTINENTAL, _DECIMAL_COMMA):
        others.append(commas)
    if others:
        raise _ambiguous(written, name, plain, *others)
    _check_thousands(written, name, text, plain)
    return _check_points(written, name, plain)


def _cut(text: str, inside: str = "(?!)") -> list[str]:
    """The items, if what `inside` matches is a part of a number and not a gap."""
    return re.split(rf"(?!{inside})(?:{_GAP})", text)


def _all_written(items: list[str], *forms: str) -> bool:
    """Whether every number in the items is plain or in one of these forms."""
    form = re.compile("|".join((r"(?!0\d)(?:" + _PLAIN + ")", *forms)))
    return all(form.fullmatch(number) for item in items for number in re.findall(_DIGITS, item))


def _check_thousands(written: str, name: str, text: str, items: list[str]) -> None:
    """With one mark throughout, it parts the items, unless it looks like a thousands mark."""
    advice = "Leave out thousands marks, or part the amounts with semicolons: 12,500; 8,200."
    if zeros := next((item for item in items if re.match(r"0\d", item)), None):
        if len(items) <= 3 and re.fullmatch(_GROUPED, text):
            advice = f"If that is one amount, write {_shown([text])}. {advice}"
        raise InputError(f"The {name} {quote(written)} hold {quote(zeros)}. {advice}")
    pairs = re.findall(r"(?<![\d.])(?<!, )\d{1,2}[, ]\d{3}(?![\d.a-z%:-])", text, re.I)
    if len(pairs) > 1 and 2 * len(pairs) == len(items):
        raise _ambiguous(written, name, pairs, items)
    # In 25,120,8 nobody has 8 chips, and 120 is a depth that people play at.
    short = sum(bool(re.fullmatch(r"\d\d?(?:\.\d+)?", item)) for item in items) - len(pairs)
    if pairs and len(items) > 2 and (not short or any(int(pair[-3:]) >= 200 for pair in pairs)):
        joined = re.sub("|".join(pairs), lambda pair: re.sub("[, ]", "", pair[0]), text)
        raise _ambiguous(written, name, items, _cut(joined))


def _check_points(written: str, name: str, items: list[str]) -> list[str]:
    """Beside 900, 1.500 is as likely to be fifteen hundred as one and a half."""
    numbers = [number for item in items for number in re.findall(_DIGITS, item)[-1:]]
    pointed = [number for number in numbers if "." in number]
    if not pointed or not all(re.fullmatch(POINT_OR_THOUSANDS, number) for number in pointed):
        if any(re.fullmatch(_CONTINENTAL, number) for number in numbers):  # the point is settled
            return [re.sub(rf"(?<![\d.])({_HEAD})\.(\d{{3}})(?![\d.,])", r"\1\2", i) for i in items]
        return items
    if any(has_unit(item) or item[-1] in "kKmM" for item in items):
        return items
    thousands = [item.replace(".", "") for item in items]
    too_deep = any(re.fullmatch(r"[2-9]\d\d", number) for number in numbers)  # for big blinds
    # An ante leaves stacks in eighths of a big blind.
    if too_deep or not all(number.endswith(("125", "375", "625", "875")) for number in pointed):
        raise _ambiguous(written, name, items, thousands)
    return items


def _ambiguous(written: str, name: str, *readings: list[str]) -> InputError:
    counts = [len(reading) for reading in readings]
    sizes = f"{counts[0]} amounts or {counts[1]}: " if len(set(counts)) == len(counts) == 2 else ""
    return InputError(
        f"The {name} {quote(written)} could be {sizes}{' or '.join(map(_shown, readings))}. "
        "Type the one that you mean, as it is written here."
    )


def _shown(items: list[str]) -> str:
    """A reading, in a form that has no other."""

    def bare(found: re.Match[str]) -> str:
        digits = _digits(found[0], True) or found[0]
        digits = digits.rstrip("0").rstrip(".") if "." in digits else digits
        return digits + "0" * bool(re.fullmatch(POINT_OR_THOUSANDS, digits))

    return quote(", ".join(re.sub(_DIGITS, bare, item) for item in items))


def _typed(value: object, name: str) -> str:
    """As text, with the spaces and apostrophes of typesetting made plain."""
    try:
        text = str(value)
    except ValueError:  # an integer of thousands of digits
        raise InputError(f"The {name} is too large.") from None
    return re.sub(r"[^\S\n\t]+", " ", text).replace("\u2019", "'").strip()


def _digits(number: str, decimal_comma: bool) -> str | None:
    """A number without thousands marks and with a decimal point, or None if it is no number."""
    if re.fullmatch(f"{_PLAIN}|{_GROUPED}", number):
        return re.sub("[,' ]", "", number)
    if re.fullmatch(_CONTINENTAL + (f"|{_DECIMAL_COMMA}" if decimal_comma else ""), number):
        return re.sub("[. ]", "", number).replace(",", ".")
    return None


def _split(value: Amount, name: str) -> tuple[float, str]:
    """The number, and its unit: "bb", "%", or "" for chips and money."""
    text = _typed(value, name)
    match = _AMOUNT.fullmatch(text)
    unit = (match["unit"] or "").lower() if match else ""
    money = bool(match and match["before"]) or unit not in ("", "bb", "%")
    # Without a currency, 10,20 may be a list in the wrong place.
    digits = _digits(match["digits"], decimal_comma=money) if match else None
    if not match or not digits or (match["before"] and unit):
        advice = "Write it in digits, such as 10, 0.5 or 120k."
        if "," in text:
            advice = "Give one amount, and use a point for decimals."
        raise InputError(f"The {name} {quote(value)} is not a number. {advice}")
    power = match["power"] or _POWERS.get((match["scale"] or "")[:1].lower(), 0)
    number = float(f"{digits}e{power}")
    if number and match["sign"] == "-":
        raise InputError(f"The {name} {quote(value)} is negative. Leave out the minus sign.")
    if number and not _SMALLEST <= number <= _LARGEST:
        raise InputError(f"The {name} {quote(value)} must be from {_SMALLEST:g} to {_LARGEST:g}.")
    return number, "" if money else unit


def figure(amount: float) -> str:
    """To the cent, or to four digits if that is finer.

    >>> figure(1234567.0), figure(12450.3), figure(27.5), figure(0.012345)
    ('1,234,567', '12,450.30', '27.5', '0.01235')
    """
    if amount < 100:
        return f"{amount:.4g}"
    return f"{amount:,.2f}".removesuffix(".00")


def read_flag(value: object, name: str) -> bool:
    if value not in (True, False, None):
        raise InputError(f"{name} is True or False, not {quote(value)}.")
    return bool(value)
