"""The betting from the flop to the river, built apart from the cards.

Terminal nodes are numbered depth first, so those under any action are one slice. That is all that
the solver needs to know of the tree's shape.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from pushfold.cards import Flags, Floats, Integers

STREETS = 3


@dataclass(frozen=True)
class BetSizes:
    bets: tuple[float, ...] = (1 / 3, 0.6, 0.7)  # in pots, for each street that is played
    all_in_under: float = 3.0  # pots: a deeper seat does not move in unless it faces a bet
    raises: bool = True
    raise_to: float = 3.0  # times the bet
    commits: float = 0.6  # a bet or raise for more than this share of the stack is all of it


class Nodes(NamedTuple):
    """The decision nodes, each before all that are under it."""

    seats: Integers
    streets: Integers
    starts: Integers  # [node] its first action, and at the end, the number of actions
    spans: Integers  # [action, (first, one past the last)] of the terminal nodes under it


class FlopTree(NamedTuple):
    nodes: Nodes
    bets: Floats  # [terminal, seat] what it has put in since the flop
    folded: Flags  # [terminal, seat]


class _State(NamedTuple):
    bets: tuple[float, ...]
    folded: frozenset[int] = frozenset()
    street: int = -1
    to_act: tuple[int, ...] = ()
    level: float = 0.0  # the highest bet when the street began
    raises: int = 0  # on this street, its first bet included


def flop_tree(pot: float, behind: Sequence[float], sizes: BetSizes) -> FlopTree:
    """`behind` is each seat's stack on the flop, in order of play. One that is all-in has 0."""
    nodes: list[tuple[int, int, list[tuple[int, int]]]] = []
    terminals: list[_State] = []

    @cache
    def active(state: _State) -> list[int]:
        seats = enumerate(zip(state.bets, behind, strict=True))
        return [seat for seat, (bet, stack) in seats if bet < stack and seat not in state.folded]

    def children(state: _State) -> Iterator[_State]:
        seat, rest, highest = state.to_act[0], state.to_act[1:], max(state.bets)
        rivals = [other for other in active(state) if other != seat]

        def put_in(amount: float) -> tuple[float, ...]:
            return (*state.bets[:seat], min(amount, behind[seat]), *state.bets[seat + 1 :])

        if highest > state.bets[seat]:
            yield state._replace(folded=state.folded | {seat}, to_act=rest)
        yield state._replace(bets=put_in(highest), to_act=rest)
        most = min(behind[seat], max((behind[rival] for rival in rivals), default=0))
        in_turn = tuple(sorted(rivals, key=lambda rival: rival < seat))
        for amount in _bet_amounts(state, pot + sum(state.bets), most, sizes):
            yield state._replace(bets=put_in(amount), to_act=in_turn, raises=state.raises + 1)

    @cache  # many lines come to the same state
    def following(state: _State) -> list[_State]:
        return list(children(state))

    def grow(state: _State) -> tuple[int, int]:
        first = len(terminals)
        if not state.to_act and len(active(state)) > 1 and state.street + 1 < len(sizes.bets):
            in_turn, level = tuple(active(state)), max(state.bets)
            state = _State(state.bets, state.folded, state.street + 1, in_turn, level)
        if not state.to_act or len(state.folded) == len(behind) - 1:
            terminals.append(state)
        else:
            spans: list[tuple[int, int]] = []
            nodes.append((state.to_act[0], state.street, spans))
            spans.extend(grow(child) for child in following(state))
        return first, len(terminals)

    grow(_State((0.0,) * len(behind)))
    seats, streets, spans = zip(*nodes, strict=True)
    starts = np.cumsum([0, *map(len, spans)])
    return FlopTree(
        Nodes(np.array(seats), np.array(streets), starts, np.concatenate(spans).astype(np.uint64)),
        np.array([terminal.bets for terminal in terminals]),
        np.array([[seat in end.folded for seat in range(len(behind))] for end in terminals]),
    )


def _bet_amounts(state: _State, pot: float, most: float, sizes: BetSizes) -> list[float]:
    """What a seat may bet or raise to, counted from the flop. `most` is the effective stack."""
    facing, stack = max(state.bets) - state.level, most - state.level
    if stack <= facing or (state.raises and not sizes.raises):
        return []
    size = sizes.raise_to * facing if state.raises else sizes.bets[state.street] * pot
    if state.raises > 1 or size > sizes.commits * stack:
        return [most]
    moves_in = not state.raises and stack < sizes.all_in_under * pot
    return [state.level + size, most] if moves_in else [state.level + size]
