"""The weights and widths in the tokens of `notation`, refused where they have two readings."""

import re

from pushfold.errors import InputError, quote
from pushfold.ranges.parts import is_hand

_JUST_OVER = 1.01  # a weight that a solver's rounding has put over 1


def read_number(text: str) -> float:
    return float(text.replace(",", "."))


def too_narrow(start: float, width: float) -> InputError:
    if start:
        return InputError(
            f"The slice '{start:g}%-{width:g}%' is too thin to hold a whole hand. Widen it, or "
            "for no hands write 'none'."
        )
    return InputError(
        f"The top '{width:g}%' is too narrow to hold a whole hand. For {width:g} of all hands "
        f"write {100 * width:g}%, and for no hands write 'none'."
    )


def check_width(token: re.Match[str]) -> None:
    for width in filter(None, token.group("start", "width")):
        whole, comma, decimals = width.partition(",")
        if comma and is_hand(whole) and not token["top"]:
            raise InputError(
                f"{quote(token[0])} has two readings. Write {whole}.{decimals}% for one width, "
                f"or {whole}, top {decimals}% for the hand {whole} and a width."
            )
        if read_number(width) > 100:
            raise InputError(f"{quote(token[0])} is over 100%. For every hand, write 100%.")


def check_label(label: re.Match[str], percent: float) -> None:
    decimals = len(label["width"].replace(",", ".").partition(".")[2])
    # Tools round the label from weights that they then round too, hence the 0.05.
    if abs(read_number(label["width"]) - percent) > 0.5 * 10.0**-decimals + 0.05:
        raise InputError(
            f"The leading {quote(label[0])} does not match the rest, which is {percent:.1f}% of "
            f"hands. If it is a label, remove it. To add those hands, write top {label[0]}."
        )


def scope_weight(scope: re.Match[str]) -> float:
    percent = read_number(scope["tag"] or scope["prefix"])
    if percent > 100 * _JUST_OVER:
        raise InputError(f"{quote(scope[0])} is a percent weight, so it runs from 0 to 100.")
    if scope["prefix"] and 0 < percent < 1 and "%" not in scope[0]:
        raise InputError(
            f"{quote(scope[0])} could be {percent:g}% or {100 * percent:g}%. "
            f"Write {percent:g}%: or {100 * percent:g}:."
        )
    return min(percent / 100, 1.0)


def own_weight(token: re.Match[str]) -> float:
    written, number = token["weight"], read_number(token["weight"])
    item = token[0][: token.start("sign") - token.start()].strip()
    whole, comma, decimals = written.partition(",")
    after_comma = f"top {decimals}%" if token["percent"] else decimals
    if comma and whole in ("0", "1") and (token["percent"] or is_hand(decimals)):
        raise InputError(
            f"{quote(token[0])} has two readings. Write the weight with a point "
            f"({whole}.{decimals}), or write {item}:{whole}, {after_comma}."
        )
    if token["sign"] == "@" and not token["percent"] and 0 < number <= 1:
        raise InputError(
            f"{quote(token[0])} could be {number:g}% or {100 * number:g}%. "
            f"Write {item}:{number:g}% or {item}:{number:g}."
        )
    weight = number / 100 if token["percent"] or token["sign"] == "@" else number
    if weight > _JUST_OVER:
        advice = (
            f"{item}:{number / 100:g} or {item}:{number:g}%" if number <= 100 else f"{item}:0.5"
        )
        if item.isdigit() and is_hand(written) and float(item) <= 100:
            advice += f". For {item}% of the hand {written}, write {written}:{item}%"
        raise InputError(
            f"{quote(token[0])}: a weight runs from 0 to 1, or to 100%. Write {advice}."
        )
    return min(weight, 1.0)
