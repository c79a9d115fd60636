"""Each seat's row of an equilibrium."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pushfold.cards import Floats
from pushfold.nash.habits import Response
from pushfold.spot.payoffs.protocol import big_blind_worth, worth_before
from pushfold.spot.positions import as_key, place_in_words, spelled
from pushfold.spot.spot import Spot

_WORTHLESS = 1e-9  # points: a seat that is sure of its prize has no use for a big blind


@dataclass(frozen=True)
class SeatResult:
    position: str
    stack: float
    ev: float  # chips won, or with payouts the expected prize and bounties
    equity_before: float | None = None  # with payouts: the same before the hand
    equilibrium_ev: float | None = None  # with habits: the EV with nobody locked
    unadjusted_ev: float | None = None  # with habits: the EV if the rest keep to the equilibrium
    dealt_ev: float | None = None  # after `verify`: the mean over real deals
    dealt_std_error: float | None = None
    place: str = ""  # such as "first to act of 8"
    covers: tuple[int, ...] = ()  # the seats that it can put out
    big_blind_worth: float | None = None  # with payouts: what one more is worth to it
    adjusting_wins: float | None = None  # with habits: the sums over its decisions
    adjusting_risks: float | None = None
    icm_ev: float | None = None  # with future hands: the EV without them

    @property
    def label(self) -> str:
        """The position as people write it: UTG+1."""
        return spelled(self.position)


def seats_of(response: Response, has_habits: bool) -> tuple[SeatResult, ...]:
    solved, more = response.solution.valuation, {}
    if has_habits:
        more = {
            "equilibrium_ev": response.equilibrium.valuation.expected,
            "unadjusted_ev": response.unadjusted_evs,
            "adjusting_wins": by_seat(response, response.wins),
            "adjusting_risks": by_seat(response, response.risks),
        }
    return plain_seats(solved.game.spot, solved.expected, **more)


def plain_seats(spot: Spot, evs: Floats, **more: Floats) -> tuple[SeatResult, ...]:
    table = spot.table
    seats, bets = range(table.seats), table.all_in_bets
    columns: dict[str, Any] = {
        "position": list(map(as_key, table.positions)),
        "stack": table.stacks,
        "ev": evs.tolist(),
        "place": [place_in_words(table.seats, seat) for seat in seats],
        "covers": [tuple(n for n in seats if n != s and bets[s] >= bets[n]) for s in seats],
    }
    if spot.payoffs.unit == "prize":
        least = _WORTHLESS * spot.payoffs.point(spot.stacks)
        slopes = big_blind_worth(spot.payoffs, spot.stacks).tolist()
        columns["big_blind_worth"] = [slope if slope > least else None for slope in slopes]
        columns["equity_before"] = worth_before(spot.payoffs, spot.stacks).tolist()
    columns |= {name: column.tolist() for name, column in more.items()}
    return tuple(SeatResult(**{name: column[n] for name, column in columns.items()}) for n in seats)


def by_seat(response: Response, by_decision: Floats) -> Floats:
    game = response.solution.valuation.game
    return np.bincount(game.seat_of, by_decision, game.table.seats).astype(float)
