"""The whole round before the flop: `solve_preflop`, and the rows of its JSON."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from pushfold.amounts import read_count
from pushfold.api.answer import Answer, SeatResult, asked_by, common_fields
from pushfold.api.result import Result, as_data, named
from pushfold.cards import HAND_CHANCE, HANDS
from pushfold.errors import InputError, unknown, warn
from pushfold.notes import Caveat, worded
from pushfold.preflop.setup import RoundSetup
from pushfold.ranges.formats import format_range
from pushfold.ranges.range import Range
from pushfold.solving.question import Question, read_question
from pushfold.solving.whole_round import round_setup, solve_round
from pushfold.spot.nodes import Node, Play, RoundNode, nodes_of
from pushfold.spot.payoffs.protocol import nothing_at_stake

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class ActionResult:
    action: str  # "fold", "check", "call", "raise" or "all-in"
    to: float | None  # the seat's whole bet in big blinds, without antes


@dataclass(frozen=True)
class TurnResult(ActionResult):
    seat: int


@dataclass(frozen=True)
class RoundSeat(SeatResult):
    judged_gain: float | None = None  # after `verify`: what a best response wins, a hand


@dataclass(frozen=True)
class RoundDecision(Result):
    """Each tuple, and each hand's list, has one item for each of the `actions`.

    Nine seats have a thousand of these, so what is long is worked out when it is first read.
    """

    name: str  # such as "BB:CO-raise2,BTN-call"
    title: str
    seat: int
    reach: float  # the share of deals in which it comes up
    line: tuple[TurnResult, ...]
    actions: tuple[ActionResult, ...]  # the fold or check first, and the all-in last
    percent: tuple[float, ...]  # of all hands: only those that have come so far count
    locked: tuple[bool, ...]
    gain_error: float  # in the result's unit: plays that are nearer than this are close
    _node: Node = field(repr=False, compare=False)
    _format: str | None = field(repr=False, compare=False)
    judged_gain: float | None = None  # after `verify`: what a best response wins each time
    dealt_gain_rms: float | None = None  # and the error in the gains of plays that are close
    icm_percent: tuple[float, ...] | None = None  # with future hands: `percent` without them
    future_joins: tuple[tuple[str, ...], ...] | None = None  # and the hands that they bring to it
    # With a pool or a call scale:
    equilibrium_percent: tuple[float, ...] | None = None
    joins: tuple[tuple[str, ...], ...] | None = None  # the hands whose usual play it has become
    leaves: tuple[tuple[str, ...], ...] | None = None
    # With a pool:
    pool_percent: tuple[float, ...] | None = None
    adjusting_wins: float | None = None  # over the equilibrium's play here, a hand dealt
    adjusting_risks: float | None = None  # what that loses if the others play the equilibrium

    @cached_property
    def frequency(self) -> dict[str, list[float]]:
        """For a hand that has come so far."""
        return dict(zip(HANDS, self._node.strategy.T.tolist(), strict=True))

    @cached_property
    def gain(self) -> dict[str, list[float]]:
        """Each action less the first."""
        return dict(zip(HANDS, self._node.values.T.tolist(), strict=True))

    @cached_property
    def ranges(self) -> tuple[str, ...]:
        played = self._node.strategy * self._node.held
        return tuple(Range.of_hands(hands.round(4)).text for hands in played)

    @cached_property
    def assumed(self) -> tuple[str | None, ...]:
        """The range that an action's answers assume: a pool's, or a rare action's topped up."""
        return tuple(Range.of_hands(own).text if own.any() else None for own in self._node.assumed)

    @property
    def formatted(self) -> tuple[str, ...] | None:
        """With a format: the ranges as that tool reads them."""
        name = self._format
        return tuple(format_range(hands, name) for hands in self.ranges) if name else None

    def best(self, hand: str) -> ActionResult:
        """What the hand does most often."""
        if hand not in self.frequency:
            raise unknown("hand", hand, HANDS)
        return self.actions[self.frequency[hand].index(max(self.frequency[hand]))]

    def to_dict(self) -> dict[str, Any]:
        late = {key: as_data(getattr(self, key)) for key in ("ranges", "assumed", "formatted")}
        return super().to_dict() | late | {"frequency": self.frequency, "gain": self.gain}


