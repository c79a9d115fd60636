"""What `solve_nash` and `solve_preflop` share: one way to ask, and one kind of answer."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from pushfold.api.result import Drawable
from pushfold.errors import InputError
from pushfold.preflop.setup import RoundSetup
from pushfold.solving.push_fold import PushFoldSetup
from pushfold.solving.question import Question
from pushfold.spot.accuracy import useful_worth
from pushfold.spot.nodes import nodes_of
from pushfold.spot.payoffs.bounties import Knockout, knockouts, with_heads_moved
from pushfold.spot.payoffs.protocol import worth_before
from pushfold.spot.positions import as_key, place_in_words, spelled
from pushfold.spot.solution import Solution
from pushfold.spot.table import Blinds

if TYPE_CHECKING:
    from pushfold.report.charts.chart import Chart

VERIFY_NO_POOL = (
    "--verify plays every seat's ranges against each other, and against a pool each seat adjusts "
    "alone. Leave out one of them."
)

_Options = ParamSpec("_Options")
_Answer = TypeVar("_Answer", bound="Answer")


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


@dataclass(frozen=True, kw_only=True)
class Answer(Drawable):
    """A question and its solution. `Nash` and `Preflop` add the rows of their own JSON."""

    unit: str  # "bb" or "prize"
    exploitability: float  # the most that a seat could win a hand, within the model
    converged: bool
    seats: tuple[SeatResult, ...]  # as the stacks were listed. A seat's number is its place here.
    notes: tuple[str, ...]  # what the model leaves out
    blinds: Blinds
    payoffs: str  # the payouts, field and bounties as they were read, in sentences
    knockouts: tuple[Knockout, ...]  # with bounties: each seat's of each that it covers
    habits: tuple[str, ...]  # the ranges that were given, in sentences
    asked: str | None  # the decision that was asked about, which alone `save` draws
    hand: str | None
    _question: Question = field(repr=False, compare=False)
    _setup: PushFoldSetup | RoundSetup = field(repr=False, compare=False)
    _solution: Solution = field(repr=False, compare=False)
    _asked: int | None = field(repr=False, compare=False)  # that decision's number

    @property
    def _in_turn(self) -> list[int]:
        """The solution's number for each of the `seats`."""
        table = self._solution.spot.table
        return list(table.as_listed(tuple(range(table.seats))))

    def _check_verifiable(self) -> None:
        if self._solution.against_pool:
            raise InputError(VERIFY_NO_POOL)

    def _charts(self) -> "list[Chart]":
        from pushfold.report.charts.handout import answer_charts

        charts, asked = answer_charts(self._solution, self._asked), self._setup.digest
        return [replace(chart, question=(asked, self.habits, self.asked)) for chart in charts]


def asked_by(
    read: Callable[_Options, Question],
) -> Callable[[Callable[[Question], _Answer]], Callable[_Options, _Answer]]:
    """Gives a function of a question the keywords that the question is `read` from."""

    def decorate(answer: Callable[[Question], _Answer]) -> Callable[_Options, _Answer]:
        @wraps(answer)
        def ask(*stacks: _Options.args, **options: _Options.kwargs) -> _Answer:
            return answer(read(*stacks, **options))

        returns = inspect.signature(answer).return_annotation
        vars(ask)["__signature__"] = inspect.signature(read).replace(return_annotation=returns)
        return ask

    return decorate


def common_fields(
    question: Question, solution: Solution, asked: int | None, seat: type[SeatResult] = SeatResult
) -> dict[str, Any]:
    """Those of `Answer`, but for the notes."""
    spot, columns = solution.spot, _seat_columns(solution)
    table, at = spot.table, spot.table.listed_at
    rows = table.as_listed(tuple(zip(*columns.values(), strict=True)))
    return {
        "unit": spot.payoffs.unit,
        "exploitability": solution.exploitability,
        "converged": solution.converged,
        "seats": tuple(seat(**dict(zip(columns, row, strict=True))) for row in rows),
        "blinds": table.blinds,
        "payoffs": with_heads_moved(spot.payoffs, -table.straddled).description,
        "knockouts": tuple(
            replace(each, winner=at(each.winner), loser=at(each.loser))
            for each in knockouts(spot.payoffs, spot.stacks, table.all_in_bets)
        ),
        "habits": solution.habits,
        "asked": None if asked is None else nodes_of(solution)[asked].name,
        "hand": question.hand,
        "_question": question,
        "_solution": solution,
        "_asked": asked,
    }


def _seat_columns(solution: Solution) -> dict[str, Any]:
    spot, table = solution.spot, solution.spot.table
    seats, bets, more = range(table.seats), table.all_in_bets, {"ev": solution.evs}
    columns: dict[str, Any] = {
        "position": list(map(as_key, table.positions)),
        "stack": table.stacks,
        "place": [place_in_words(table.seats, seat) for seat in seats],
        "covers": [
            tuple(sorted(table.listed_at(n) for n in seats if n != s and bets[s] >= bets[n]))
            for s in seats
        ],
    }
    if spot.payoffs.unit == "prize":
        columns["big_blind_worth"] = [each or None for each in useful_worth(spot).tolist()]
        more["equity_before"] = worth_before(spot.payoffs, spot.stacks)
    if solution.without_future:
        more["icm_ev"] = solution.without_future.evs
    if adjustment := solution.adjustment:
        more["equilibrium_ev"] = adjustment.equilibrium.evs
        if adjustment.unadjusted_evs is not None:
            more["unadjusted_ev"] = adjustment.unadjusted_evs
            more["adjusting_wins"], more["adjusting_risks"] = solution.adjusting_by_seat
    return columns | {name: column.tolist() for name, column in more.items()}
