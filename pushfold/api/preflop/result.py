"""A solved round, as `solve_preflop` returns it."""

from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any

from pushfold.amounts import read_count
from pushfold.api.nash.seats import SeatResult, plain_seats
from pushfold.api.preflop.decisions import RoundDecision, decision_of
from pushfold.api.result import Drawable
from pushfold.errors import warn
from pushfold.preflop.limits import round_notes
from pushfold.preflop.question import RoundQuestion
from pushfold.preflop.solved import Solved
from pushfold.preflop.solver import solve_question
from pushfold.spot.blinds import Blinds
from pushfold.spot.payoffs.bounties import Knockout, knockouts
from pushfold.spot.rounds import Round

if TYPE_CHECKING:
    import pandas as pd

    from pushfold.report.charts.chart import Chart

_PART_NOTE = "Only the lines that this decision needs are solved in full, and listed."


@dataclass(frozen=True)
class RoundSeat(SeatResult):
    judged_gain: float | None = None  # after `verify`: what a best response wins, a hand


@dataclass(frozen=True)
class Preflop(Drawable):
    unit: str  # "bb" or "prize"
    exploitability: float  # the most that a seat could win a hand, within the model
    converged: bool
    seats: tuple[RoundSeat, ...]
    decisions: tuple[RoundDecision, ...]
    notes: tuple[str, ...]
    blinds: Blinds
    payoffs: str  # the payouts, field and bounties as they were read, in sentences
    knockouts: tuple[Knockout, ...]
    habits: tuple[str, ...]  # the ranges that were given, in sentences
    asked: str | None  # the decision that `after` and `seat` lead to, which alone `save` draws
    hand: str | None
    _question: RoundQuestion = field(repr=False, compare=False)
    _solved: Solved = field(repr=False, compare=False)
    _round: Round = field(repr=False, compare=False)
    judged_exploitability: float | None = None  # after `verify`: with the flops solved again

    def decision(self, name: str) -> RoundDecision:
        """By its seat and what has been done: `SB`, `BB:SB-raise` or `BB:CO-raise2,BTN-call`.

        One that is not listed is solved when it is asked for.
        """
        if found := [row for row in self.decisions if row.name == name]:
            return found[0]
        spot = self._round.spot
        question = self._question.about(spot.table, str(name))
        assert question.asked is not None
        if question.asked in self._round.numbers:
            return self.decisions[self._round.numbers[question.asked]]
        other = answer(question, solve_question(spot, question), None, self.decisions[0]._format)
        return other.decisions[other._round.numbers[question.asked]]

    def verify(self, *, seed: int | str = 0) -> "Preflop":
        """This result, with its `judged_` and `dealt_` fields from solving each flop again."""
        from pushfold.preflop.judge import judge

        solved = self._solved
        verdict = judge(solved, read_count(seed, "seed", 0, 2**32))
        seats = zip(self.seats, verdict.evs.tolist(), verdict.by_seat.tolist(), strict=True)
        each_time, rms = verdict.each_time.tolist(), verdict.gain_rms.tolist()
        return replace(
            self,
            judged_exploitability=float(verdict.by_seat.max()),
            seats=tuple(replace(row, dealt_ev=ev, judged_gain=gain) for row, ev, gain in seats),
            decisions=tuple(
                replace(row, judged_gain=each_time[n], dealt_gain_rms=rms[n])
                if solved.judged[n]
                else row
                for row, n in zip(self.decisions, solved.kept(), strict=True)
            ),
        )

    def to_dict(self) -> dict[str, Any]:
        rows = [row.to_dict() for row in self.decisions]
        return Drawable.to_dict(replace(self, decisions=())) | {"decisions": rows}

    def to_frame(self) -> "pd.DataFrame":
        from pushfold.report.charts.frames import round_frame

        return round_frame(self._round, self._question.asked)

    def _charts(self) -> "list[Chart]":
        from pushfold.report.charts.rounds import answer_charts

        question = self._question
        asked = question.digest(self._round.spot)
        charts = answer_charts(self._round, question.asked, self.habits, self.notes)
        return [replace(chart, question=asked) for chart in charts]


def answer(
    question: RoundQuestion, solved: Solved, hand: str | None, format: str | None
) -> Preflop:
    record, spot = solved.record(), solved.game.spot
    notes = round_notes(spot, question.shape.sizes.all_in_or_fold)
    notes += (_PART_NOTE,) * (not solved.focus.is_whole)
    if not record.converged:
        warn(solved.shortfall)
        notes += (solved.shortfall,)
    decisions = tuple(decision_of(record, n, format) for n in range(len(record.decisions)))
    return Preflop(
        unit=spot.payoffs.unit,
        exploitability=float(record.exploitability),
        converged=record.converged,
        seats=tuple(RoundSeat(**asdict(seat)) for seat in plain_seats(spot, record.evs)),
        decisions=decisions,
        notes=notes,
        blinds=spot.table.blinds,
        payoffs=spot.payoffs.description,
        knockouts=knockouts(spot.payoffs, spot.stacks, spot.table.all_in_bets),
        habits=question.sentences(spot.table),
        asked=None if question.asked is None else decisions[record.numbers[question.asked]].name,
        hand=hand,
        _question=question,
        _solved=solved,
        _round=record,
    )
