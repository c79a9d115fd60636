"""Which of a table's hundreds of decisions get a grid."""

from collections.abc import Iterable
from math import ceil

from pushfold.paper import PANELS_ON_PAGE
from pushfold.spot.betting import ActionKind, Line
from pushfold.spot.nodes import Node, first_turns, nodes_of
from pushfold.spot.patterns import Pattern, by_pattern
from pushfold.spot.solution import Solution

_A_USUAL_WAY = 0.2  # of the hands that a seat plays


def interest(node: Node) -> float:
    """How often it comes up, but less if nearly every hand folds."""
    return node.reach * min(1 - float(node.shares[0]), 0.5)


def later_turns(solution: Solution, start: Line = ()) -> list[Node]:
    """After the `start`, all but the `first_turns`, with the most useful first."""
    firsts = first_turns(solution, start)
    after = (node for node in nodes_of(solution) if node.decision.line[: len(start)] == start)
    later = sorted((node for node in after if node not in firsts), key=lambda n: -interest(n))
    last = solution.spot.table.seats - 1
    if last < 3 or start:
        return later
    # Each seat against the one before it, and the blinds against the seats that most often steal.
    pairs = [(last, last - 1), (last, last - 2), *((seat, seat - 1) for seat in range(last, 0, -1))]
    pairs += [(last, opener) for opener in (last - 3, 0)]
    patterns = by_pattern(solution)
    usual = (_usual_answer(patterns, *pair) for pair in pairs)
    return list(dict.fromkeys((*(node for node in usual if node and node not in firsts), *later)))


def table_turns(solution: Solution, start: Line = ()) -> list[Node]:
    """Whole pages of them, with room for each seat first in and against a raise."""
    firsts, seats = first_turns(solution, start), solution.spot.table.seats
    room = PANELS_ON_PAGE * max(ceil((2 * seats - 1) / PANELS_ON_PAGE), 1 + (seats > 2))
    return firsts + in_order(later_turns(solution, start)[: room - len(firsts)])


def in_order(nodes: Iterable[Node]) -> list[Node]:
    """A seat's first turns come before its second, and then seat by seat."""
    return sorted(nodes, key=lambda node: (node.has_acted, node.seat, node.number))


def _usual_answer(patterns: dict[Pattern, Node], seat: int, opener: int) -> Node | None:
    """The seat's turn after the opener's raise, or if that is rare, after its usual way in."""
    found = {kind: node for kind in ActionKind if (node := patterns.get((seat, ((opener, kind),))))}
    raised, total = found.get(ActionKind.RAISE), sum(node.reach for node in found.values())
    if raised and raised.reach >= _A_USUAL_WAY * total:
        return raised
    return max(found.values(), key=lambda node: node.reach, default=None)
