"""Every line of the round, as a tree.

A *move* is one action at one decision. Each seat also has a first move, which is being dealt in
and has the seat's number. A node is known by the last move of each seat on the way to it.

Nine seats have millions of lines, nearly all with crowds that never gather. So once two other
seats contest the pot, a turn gets a decision only if it bears on an answer: see `Solved.needs`. At
a *closed* turn the seat folds or checks, and `closed_turns` pays it what the turn is worth.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pushfold.cards import Flags, Floats, Integers
from pushfold.errors import InputError
from pushfold.preflop.actions import Sizes, usual_actions
from pushfold.spot.betting import ALL_IN, CALL, FOLD, Action, Betting, Line
from pushfold.spot.decisions import Decision
from pushfold.spot.table import Table

MOST_DECISIONS = 2000  # before a third seat comes in
WHOLE = 3  # seats: up to so many, every line is in the tree
_RARELY = 0.06


@dataclass(frozen=True)
class Shape:
    """`added` has each decision on a line that the user gave, with the actions taken there.

    `needs` has the turns of an earlier tree, open or closed. One that needs 1 or more is opened.
    """

    sizes: Sizes = field(default_factory=Sizes)
    added: Mapping[Line, frozenset[Action]] = field(default_factory=dict)
    needs: Mapping[Line, float] = field(default_factory=dict)


class _State:
    """One of the betting, with what follows it. The trees of one solve share these."""

    __slots__ = ("_after", "actions", "betting", "is_over", "joins", "may_close", "stay_out")

    def __init__(self, betting: Betting) -> None:
        self.betting, self.is_over = betting, betting.is_over
        self.actions: tuple[Action, ...] = ()  # once it has been opened
        self._after: dict[Action, _State] = {}
        if not self.is_over:
            self.may_close, self.stay_out = _may_close(betting), betting.stay_out
            self.joins = _likely_to_join(betting)

    def after(self, action: Action) -> "_State":
        if action not in self._after:
            self._after[action] = _State(self.betting.after(action))
        return self._after[action]


class _Node(NamedTuple):
    betting: Betting
    moves: tuple[int, ...]  # each seat's last
    actions: tuple[Action, ...] = ()


class Branch(NamedTuple):
    """What follows a fold, or a closed turn."""

    betting: Betting  # before it
    moves: tuple[int, ...]
    terminals: slice

    @property
    def seat(self) -> int:
        return self.betting.seat


class Tree:
    """Decisions go seat by seat, and each comes before that seat's later ones on its lines."""

    def __init__(self, table: Table, shape: Shape, earlier: "Tree | None" = None) -> None:
        """An `earlier` tree, which may differ only in its needs, saves work."""
        self._start: _State = earlier._start if earlier else _State(Betting.start(table))
        self.table, self.shape, seats = table, shape, table.seats
        self._nodes: list[_Node] = []
        self._ends: list[_Node] = []
        self.closed: list[Branch] = []
        self.fold_nodes: list[Branch] = []  # of the seats that have had a decision
        self._count = seats  # of moves, which are numbered as they are met until all are known
        self._uncrowded = 0
        self._grow(self._start, tuple(range(seats)), 0.0)

        order = sorted(range(len(self._nodes)), key=lambda node: self._nodes[node].betting.seat)
        nodes = [self._nodes[node] for node in order]
        met = np.cumsum([seats, *(len(node.actions) for node in self._nodes)])
        number = np.argsort([*range(seats), *(m for n in order for m in range(met[n], met[n + 1]))])
        self.from_the_top: list[int] = np.argsort(order).tolist()  # decisions, parents first
        self.bettings = [node.betting for node in nodes]
        positions = table.positions
        self.decisions = [
            Decision(positions, node.betting.line, node.betting.seat, node.actions)
            for node in nodes
        ]
        self.numbers = {decision.line: n for n, decision in enumerate(self.decisions)}
        self.seat_of: Integers = np.array([decision.seat for decision in self.decisions], int)
        # [decision] its first move, and at the end, the number of moves.
        self.starts: Integers = np.cumsum([seats, *(len(node.actions) for node in nodes)])
        self.is_fold: Flags = np.array(
            [False] * seats + [action == FOLD for node in nodes for action in node.actions]
        )
        self.is_raise: Flags = np.array(
            [False] * seats + [bool(action.amount) for node in nodes for action in node.actions]
        )
        # [move] whether the user gave it, and the solution is no guide to who makes it.
        self.unusual: Flags = np.zeros(self.move_count, bool)
        for line in shape.added.keys() & self.numbers.keys():
            node = nodes[self.numbers[line]]
            unusual = _unusual(node.betting, shape.added[line], shape.sizes)
            self.unusual[self.moves(self.numbers[line])] = [a in unusual for a in node.actions]

        # [node, seat] its last move on the way, and [node] the last of all.
        parts = nodes, self._ends, self.fold_nodes, self.closed
        as_met = [np.array([n.moves for n in part], int).reshape(-1, seats) for part in parts]
        self.node_moves, self.terminal_moves, self.fold_moves, _ = (number[m] for m in as_met)
        lasts = (number[moves.max(axis=1)] for moves in as_met)
        self.leading_to, self.ending, self.fold_ending, self.closing = lasts
        self.terminal_lines = [end.betting.line for end in self._ends]
        self.bets: Floats = np.array([end.betting.bets for end in self._ends])
        # [terminal, seat] it has not folded.
        self.showing: Flags = np.array(
            [[seat in end.betting.playing for seat in range(seats)] for end in self._ends]
        )
        # [decision] the seat's own move before it; [move] its decision, or -1 for a first move.
        self.parents: Integers = self.node_moves[np.arange(len(nodes)), self.seat_of]
        self.decision_of: Integers = np.append(
            [-1] * seats, np.repeat(np.arange(len(nodes)), np.diff(self.starts))
        )
        # [move] the seat that makes it, and that seat's move before. A first move follows itself.
        self.mover: Integers = np.append(np.arange(seats), self.seat_of[self.decision_of[seats:]])
        self.before: Integers = np.append(np.arange(seats), self.parents[self.decision_of[seats:]])
        # [move] the fold or check of its decision.
        self.staying_out: Integers = self.starts[self.decision_of.clip(0)] + 1

    @property
    def move_count(self) -> int:
        return int(self.starts[-1])

    @cached_property
    def terminal_numbers(self) -> dict[Line, int]:
        return {line: number for number, line in enumerate(self.terminal_lines)}

    @cached_property
    def pots(self) -> Floats:
        """[terminal]"""
        return np.asarray(self.bets.sum(axis=1) + sum(self.table.antes) + self.table.bb_ante)

    @cached_property
    def closed_at(self) -> Integers:
        """[terminal, seat] the last closed turn that it had on the way, or -1."""
        turns = np.full(self.showing.shape, -1)
        for number, turn in reversed(list(enumerate(self.closed))):  # a later turn is listed first
            turns[turn.terminals, turn.seat] = number
        return turns

    @cached_property
    def passed_over(self) -> Flags:
        """[terminal, seat] whether it is out because its turn was closed."""
        return np.asarray((self.closed_at >= 0) & ~self.showing)

    def moves(self, decision: int) -> slice:
        return slice(self.starts[decision], self.starts[decision + 1])

    def move(self, line: Line) -> int:
        """The one that ends the line."""
        number = self.numbers[line[:-1]]
        return int(self.starts[number]) + self.decisions[number].actions.index(line[-1].action)

    def moves_in_common(self, earlier: "Tree") -> tuple[Integers, Integers]:
        """Their numbers here, and in another tree of the same game."""
        lines = [line for line in earlier.numbers if line in self.numbers]
        here, there = (
            np.r_[: tree.table.seats, *(tree.moves(tree.numbers[line]) for line in lines)]
            for tree in (self, earlier)
        )
        return here, there

    def in_reading_order(self, decision: int) -> tuple[object, ...]:
        """A key: the seats first in, then by how many have acted, by who they are, and by size."""
        line = self.decisions[decision].line
        sizes = {CALL: 0.0, ALL_IN: np.inf}
        did = [(seat, sizes.get(action, action.amount)) for seat, action in line if action != FOLD]
        return len(did), did, len(line)

    def _grow(self, state: _State, moves: tuple[int, ...], guess: float) -> None:
        """`guess` is what a new turn needs, if its seat is sure to come in."""
        betting, shape = state.betting, self.shape
        if state.is_over:
            self._ends.append(_Node(betting, moves))
            return
        seat, added = betting.seat, shape.added.get(betting.line) if shape.added else None
        need = shape.needs.get(betting.line, guess * state.joins)
        if need < 1 and added is None and state.may_close:
            self.closed.append(self._branch(state, state.stay_out, moves, guess))
            return
        if not state.actions:
            every = {*usual_actions(betting, shape.sizes), *(added or ())}
            stay_out, *between, most = sorted(every, key=betting.bet_after)
            state.actions = most, stay_out, *between  # as `Solution` has them
        first = self._count
        self._nodes.append(_Node(betting, moves, state.actions))
        self._count += len(state.actions)
        self._uncrowded += len(betting.entered | {seat}) < 3
        if self._uncrowded > MOST_DECISIONS:
            raise InputError(
                f"These sizes make a tree of more than {MOST_DECISIONS:,} decisions, which is the "
                "limit. Give fewer sizes."
            )
        for move, action in enumerate(state.actions, first):
            share = 0.8 if action == state.stay_out else state.joins if action == CALL else _RARELY
            onward = (*moves[:seat], move, *moves[seat + 1 :])
            self._branch(state, action, onward, share * need / state.joins)

    def _branch(
        self, state: _State, action: Action, moves: tuple[int, ...], guess: float
    ) -> Branch:
        first = len(self._ends)
        self._grow(state.after(action), moves, guess)
        branch = Branch(state.betting, moves, slice(first, len(self._ends)))
        if action == FOLD and moves[branch.seat] >= self.table.seats:
            self.fold_nodes.append(branch)
        return branch


