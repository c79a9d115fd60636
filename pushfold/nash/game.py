"""The push/fold game at a table: a binary tree, the hands that each move holds, and its payoffs.

Each seat makes at most one two-way choice. A raise or a limp is given, not chosen, so the opener's
one choice comes last: whether to call.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.equity.tables import opponent_chances
from pushfold.spot.accuracy import error_worth
from pushfold.spot.decisions import Decision, Seats
from pushfold.spot.payoffs.protocol import Payoffs
from pushfold.spot.positions import MOST_SEATS
from pushfold.spot.pots import settle_all
from pushfold.spot.spot import Spot

# Every hand takes each action at least this often, so that every decision has a meaning.
TREMBLE = 1e-10


@dataclass(frozen=True)
class Terminal:
    showdown: Seats  # one seat alone takes the pot unopposed
    unraised: Seats = ()  # those of them that are not all-in: an opener, or a big blind's check


@dataclass(frozen=True)
class _Branch:
    decision: Decision
    children: "tuple[_Branch | Terminal, _Branch | Terminal]"


class Tree:
    """Nodes are numbered with the decisions first, in order of action, and then the terminals.

    A *move* is `2 * decision` for the decision's first action and `2 * decision + 1` for its
    second. A seat with no decision on a path makes move `2 * len(decisions) + seat`.
    """

    def __init__(self, spot: Spot, most_faced: int = MOST_SEATS) -> None:
        """A seat that would face more all-ins than `most_faced` folds, which prunes the tree."""
        self.spot, self.table, self._most_faced = spot, spot.table, most_faced
        seats, opening = range(self.table.seats), spot.opening
        # The seats that may act, in order.
        self.turns: Seats = (*seats[opening.seat + 1 :], opening.seat) if opening else tuple(seats)
        self._forced = tuple(filter(self.table.is_forced, seats))
        early = tuple(seat for seat in self._forced if seat not in self.turns)
        # The seats whose cards matter. The rest folded before an opener, with unknown cards.
        self.live: Seats = tuple(sorted(early + self.turns))
        self._branches: list[_Branch] = []
        self.terminals: list[Terminal] = []  # the terminals under any node are consecutive
        self._grow(0, early, ())
        self._branches.sort(key=lambda branch: self._rank(branch.decision))
        self.decisions = [branch.decision for branch in self._branches]
        self.names = [decision.name for decision in self.decisions]
        self.seat_of: Integers = np.array([decision.seat for decision in self.decisions], int)
        self._link()

    @property
    def terminal_moves(self) -> Integers:
        return self.moves[len(self.decisions) :]

    def _link(self) -> None:
        count, seats = len(self.decisions), self.table.seats
        # Two paths can end alike, so nodes are told apart by identity.
        number = {id(node): n for n, node in enumerate([*self._branches, *self.terminals])}
        children = [[number[id(child)] for child in branch.children] for branch in self._branches]
        self.children: Integers = np.array(children, int).reshape(-1, 2)
        # [node, seat] the move made on the way there.
        self.moves: Integers = np.tile(2 * count + np.arange(seats), (len(number), 1))
        for decision, seat in enumerate(self.seat_of):
            for action, child in enumerate(children[decision]):
                self.moves[child] = self.moves[decision]
                self.moves[child, seat] = 2 * decision + action
        # [node, (first, one past the last)] of the terminals under it.
        spans = [(0, 0)] * count + [(n, n + 1) for n in range(len(self.terminals))]
        for decision in reversed(range(count)):
            spans[decision] = (spans[children[decision][0]][0], spans[children[decision][1]][1])
        self.spans: Integers = np.array(spans)
        self.showing = np.zeros((len(self.terminals), seats), bool)  # [terminal, seat]
        all_in = self.showing.copy()
        for row, terminal in enumerate(self.terminals):
            for seat in terminal.showdown:
                self.showing[row, seat], all_in[row, seat] = True, seat not in terminal.unraised
        put_in = np.array(self.table.posted)
        if opening := self.spot.opening:
            put_in[opening.seat] = opening.bet
        self.bets: Floats = np.where(all_in, self.table.all_in_bets, put_in)  # [terminal, seat]

    def _rank(self, decision: Decision) -> tuple[int, int, Seats]:
        return self.turns.index(decision.seat), len(decision.all_in), decision.all_in

    def _grow(self, turn: int, all_in: Seats, unraised: Seats) -> _Branch | Terminal:
        if turn == len(self.turns):
            self.terminals.append(Terminal(tuple(sorted(all_in + unraised)), unraised))
            return self.terminals[-1]
        seat, table, opening = self.turns[turn], self.table, self.spot.opening
        highest = max((table.all_in_bets[other] for other in all_in), default=0)
        if opening and seat == opening.seat and highest <= opening.bet:
            return self._grow(turn + 1, all_in, (*unraised, seat))
        if self._has_no_choice(turn, highest):
            return self._grow(turn + 1, (*all_in, seat), unraised)
        limped = bool(opening and opening.is_limp)
        checks = limped and seat == table.seats - 1 and highest <= table.blinds.price
        forced = tuple(other for other in all_in if other in self._forced)
        if len(all_in) - len(forced) > self._most_faced:
            return self._grow(turn + 1, all_in, (*unraised, seat) if checks else unraised)
        children = (
            self._grow(turn + 1, (*all_in, seat), unraised),
            self._grow(turn + 1, all_in, (*unraised, seat) if checks else unraised),
        )
        decision = Decision.all_in_or_fold(seat, all_in, table.positions, opening, checks, forced)
        self._branches.append(_Branch(decision, children))
        return self._branches[-1]

    def _has_no_choice(self, turn: int, highest: float) -> bool:
        """Whether the seat is all-in already, or has matched every bet with nobody left to act."""
        seat, later = self.turns[turn], self.turns[turn + 1 :]
        if seat in self._forced:
            return True
        if any(other not in self._forced for other in later):
            return False
        bets = [self.table.all_in_bets[other] for other in later]
        return max([highest, *bets]) <= self.table.posted[seat]


class Game(Tree):
    @property
    def is_exact(self) -> bool:
        """Whether the counts hold every deal that matters."""
        return len(self.live) <= 3

    @cached_property
    def point(self) -> float:
        """The yardstick for errors: see `Payoffs.point`."""
        return self.spot.payoffs.point(self.spot.stacks)

    @cached_property
    def fine_point(self) -> float:
        """The lesser of a big blind's share of the table and 1% of it, whatever the unit."""
        chips = sum(self.table.stacks)
        return (chips if self.spot.payoffs.unit == "bb" else 100 * self.point) / max(chips, 100)

    @cached_property
    def blind_worth(self) -> Floats:
        """[seat] what a big blind is worth to it, where errors are judged."""
        return error_worth(self.spot)

    @cached_property
    def faced(self) -> Integers:
        """[decision] how many seats chose to go all-in before it."""
        return np.array([len(decision.faces) for decision in self.decisions], int)

    @cached_property
    def priors(self) -> Floats:
        """[seat, hand] the seat's range before any decision: any two cards, but for an opener."""
        priors = np.ones((self.table.seats, 169))
        if opening := self.spot.opening:
            weights = np.array(opening.weights)
            priors[opening.seat] = np.maximum(weights / weights.max(), TREMBLE)
        return priors

    @cached_property
    def dealt(self) -> Floats:
        """[seat, hand] the chance of holding the hand, given any opening."""
        chances = self.priors * HAND_CHANCE
        if opening := self.spot.opening:
            others = np.arange(self.table.seats) != opening.seat
            chances[others] *= opponent_chances() @ self.priors[opening.seat]
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))

    def move_ranges(self, frequencies: Floats) -> Floats:
        """[move, hand] how often the hand comes to make the move."""
        count, priors = 2 * len(frequencies), self.priors[self.seat_of]
        ranges = np.empty((count + self.table.seats, 169))
        ranges[:count:2] = (frequencies * (1 - 2 * TREMBLE) + TREMBLE) * priors
        ranges[1:count:2] = ((1 - frequencies) * (1 - 2 * TREMBLE) + TREMBLE) * priors
        ranges[count:] = self.priors
        return ranges

    def worth(
        self, terminals: Integers, places: Integers, payoffs: Payoffs | None = None
    ) -> Floats:
        """[outcome, seat] payoffs, from each outcome's terminal and its [outcome, seat] places."""
        outcomes = settle_all(self.table, self.bets[terminals], places)
        return (payoffs or self.spot.payoffs).worth(outcomes)
