"""A range's text for people, and in the dialects of other tools. `notation` reads them all."""

import re
from collections import defaultdict
from collections.abc import Callable

import numpy as np

from pushfold.errors import unknown
from pushfold.ranges.notation import Ranking, has_prefixes, parse
from pushfold.ranges.range import Range

_UNRANKED = Ranking("", lambda: np.arange(169))  # canonical text holds no top x%


def readable_text(hands: Range | str) -> str:
    """Canonical text, or a range, with weights to the nearest hundredth. A speck is left out.

    >>> readable_text("QQ+,JJ:0.9999,77:0.35512,66:0.00000926907")
    'JJ+,77:0.36'
    """
    if isinstance(hands, str) and ":" not in hands:
        return hands
    exact = _from_canonical(hands)
    return (rounded if (rounded := exact.rounded(2)).combos else exact.rounded(6)).text


def hands_text(hands: Range | str) -> str:
    """The same, as people read it.

    >>> hands_text("QQ+,AKs"), hands_text("random")
    ('QQ+, AKs', 'any two cards')
    """
    text = readable_text(hands)
    return "any two cards" if text == "random" else ", ".join(text.split(","))


def format_named(name: str) -> str:
    """The checked name of a format."""
    if str(name).lower() not in _WRITERS:
        raise unknown("format", name, _WRITERS)
    return name.lower()


def format_range(hands: Range | str, name: str) -> str:
    """Canonical text, or a range, as another tool reads it. Only `none` is a word of our own.

    >>> [format_range("QQ+,77:0.75,AKs", name) for name in FORMATS]
    ['QQ+,77,AKs', 'QQ+,77:0.75,AKs', 'QQ+,AKs,[75]77[/75]', '100:QQ+,AKs,75:77']
    """
    return _WRITERS[format_named(name)](_from_canonical(hands)) or "none"


def _from_canonical(hands: Range | str) -> Range:
    return parse(hands, _UNRANKED) if isinstance(hands, str) else hands


def _plain(hands: Range) -> str:
    return ",".join(part for part, _ in Range.of_hands(hands.hand_weights >= 0.5).parts())


def _pio(hands: Range) -> str:
    parts = hands.rounded(3).parts()
    return ",".join(part if weight == 1 else f"{part}:{weight:g}" for part, weight in parts)


def _flopzilla(hands: Range) -> str:
    groups = _by_percent(hands).items()
    return ",".join(parts if n == 100 else f"[{n}]{parts}[/{n}]" for n, parts in groups)


def _equilab(hands: Range) -> str:
    groups = _by_percent(hands)
    if list(groups) == [100]:  # the free Equilab has no weights, and reads this
        return groups[100]
    text = ",".join(f"{percent}:{parts}" for percent, parts in groups.items())
    # With no other prefix, 77:55 could be sevens at 55%. A span cannot be a weight.
    return text if has_prefixes(text) else re.sub(r"^(\d+):(\d+)", r"\1:\2-\2", text)


def _by_percent(hands: Range) -> dict[int, str]:
    """The parts at each whole percent, heaviest first."""
    groups = defaultdict(list)
    for part, weight in hands.rounded(2).parts():
        groups[round(100 * weight)].append(part)
    return {percent: ",".join(groups[percent]) for percent in sorted(groups, reverse=True)}


_WRITERS: dict[str, Callable[[Range], str]] = {
    "plain": _plain,
    "pio": _pio,
    "flopzilla": _flopzilla,
    "equilab": _equilab,
}
FORMATS = tuple(_WRITERS)