def _unusual(betting: Betting, given: frozenset[Action], sizes: Sizes) -> frozenset[Action]:
    """Those that the game lacks. A given limp behind such a limp is one too, but from a blind."""
    lacking = given.difference(usual_actions(betting, sizes))
    if betting.raises or not betting.entered or betting.table.posted[betting.seat]:
        return lacking
    first = next(
        state
        for state in Betting.along(betting.table, betting.line)
        if state.seat in betting.entered
    )
    return lacking if CALL in usual_actions(first, sizes) else lacking | (given & {CALL})


def _contesting(betting: Betting) -> list[int]:
    """The other seats that have come in, and have not folded."""
    return [seat for seat in betting.playing if seat in betting.entered and seat != betting.seat]


def _may_close(betting: Betting) -> bool:
    """Whether the bet is met without this seat. A tiny all-in does not meet a raise."""
    stacks = sorted(betting.table.all_in_bets[seat] for seat in _contesting(betting))
    if betting.table.seats <= WHOLE or len(stacks) < 2:
        return False
    return sum(stacks[:-1]) >= min(betting.level, betting.effective) / 2


def _likely_to_join(betting: Betting) -> float:
    """A guess for a new turn, so that a crowded line needs few trees to grow."""
    return 0.4 if betting.seat in betting.entered or betting.to_call < betting.pot / 3 else _RARELY
