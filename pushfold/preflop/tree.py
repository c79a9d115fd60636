"""Every line of the round, as a tree.

A *move* is one action at one decision. Each seat also has a first move, which is being dealt in
and has the seat's number. A node is known by the last move of each seat on the way to it.

Nine seats have millions of lines, nearly all with crowds that never gather. So once two seats have
come in, a third gets a decision only where `Shape.opened` says so, and otherwise folds. The seats
that are in then pay it about what its turn is worth, or they would call just to shut it out.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from pushfold.cards import Flags, Floats, Integers
from pushfold.errors import InputError
from pushfold.preflop.actions import usual_actions
from pushfold.preflop.sizes import Sizes
from pushfold.spot.betting import ALL_IN, CALL, FOLD, Action, Line
from pushfold.spot.decisions import Decision
from pushfold.spot.rules import Betting
from pushfold.spot.table import Table

MOST_DECISIONS = 2000  # before any crowded pot is opened
_WHOLE = 3  # seats: up to so many, every line is in the tree
# bb: what a turn is worth in a crowded pot, and what the big blind's cheap call adds to that.
_TOLL, _BIG_BLIND_TOLL = 0.25, 0.4


@dataclass(frozen=True)
class Shape:
    """`added` has each decision on a line that the user gave, with the actions taken there."""

    sizes: Sizes = field(default_factory=Sizes)
    added: Mapping[Line, frozenset[Action]] = field(default_factory=dict)
    opened: frozenset[Line] = frozenset()


class Tree:
    """Decisions go seat by seat, and each comes before that seat's later ones on its lines."""

    def __init__(self, table: Table, shape: Shape) -> None:
        self.table, self.shape, seats = table, shape, table.seats
        self._nodes: list[tuple[Betting, tuple[Action, ...], tuple[int, ...]]] = []
        self._ends: list[tuple[Betting, tuple[int, ...]]] = []
        self._crowded: list[tuple[Betting, tuple[int, ...]]] = []
        self._tolls: list[tuple[Betting, slice]] = []  # each with the terminal nodes under it
        self._count = seats  # of moves, which are numbered as they are met until all are known
        self._grow(Betting.start(table), tuple(range(seats)))

        order = sorted(range(len(self._nodes)), key=lambda node: self._nodes[node][0].seat)
        nodes = [self._nodes[node] for node in order]
        met = np.cumsum([seats, *(len(actions) for _, actions, _ in self._nodes)])
        number = np.argsort([*range(seats), *(m for n in order for m in range(met[n], met[n + 1]))])

        def renumbered(moves: list[tuple[int, ...]]) -> Integers:
            return np.asarray(number[np.array(moves, int).reshape(-1, seats)])

        self.decisions = [
            Decision(table.positions, betting.line, betting.seat, actions)
            for betting, actions, _ in nodes
        ]
        self.effective: Floats = np.array([betting.effective for betting, _, _ in nodes])
        self.numbers = {decision.line: n for n, decision in enumerate(self.decisions)}
        self.seat_of: Integers = np.array([decision.seat for decision in self.decisions], int)
        # [decision] its first move, and at the end, the number of moves.
        self.starts: Integers = np.cumsum([seats, *(len(actions) for _, actions, _ in nodes)])
        self.node_moves = renumbered([moves for _, _, moves in nodes])  # [decision, seat]
        self.terminal_moves = renumbered([moves for _, moves in self._ends])
        self.crowded = [
            betting for betting, _ in self._crowded
        ]  # turns for a third seat to come in
        self.crowded_moves = renumbered([moves for _, moves in self._crowded])
        self.terminal_lines = [betting.line for betting, _ in self._ends]
        self.bets: Floats = np.array([betting.bets for betting, _ in self._ends])
        self.showing: Flags = np.zeros(self.bets.shape, bool)  # [terminal, seat] it has not folded
        for row, (betting, _) in zip(self.showing, self._ends, strict=True):
            row[list(betting.playing)] = True
        # [decision] the seat's own move before it; [move] its decision, or -1 for a first move.
        self.parents: Integers = self.node_moves[np.arange(len(nodes)), self.seat_of]
        self.decision_of: Integers = np.append(
            [-1] * seats, np.repeat(np.arange(len(nodes)), np.diff(self.starts))
        )
        # [move] the seat that makes it, and that seat's move before. A first move follows itself.
        self.mover: Integers = np.append(np.arange(seats), self.seat_of[self.decision_of[seats:]])
        self.before: Integers = np.append(np.arange(seats), self.parents[self.decision_of[seats:]])

    @property
    def move_count(self) -> int:
        return int(self.starts[-1])

    @cached_property
    def pots(self) -> Floats:
        """[terminal]"""
        return np.asarray(self.bets.sum(axis=1) + sum(self.table.antes) + self.table.bb_ante)

    @cached_property
    def tolls(self) -> Floats:
        """[terminal, seat] big blinds that it gets, or pays, for turns that have no decision."""
        tolls = np.zeros(self.bets.shape)
        for betting, terminals in self._tolls:
            payers = [seat for seat in betting.playing if seat in betting.entered]
            cheap = betting.seat == self.table.seats - 1 and betting.to_call < 2
            toll = _TOLL + cheap * _BIG_BLIND_TOLL
            tolls[terminals, betting.seat] += toll
            tolls[terminals, payers] -= toll / len(payers)
        return tolls

    def moves(self, decision: int) -> slice:
        return slice(self.starts[decision], self.starts[decision + 1])

    def move(self, line: Line) -> int:
        """The one that ends the line."""
        number = self.numbers[line[:-1]]
        return int(self.starts[number]) + self.decisions[number].actions.index(line[-1].action)

    def in_reading_order(self, decision: int) -> tuple[object, ...]:
        """A key: the seats first in, then by how many have acted, by who they are, and by size."""
        line = self.decisions[decision].line
        sizes = {CALL: 0.0, ALL_IN: np.inf}
        did = [(seat, sizes.get(action, action.amount)) for seat, action in line if action != FOLD]
        return len(did), did, len(line)

    def _grow(self, betting: Betting, moves: tuple[int, ...]) -> None:
        if betting.is_over:
            self._ends.append((betting, moves))
            return
        seat, shape = betting.seat, self.shape
        if self._is_crowded(betting) and betting.line not in shape.added:
            self._crowded.append((betting, moves))
            if betting.line not in shape.opened:
                first = len(self._ends)
                self._grow(betting.after(FOLD), moves)
                self._tolls.append((betting, slice(first, len(self._ends))))
                return
        actions = {*usual_actions(betting, shape.sizes), *shape.added.get(betting.line, ())}
        stay_out, *between, most = sorted(actions, key=betting.bet_after)
        ordered, first = (most, stay_out, *between), self._count  # as `Solution` has them
        self._nodes.append((betting, ordered, moves))
        self._count += len(ordered)
        if len(self._nodes) > MOST_DECISIONS and not shape.opened:
            raise InputError(
                f"These sizes make a tree of more than {MOST_DECISIONS:,} decisions, which is the "
                "limit. Give fewer sizes."
            )
        for move, action in enumerate(ordered, first):
            self._grow(betting.after(action), (*moves[:seat], move, *moves[seat + 1 :]))

    def _is_crowded(self, betting: Betting) -> bool:
        """Whether the seat would be the third or more to come in, and has to pay for it."""
        entered = betting.entered
        is_new = betting.seat not in entered and betting.to_call > 0
        return self.table.seats > _WHOLE and len(entered) >= 2 and is_new
