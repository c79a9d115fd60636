"""Which of a round's hundreds of decisions get a grid."""

from math import ceil

from pushfold.report.drawing.panels import PANELS_ON_PAGE
from pushfold.spot.betting import FOLD, ActionKind, Line
from pushfold.spot.decisions import Decision
from pushfold.spot.rounds import Round

# A decision without its sizes and folds, which is alike at any depth: its seat, and who did what.
Shape = tuple[int, tuple[tuple[int, ActionKind], ...]]

_A_USUAL_WAY = 0.2  # of the hands that a seat plays


def shape_of(decision: Decision) -> Shape:
    turns = ((seat, action.kind) for seat, action in decision.line if action != FOLD)
    return decision.seat, tuple(turns)


def by_shape(solved: Round) -> dict[Shape, int]:
    """Of two that differ only in a raise's size, the commoner."""
    numbers = sorted(range(len(solved.decisions)), key=solved.reach.__getitem__)
    return {shape_of(solved.decisions[number]): number for number in numbers}


def first_turns(solved: Round, start: Line = ()) -> list[int]:
    """Each seat's turn, if all fold to it after the `start`."""
    return [
        number
        for number, decision in enumerate(solved.decisions)
        if decision.line[: len(start)] == start
        and all(turn.action == FOLD for turn in decision.line[len(start) :])
    ]


def usual_answer(solved: Round, shapes: dict[Shape, int], seat: int, opener: int) -> int | None:
    """The seat's turn after the opener's raise, or if that is rare, after its usual way in."""
    found = {kind: shapes.get((seat, ((opener, kind),))) for kind in ActionKind}
    reach = {number: solved.reach[number] for number in found.values() if number is not None}
    raised = found[ActionKind.RAISE]
    if raised in reach and reach[raised] >= _A_USUAL_WAY * sum(reach.values()):
        return raised
    return max(reach, key=reach.__getitem__, default=None)


def interest(solved: Round, number: int) -> float:
    """How often it comes up, but less if nearly every hand folds."""
    return float(solved.reach[number] * min(1 - solved.shares(number)[1], 0.5))


def later_turns(solved: Round, start: Line = ()) -> list[int]:
    """After the `start`, all but the `first_turns`, with the most useful first."""
    firsts = first_turns(solved, start)
    later = [
        number
        for number, decision in enumerate(solved.decisions)
        if decision.line[: len(start)] == start and number not in firsts
    ]
    later.sort(key=lambda number: -interest(solved, number))
    last = solved.spot.table.seats - 1
    if last < 3 or start:
        return later
    # Each seat against the one before it, and the blinds against the seats that most often steal.
    pairs = [(last, last - 1), (last, last - 2), *((seat, seat - 1) for seat in range(last, 0, -1))]
    pairs += [(last, opener) for opener in (last - 3, 0)]
    shapes = by_shape(solved)
    usual = (usual_answer(solved, shapes, *pair) for pair in pairs)
    return list(dict.fromkeys((*(number for number in usual if number is not None), *later)))


def table_turns(solved: Round, start: Line = ()) -> list[int]:
    """Whole pages of them, with room for each seat first in and against a raise."""
    firsts, seats = first_turns(solved, start), solved.spot.table.seats
    room = PANELS_ON_PAGE * max(ceil((2 * seats - 1) / PANELS_ON_PAGE), 1 + (seats > 2))
    return firsts + in_order(solved, later_turns(solved, start)[: room - len(firsts)])


def in_order(solved: Round, numbers: list[int]) -> list[int]:
    """A seat's first turns come before its second, and then seat by seat."""

    def place(number: int) -> tuple[bool, int, int]:
        seat, turns = shape_of(solved.decisions[number])
        return any(other == seat for other, _ in turns), seat, number

    return sorted(numbers, key=place)
