"""The 52 cards, the 1,326 two-card combos and the 169 starting hands.

A rank runs from 0 (deuce) to 12 (ace), and a card is `4 * rank + suit`. Hands are numbered along
the rows of the 13 x 13 grid: AA is 0, and suited hands lie above the diagonal. Combos are numbered
hand by hand, so each hand's combos are one slice.
"""

import re
from collections.abc import Sequence
from itertools import combinations, permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pushfold.errors import InputError, quote

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠♧♢♡♤"  # each four in the order of SUITS
RANK_PATTERN = r"(?:10|[2-9TJQKA])"
SUIT_PATTERN = rf"[{SUITS}{SUIT_SYMBOLS}]"
EMOJI_STYLE = "\ufe0f"  # phones put it after a suit symbol


def hand_number(high: int, low: int, suited: bool) -> int:
    row, column = (12 - high, 12 - low) if suited else (12 - low, 12 - high)
    return 13 * row + column


def _describe(hand: int) -> tuple[str, list[tuple[int, int]]]:
    row, column = divmod(hand, 13)
    high, low = 12 - min(row, column), 12 - max(row, column)
    suits: list[tuple[int, ...]]
    if row == column:
        suffix, suits = "", list(combinations((3, 2, 1, 0), 2))
    elif row < column:
        suffix, suits = "s", [(suit, suit) for suit in (3, 2, 1, 0)]
    else:
        suffix, suits = "o", list(permutations((3, 2, 1, 0), 2))
    return RANKS[high] + RANKS[low] + suffix, [(4 * high + a, 4 * low + b) for a, b in suits]


_described = [_describe(hand) for hand in range(169)]
HANDS = tuple(name for name, _ in _described)
COMBO_CARDS = np.array([cards for _, combos in _described for cards in combos])  # higher card first
COMBO_BITS = (1 << COMBO_CARDS.astype(np.int64)).sum(axis=1)  # one bit a card
HAND_COMBOS = np.array([len(combos) for _, combos in _described])  # 6, 4 or 12
HAND_CHANCE = HAND_COMBOS / 1326
FIRST_COMBO = np.cumsum(HAND_COMBOS) - HAND_COMBOS
COMBO_HAND = np.repeat(np.arange(169), HAND_COMBOS)
COMBO_OF_CARDS = np.full((52, 52), -1)
COMBO_OF_CARDS[COMBO_CARDS[:, 0], COMBO_CARDS[:, 1]] = np.arange(1326)
COMBO_OF_CARDS[COMBO_CARDS[:, 1], COMBO_CARDS[:, 0]] = np.arange(1326)

Cards = tuple[int, ...]


def sum_by_hand(by_combo: NDArray[Any], axis: int = 0) -> Floats:
    return np.add.reduceat(by_combo, FIRST_COMBO, axis=axis, dtype=np.float64)


def card_bits(cards: Cards) -> int:
    return sum(1 << card for card in cards)


def card_names(cards: Cards | Integers) -> str:
    return "".join(RANKS[card // 4] + SUITS[card % 4] for card in cards)


def read_rank(text: str) -> int:
    return RANKS.index("T" if text == "10" else text.upper())


def read_suit(text: str) -> int:
    return (SUITS + SUIT_SYMBOLS).index(text.lower()) % 4


def read_cards(text: str | Sequence[str], name: str) -> Cards:
    """Cards such as `Kc9c8d` or `K♣ 10♣, 8d`, or a list of them, each of which must appear once.

    >>> card_names(read_cards("kc, 10♥ 2D", "board"))
    'KcTh2d'
    """
    if isinstance(text, list | tuple) and all(isinstance(card, str) for card in text):
        text = " ".join(text)
    if not isinstance(text, str):
        raise InputError(f"The {name} {quote(text)} is not cards. Write it as text, like 'Kc9c'.")
    rest = re.sub(rf"[\s,;\[\]{EMOJI_STYLE}]", "", text)
    cards: list[int] = []
    while rest:
        match = re.match(rf"({RANK_PATTERN})({SUIT_PATTERN})", rest, re.I | re.A)
        if not match:
            raise InputError(
                f"The {name} {quote(text)} has {quote(rest[:2])}, which is not a card. "
                "Write each card as a rank and a suit (c, d, h or s), as in Kc9c8d."
            )
        card = 4 * read_rank(match[1]) + read_suit(match[2])
        if card in cards:
            raise InputError(f"The {name} {quote(text)} has {card_names((card,))} twice.")
        cards.append(card)
        rest = rest[match.end() :]
    return tuple(cards)


def share_ahead(order: Integers) -> Floats:
    """[hand] the share of all hands that come before it, in an order that has the best first."""
    return np.asarray(HAND_CHANCE[order].cumsum()[order.argsort()] - HAND_CHANCE)
