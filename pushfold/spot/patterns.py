"""A decision without its sizes and folds, which is alike at any depth."""

from collections.abc import Iterable

from pushfold.spot.betting import FOLD, ActionKind
from pushfold.spot.decisions import Decision
from pushfold.spot.nodes import Node, nodes_of
from pushfold.spot.solution import Solution

Pattern = tuple[int, tuple[tuple[int, ActionKind], ...]]  # its seat, and who did what


def pattern_of(decision: Decision) -> Pattern:
    turns = ((seat, action.kind) for seat, action in decision.line if action != FOLD)
    return decision.seat, tuple(turns)


def by_pattern(solution: Solution) -> dict[Pattern, Node]:
    """Of two that differ only in a raise's size, the commoner."""
    nodes: Iterable[Node] = sorted(nodes_of(solution), key=lambda node: node.reach)
    return {pattern_of(node.decision): node for node in nodes}
