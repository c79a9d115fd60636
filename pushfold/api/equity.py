"""Equity of hands and ranges on any board."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pushfold.amounts import read_count
from pushfold.api.result import Result, by_hand, frame
from pushfold.cards import card_names, read_cards
from pushfold.equity.showdown import showdown
from pushfold.equity.tally import SHARE, TIE, WIN
from pushfold.pricing.ranking import DEFAULT_RANKING, RangeLike, read_range

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class PlayerEquity:
    range: str
    ranking: str | None
    equity: float  # the share of the pot: wins, and a part of each tie
    win: float  # the chance of winning alone
    tie: float  # the chance of splitting the pot
    std_error: float | None  # of the equity; None if exact
    hands: dict[str, float]  # equity, for each hand that can be dealt


@dataclass(frozen=True)
class Equity(Result):
    exact: bool
    board: str
    dead: str
    players: tuple[PlayerEquity, ...]

    def to_frame(self) -> "pd.DataFrame":
        columns = ("range", "equity", "win", "tie", "std_error")
        return frame([{name: getattr(player, name) for name in columns} for player in self.players])


def showdown_equity(
    *ranges: RangeLike,
    board: str | Sequence[str] = "",
    dead: str | Sequence[str] = "",
    seed: int | str = 0,
    ranking: str = DEFAULT_RANKING,
) -> Equity:
    """All-in equity for two to ten hands or ranges. `seed` matters only if it has to sample.

    >>> round(showdown_equity("AsAc", "KhKd").players[0].equity, 5)
    0.81255
    """
    board_cards, dead_cards = read_cards(board, "board"), read_cards(dead, "list of dead cards")
    players = [read_range(text, ranking) for text in ranges]
    tally = showdown(players, board_cards, dead_cards, read_count(seed, "seed", 0, 2**32))
    equity, win, tie = (tally.overall(column).tolist() for column in (SHARE, WIN, TIE))
    errors = [None] * len(players) if tally.std_errors is None else tally.std_errors.tolist()
    return Equity(
        exact=tally.std_errors is None,
        board=card_names(board_cards),
        dead=card_names(dead_cards),
        players=tuple(
            PlayerEquity(
                player.text,
                player.ranking,
                equity[seat],
                win[seat],
                tie[seat],
                errors[seat],
                by_hand(tally.equity_by_hand(seat)),
            )
            for seat, player in enumerate(players)
        ),
    )