@dataclass(frozen=True, kw_only=True)
class Preflop(Answer):
    seats: tuple[RoundSeat, ...]
    decisions: tuple[RoundDecision, ...]
    judged_exploitability: float | None = None  # after `verify`: with the flops solved again
    _setup: RoundSetup = field(repr=False, compare=False)

    def decision(self, name: str) -> RoundDecision:
        """By its seat and what has been done: `SB`, `BB:SB-raise` or `BB:CO-raise2,BTN-call`.

        One that is not listed, or only roughly, is solved when it is asked for.
        """
        solved = {row._node.decision.line: row for row in self.decisions if not row._node.is_rough}
        if found := [row for row in solved.values() if row.name == name]:
            return found[0]
        setup = self._setup.about(str(name))
        assert setup.asked is not None
        if setup.asked in solved:
            return solved[setup.asked]
        result = _answer(self._question, setup)
        return result.decisions[result._solution.numbers[setup.asked]]

    def verify(self, *, seed: int | str = 0) -> "Preflop":
        """This result, with its `judged_` and `dealt_` fields from solving each flop again."""
        from pushfold.preflop.judge import judge
        from pushfold.preflop.solver import solve_setup

        self._check_verifiable()
        start, (solved, _) = read_count(seed, "seed", 0, 2**32), solve_setup(self._setup)
        found, numbers = judge(solved, start), solved.game.numbers
        seats = zip(
            self.seats,
            *(by[self._in_turn].tolist() for by in (found.evs, found.by_seat)),
            strict=True,
        )
        each_time, rms = found.each_time.tolist(), found.gain_rms.tolist()
        return replace(
            self,
            judged_exploitability=float(found.by_seat.max()),
            seats=tuple(replace(row, dealt_ev=ev, judged_gain=gain) for row, ev, gain in seats),
            decisions=tuple(
                replace(row, judged_gain=each_time[n], dealt_gain_rms=rms[n])
                if (n := numbers.get(row._node.decision.line)) is not None and solved.judged[n]
                else row
                for row in self.decisions
            ),
        )

    def to_dict(self) -> dict[str, Any]:
        rows = [row.to_dict() for row in self.decisions]
        return Answer.to_dict(replace(self, decisions=())) | {"decisions": rows}

    def to_frame(self) -> "pd.DataFrame":
        from pushfold.report.charts.csv_tables import round_frame

        return round_frame(self._solution, self._setup.asked)


@asked_by(read_question)
def solve_preflop(question: Question) -> Preflop:
    """The best play for two to ten `stacks`: fold, limp, raise, call, 3-bet or all-in.

    `after="CO raise, BTN call"` says what has happened, and `seat` whose turn it is. At a table of
    four or more, only what that decision needs is solved in full. `locks={"SB raise": "40%"}` and
    `call_scale` fix some ranges, and the rest is solved against them. With a `pool`, each seat
    plays its best against that.

    >>> solve_preflop([15, 15]).decision("SB").best("AA").action in ("call", "raise")
    True
    """
    return answer_question(question)


def answer_question(question: Question) -> Preflop:
    if nothing_at_stake(question.spot.payoffs, question.spot.stacks):
        raise InputError(f"{Caveat.NOTHING_AT_STAKE()} Check the payouts.")
    return _answer(question, round_setup(question))


def _answer(question: Question, setup: RoundSetup) -> Preflop:
    solution = solve_round(setup)
    if solution.shortfall:
        warn(str(solution.shortfall))
    asked = None if setup.asked is None else solution.numbers[setup.asked]
    return Preflop(
        **common_fields(question, solution, asked, RoundSeat),
        notes=worded(filter(None, (*solution.notes, solution.shortfall))),
        decisions=tuple(_row(node, question.format) for node in nodes_of(solution)),
        _setup=setup,
    )


def _row(node: Node, format: str | None) -> RoundDecision:
    assert isinstance(node, RoundNode)
    turns = zip(node.states, node.decision.line, strict=False)
    before, at = node.in_other(node.solution.without_future), node.spot.table.listed_at
    return RoundDecision(
        name=node.name,
        title=node.title,
        seat=at(node.seat),
        reach=node.reach,
        line=tuple(
            TurnResult(action.kind.value, Play.of(state, action).to, at(seat))
            for state, (seat, action) in turns
        ),
        actions=tuple(ActionResult(play.action.kind.value, play.to) for play in node.plays),
        percent=tuple(node.percents.tolist()),
        locked=tuple(node.given.tolist()),
        gain_error=node.error * node.worth,
        icm_percent=tuple(before.percents.tolist()) if before else None,
        future_joins=tuple(map(named, node.joins(before))) if before else None,
        _node=node,
        _format=format,
        **_adjustment(node),
    )


def _adjustment(node: Node) -> dict[str, Any]:
    found, adjustment = dict[str, Any](), node.solution.adjustment
    if before := node.at_equilibrium:
        joins = node.joins(before)
        left = joins.any(axis=0) & (before.usual == np.arange(len(joins))[:, None])
        found["equilibrium_percent"] = tuple(before.percents.tolist())
        found["joins"], found["leaves"] = (tuple(map(named, each)) for each in (joins, left))
    if adjustment and adjustment.wins is not None and adjustment.risks is not None:
        found["pool_percent"] = tuple((100 * node.assumed @ HAND_CHANCE).tolist())
        found["adjusting_wins"] = float(adjustment.wins[node.number])
        found["adjusting_risks"] = float(adjustment.risks[node.number])
    return found
