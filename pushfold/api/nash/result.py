"""A solved spot, as `solve_nash` returns it."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

from pushfold.amounts import read_count
from pushfold.api.nash.decisions import DecisionResult, decisions_of
from pushfold.api.nash.question import Question
from pushfold.api.nash.seats import SeatResult, by_seat, seats_of
from pushfold.api.result import Drawable, by_hand, finite, frame
from pushfold.cards import Floats
from pushfold.errors import InputError, warn
from pushfold.nash.habits import Response
from pushfold.nash.limits import error_note, real_game_error, spot_notes
from pushfold.nash.lookup import find_decision
from pushfold.ranges.range import Range
from pushfold.spot.blinds import Blinds
from pushfold.spot.payoffs.bounties import Knockout, knockouts
from pushfold.spot.payoffs.protocol import nothing_at_stake

if TYPE_CHECKING:
    import pandas as pd

    from pushfold.report.charts.chart import Chart

_Row = TypeVar("_Row", SeatResult, DecisionResult)
DEALS = 4_000_000
NOTHING_AT_STAKE = (
    "Nothing is at stake: each seat wins the same whatever happens, so no range is better than "
    "another."
)


@dataclass(frozen=True)
class OpeningResult:
    seat: int
    bet: float  # what it raised to: 1 for a limp
    range: str
    percent: float
    ranking: str | None
    hands: dict[str, float]  # how often each opens


@dataclass(frozen=True)
class Nash(Drawable):
    unit: str  # "bb" or "prize"
    exploitability: float
    converged: bool
    seats: tuple[SeatResult, ...]
    decisions: tuple[DecisionResult, ...]
    notes: tuple[str, ...]  # what the model leaves out
    real_game_error: float  # bb: how far a gain at a range's edge may be from real deals
    error_note: str  # the same in a sentence
    at_stake: bool  # if not, any play is as good as any other
    blinds: Blinds
    payoffs: str  # the payouts, field and bounties as they were read, in sentences
    knockouts: tuple[Knockout, ...]  # with bounties: each seat's of each that it covers
    opening: OpeningResult | None
    habits: tuple[str, ...]  # the locks and the call scale as they were read, in sentences
    asked: str | None  # the decision that `seat` and `facing` name, which alone `save` draws
    hand: str | None
    preflop_command: str | None  # for the same spot, where a raise or a call may beat both plays
    _question: Question = field(repr=False, compare=False)
    _response: Response = field(repr=False, compare=False)

    def decision(self, name: str) -> DecisionResult:
        """By its seat and who is already all-in: `SB`, `BB:SB` or `BB:BTN,SB`."""
        return self.decisions[find_decision(self._question.game, str(name))]

    def verify(self, deals: int | str = DEALS, *, seed: int | str = 0) -> "Nash":
        """This result, with its `dealt_` fields from playing the ranges with real cards."""
        from pushfold.nash.simulation import deal_out

        dealt = deal_out(self._response.solution.valuation, *read_dealing(deals, seed))
        return replace(
            self,
            seats=_with(self.seats, dealt_ev=dealt.evs, dealt_std_error=dealt.ev_std_errors),
            decisions=_with(
                self.decisions,
                dealt_gain_error=dealt.gain_errors,
                dealt_gain_std_error=dealt.gain_std_errors,
                dealt_gain_rms=dealt.gain_rms,
            ),
        )

    def to_frame(self) -> "pd.DataFrame":
        return frame(
            [
                {"decision": d.name, "hand": hand, "frequency": d.frequency[hand], "gain": gain}
                for d in self.decisions
                for hand, gain in d.gain.items()
            ]
        )

    def _charts(self) -> "list[Chart]":
        from pushfold.report.charts.solved import Adjustment, SolvedSpot
        from pushfold.report.charts.spots import answer_charts

        if not self.at_stake:
            raise InputError(f"{NOTHING_AT_STAKE} There is no chart to draw.")
        response, game = self._response, self._question.game
        solution, solved = response.solution, response.solution.valuation
        adjustment = Adjustment(
            {
                n: Range.of_hands(solved.frequencies[n], decision.ranking)
                for n, decision in enumerate(self.decisions)
                if decision.locked
            },
            response.equilibrium.valuation.frequencies,
            by_seat(response, response.wins),
            by_seat(response, response.risks),
            " ".join(self.habits),
        )
        record = SolvedSpot(
            game.spot,
            solution.record(),
            (*self.notes, *([] if self.converged else [solution.shortfall_text])),
            adjustment if self.habits else None,
            {
                n: tuple(decision.required_equities.items())
                for n, decision in enumerate(self.decisions)
                if decision.required_equities
            },
        )
        return answer_charts(record, self._question.focus.decision)


def read_dealing(deals: int | str, seed: int | str) -> tuple[int, int]:
    return read_count(deals, "number of deals", 1000, 10**9), read_count(seed, "seed", 0, 2**32)


def answer(question: Question, response: Response, command: str | None = None) -> Nash:
    game, solution, asked = question.game, response.solution, question.focus.decision
    spot, table, frequencies = game.spot, game.table, solution.valuation.frequencies
    notes = spot_notes(spot)
    at_stake = not nothing_at_stake(spot.payoffs, spot.stacks)
    if not at_stake:
        warn(NOTHING_AT_STAKE)
        # What the solver holds is only its first guess.
        notes, frequencies = (NOTHING_AT_STAKE, *notes), frequencies * ~solution.free[:, None]
    elif not solution.converged:
        warn(solution.shortfall_text)
    return Nash(
        unit=spot.payoffs.unit,
        exploitability=solution.exploitability,
        converged=solution.converged,
        seats=seats_of(response, bool(question.habits)),
        decisions=decisions_of(question, response, frequencies),
        notes=notes,
        real_game_error=real_game_error(spot),
        error_note=error_note(spot),
        at_stake=at_stake,
        blinds=table.blinds,
        payoffs=spot.payoffs.description,
        knockouts=knockouts(spot.payoffs, spot.stacks, table.all_in_bets),
        opening=_opening(question),
        habits=question.habits.sentences,
        asked=None if asked is None else game.names[asked],
        hand=question.focus.hand,
        preflop_command=command if at_stake else None,
        _question=question,
        _response=response,
    )


def _with(rows: tuple[_Row, ...], **columns: Floats) -> tuple[_Row, ...]:
    """The rows with these fields filled in. NaN leaves None."""
    filled: dict[str, Any] = {name: list(map(finite, columns[name].tolist())) for name in columns}
    return tuple(
        replace(row, **{name: values[n] for name, values in filled.items()})
        for n, row in enumerate(rows)
    )


def _opening(question: Question) -> OpeningResult | None:
    opening, hands = question.game.spot.opening, question.opened_with
    if opening is None or hands is None:
        return None
    weights = by_hand(hands.hand_weights)
    return OpeningResult(
        opening.seat, opening.bet, hands.text, hands.percent, hands.ranking, weights
    )
