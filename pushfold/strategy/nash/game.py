"""The push/fold game at a table: who decides what, and what each ending pays.

Each seat acts once, all-in or fold, and at most three reach the showdown. The game is a binary
tree. Its nodes are numbered with the decisions first, in order of seat, and then the endings.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pushfold.cards import Floats, Integers
from pushfold.equity.orders import ORDERS, TWO_WAY_ORDERS
from pushfold.errors import InputError, quote
from pushfold.strategy.icm import prizes_after_hand
from pushfold.strategy.table import Table

MOST_ALL_IN = 3
OUT = 3  # the role of a seat that is not at the showdown
Seats = tuple[int, ...]


@dataclass(frozen=True, order=True)
class Decision:
    seat: int
    all_in: Seats  # the earlier seats that are all-in

    def name(self, positions: tuple[str, ...]) -> str:
        facing = ",".join(positions[seat] for seat in self.all_in)
        return positions[self.seat] + (f":{facing}" if facing else "")


@dataclass(frozen=True)
class Ending:
    showdown: Seats  # one seat alone takes the pot unopposed


class Game:
    """A *move* is `2 * decision` for all-in and `2 * decision + 1` for fold.

    A seat that has no decision on a path makes move -1, which it does with any two cards.
    """

    def __init__(self, table: Table, payouts: tuple[float, ...] | None = None) -> None:
        self.table, self.payouts = table, payouts
        if len(forced := self._showdown(0, ())) > MOST_ALL_IN:
            names = ", ".join(table.positions[seat] for seat in forced)
            raise InputError(
                f"Posting alone takes {names} to the showdown, and the model holds three at most. "
                "Check the stacks and antes. If they are in chips, give --big-blind."
            )
        branches: dict[Decision, tuple[Decision | Ending, Decision | Ending]] = {}
        root = self._grow(0, (), branches)
        self.decisions = sorted(branches, key=lambda d: (d.seat, len(d.all_in), d.all_in))
        leaves = [root, *(child for decision in self.decisions for child in branches[decision])]
        self.endings = [node for node in leaves if isinstance(node, Ending)]
        # Two paths can end alike, so endings are told apart by identity.
        number = {id(node): n for n, node in enumerate([*self.decisions, *self.endings])}
        self.children: Integers = np.array(
            [[number[id(child)] for child in branches[d]] for d in self.decisions], int
        ).reshape(-1, 2)  # [decision, (all-in, fold)]
        self.seat_of: Integers = np.array([decision.seat for decision in self.decisions], int)
        self.moves: Integers = np.full((len(number), table.seats), -1)  # [node, seat] on the way
        for decision, seat in enumerate(self.seat_of):
            for folds, child in enumerate(self.children[decision]):
                self.moves[child] = self.moves[decision]
                self.moves[child, seat] = 2 * decision + folds

    @cached_property
    def names(self) -> list[str]:
        return [decision.name(self.table.positions) for decision in self.decisions]

    @cached_property
    def ending_moves(self) -> Integers:
        return self.moves[len(self.decisions) :]

    @cached_property
    def roles(self) -> Integers:
        """[ending, seat] the seat's place in the list of those at the showdown, or `OUT`."""
        roles = np.full(self.ending_moves.shape, OUT)
        for row, ending in zip(roles, self.endings, strict=True):
            row[list(ending.showdown)] = range(len(ending.showdown))
        return roles

    @cached_property
    def stacks_after(self) -> Floats:
        """[ending, order, seat]. With under three at the showdown, the spare places are ignored."""
        after = []
        for ending in self.endings:
            places = [order[: len(ending.showdown)] for order in ORDERS]
            settled = {
                order: self.table.settle(dict(zip(ending.showdown, order, strict=True)))
                for order in set(places)
            }
            after.append([settled[order] for order in places])
        return np.array(after)

    @cached_property
    def payoffs(self) -> Floats:
        """[ending, order, seat] chips won, or with payouts, the prize that a seat then expects."""
        if self.payouts is None:
            return self.stacks_after - self.table.stacks
        cases = self.stacks_after.reshape(-1, self.table.seats)
        prizes = prizes_after_hand(self.table.stacks, cases, self.payouts)
        return prizes.reshape(self.stacks_after.shape)

    def find(self, name: str) -> int:
        """The decision with a name such as `SB`, `BB:SB` or `BB:BTN,SB`."""
        own, _, facing = name.partition(":")
        seat = self.table.seat_named(own)
        others = {self.table.seat_named(other) for other in facing.split(",") if other.strip()}
        # Seats that posting put all-in are so on every path, and may go unnamed.
        others = {other for other in others if not self.table.is_forced(other)}
        others |= {other for other in range(seat) if self.table.is_forced(other)}
        wanted = Decision(seat, tuple(sorted(others)))
        own_decisions = np.flatnonzero(self.seat_of == seat).tolist()
        if wanted in self.decisions:
            return self.decisions.index(wanted)
        if len(own_decisions) == 1 and not facing:  # heads-up, BB can only mean BB:SB
            return int(own_decisions[0])
        position = self.table.positions[seat]
        if any(other >= seat for other in others):
            reason = f"{position} can face only seats that act before it"
        elif self.table.is_forced(seat):
            reason = f"posting puts {position} all-in"
        elif len(others) >= MOST_ALL_IN - 1:
            reason = "at most three seats go all-in"
        else:
            reason = f"{position} has nothing to call"
        choices = "; ".join(self.names[decision] for decision in own_decisions[:8])
        mend = f" Name the seat and who is all-in before it: {choices}." if choices else ""
        raise InputError(f"There is no decision {quote(name)}: {reason}.{mend}")

    def required_equity(self, decision: int, payoffs: Floats) -> float | None:
        """What a call against one all-in needs if all others fold and no pot is split."""
        called, folded = (self._folded_round(child) for child in self.children[decision])
        seat = self.decisions[decision].seat
        lose, _, win = payoffs[called, TWO_WAY_ORDERS, seat]
        if self.endings[called].showdown[1:] != (seat,) or win <= lose:
            return None
        return float((payoffs[folded, 0, seat] - lose) / (win - lose))

    def _folded_round(self, node: int) -> int:
        """The ending that `node` comes to if everyone left folds."""
        while node < len(self.decisions):
            node = self.children[node, 1]
        return node - len(self.decisions)

    def _grow(
        self,
        seat: int,
        all_in: Seats,
        branches: dict[Decision, tuple[Decision | Ending, Decision | Ending]],
    ) -> Decision | Ending:
        if seat == self.table.seats:
            return Ending(all_in)
        joined = (*all_in, seat)
        if self._stays(seat, all_in):
            return self._grow(seat + 1, joined, branches)
        if len(self._showdown(seat + 1, joined)) > MOST_ALL_IN:
            return self._grow(seat + 1, all_in, branches)
        decision = Decision(seat, all_in)
        branches[decision] = (
            self._grow(seat + 1, joined, branches),
            self._grow(seat + 1, all_in, branches),
        )
        return decision

    def _stays(self, seat: int, all_in: Seats) -> bool:
        """Whether the seat is all-in already, or has matched every bet with nobody left to act."""
        table, later = self.table, range(seat + 1, self.table.seats)
        if table.is_forced(seat):
            return True
        if not all(table.is_forced(other) for other in later):
            return False
        return all(table.all_in_bets[other] <= table.posted[seat] for other in (*all_in, *later))

    def _showdown(self, start: int, all_in: Seats) -> Seats:
        """Who reaches the showdown if every seat from `start` on folds when it can."""
        for seat in range(start, self.table.seats):
            if self._stays(seat, all_in):
                all_in = (*all_in, seat)
        return all_in
