"""What a choice of the hero's cost, and whether that is more than the model could be wrong by."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pushfold.cards import HAND_CHANCE, HANDS, Floats
from pushfold.preflop.actions import usual_actions
from pushfold.preflop.limits import assumed_hands, assumed_note, stated_error
from pushfold.preflop.sizes import Sizes
from pushfold.spot.betting import ALL_IN, CALL, CHECK, FOLD, Action
from pushfold.spot.decisions import Decision
from pushfold.spot.lines import action_word, does, line_name, line_title, steps
from pushfold.spot.rounds import Round
from pushfold.spot.rules import Betting
from pushfold.spot.spot import Spot
from pushfold.study.histories.commands import preflop_command
from pushfold.study.histories.lines import RealLine
from pushfold.study.histories.situations import Situation
from pushfold.study.histories.solves import Answer, Query, answer_all
from pushfold.study.histories.stakes import PlayedFor

_OTHER_WIDTHS = (0.5, 2.0)  # times that of a plausible range


@dataclass(frozen=True)
class Case:
    """A hand that is ready to be judged."""

    file: str
    line: int
    situation: Situation
    real: RealLine
    stakes: PlayedFor
    spot: Spot
    hand_number: int
    in_money: bool  # else amounts are in big blinds' worth to the hero

    @cached_property
    def states(self) -> list[Betting]:
        return Betting.along(self.real.table, self.real.line[:-1])


@dataclass(frozen=True)
class Verdict:
    case: Case
    turn: int  # its place in the line
    answer: Answer | None  # None for a plain fold
    ranges: tuple[tuple[int, str], ...] = ()  # see `Query`

    @property
    def query(self) -> Query:
        """The question that its `command` asks, with the hero's own play added if need be."""
        real, spot = self.case.real, self.case.spot
        usual = usual_actions(self.betting, Sizes(real.sizes).played_for(spot.payoffs))
        then = () if self.played in usual else (real.line[self.turn],)
        return Query(spot, self.betting.line, tuple(real.sizes.items()), then, self.ranges)

    def with_other_ranges(self) -> list["Verdict"]:
        """Unanswered: if any opponent's range is assumed, against tighter ones and looser ones."""
        line = self.betting.line
        widths = {
            n: 100 * float(assumed_hands(self.round, line[: n + 1]) @ HAND_CHANCE)
            for n, (seat, action) in enumerate(line)
            if action != FOLD and seat != self.betting.seat and self.round.is_assumed(line[: n + 1])
        }
        others = (
            tuple((n, f"{min(max(times * width, 1), 100):.0f}%") for n, width in widths.items())
            for times in _OTHER_WIDTHS
        )
        return [replace(self, answer=None, ranges=ranges) for ranges in others if ranges]

    @property
    def betting(self) -> Betting:
        return self.case.states[self.turn]

    @property
    def round(self) -> Round:
        assert self.answer
        return self.answer.round

    @property
    def number(self) -> int:
        """Of its decision in the round."""
        return self.round.numbers[self.betting.line]

    @property
    def kind(self) -> str:
        betting = self.betting
        return Decision(betting.table.positions, betting.line, betting.seat, ()).kind.value

    @property
    def name(self) -> str:
        return line_name(self.case.states[: self.turn + 1])

    @property
    def title(self) -> str:
        return line_title(self.case.states[: self.turn + 1])

    @property
    def effective_stack(self) -> float:
        return self.case.real.turns[self.turn]

    @property
    def hand_name(self) -> str:
        return HANDS[self.case.hand_number]

    @property
    def played(self) -> Action:
        return self.case.real.line[self.turn].action

    @cached_property
    def gains(self) -> dict[Action, float]:
        """Each action less the fold or check, from that up to the all-in. A plain fold has none."""
        if not self.answer:
            return {}
        actions, values = self.round.decisions[self.number].actions, self._own(self.round.values)
        return {actions[n]: float(values[n]) / self.unit for n in self.round.order(self.number)}

    @cached_property
    def best(self) -> Action:
        """What the solution does most with the hand, unless the hero's play is worth as much."""
        if not self.answer:
            return self.played
        usual = self.round.decisions[self.number].actions[self._own(self.round.strategy).argmax()]
        return usual if self.gains[usual] > self.gains[self.played] else self.played

    @property
    def loss(self) -> float:
        return self.gains[self.best] - self.gains[self.played] if self.answer else 0.0

    @cached_property
    def margin(self) -> float:
        """How far out the loss may be."""
        if not self.answer:
            return 0.0
        error = stated_error(self.round, self.number)
        worth = float(self.round.blind_worth[self.betting.seat])
        return error * max(self.answer.excess, 1) * worth / self.unit

    @property
    def is_mistake(self) -> bool:
        return self.loss > self.margin

    @property
    def side(self) -> str | None:
        """Of a mistake: `tight` if the hero stayed out, `loose` if that was best, or `wrong`."""
        if not self.is_mistake:
            return None
        passive = (FOLD, CHECK)
        return "tight" if self.played in passive else "loose" if self.best in passive else "wrong"

    def kind_of(self, action: Action) -> str:
        """A call that leaves nothing more to bet is `all-in`."""
        is_all_in = action == CALL and self._ends_the_betting(action)
        return (ALL_IN if is_all_in else action).kind.value

    def word(self, action: Action) -> str:
        return action_word(self.betting, action)

    @property
    def command(self) -> str:
        case = self.case
        hand, payoffs = case.situation.hand, case.spot.payoffs
        return preflop_command(
            hand, case.real, self.turn, payoffs, self.hand_name, dict(self.ranges)
        )

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What was taken for granted in this hand, beyond the model itself."""
        case, table = self.case, self.betting.table
        if not self.answer:
            return ("It is a plain fold, and was not solved.",)
        found = [*case.real.assumptions, *filter(None, [case.stakes.assumption])]
        for state, action in steps(case.states[: self.turn + 1]):
            if state.seat != self.betting.seat:
                found.append(self._range_of(state, action))
        gone = len(case.situation.hand.stacks) - table.seats
        for seat in (seat - gone for seat in case.situation.hand.away):
            if seat in self.betting.waiting[1:]:
                found.append(f"{table.positions[seat]} was sitting out, but is taken to play.")
        return (
            *found,
            *["The solve stopped short, so the margin is wider."] * (self.answer.excess > 1),
        )

    def _range_of(self, state: Betting, action: Action) -> str:
        line = self.betting.line[: len(state.line) + 1]
        who, did = state.table.positions[state.seat], does(state, action)
        if self.round.is_assumed(line):
            return assumed_note(self.round, line)
        width = self.round.range_after(line) @ HAND_CHANCE
        listed = f"{width:.{0 if width > 0.095 else 1}%} of hands"
        if len(state.line) in dict(self.ranges):
            return f"{who} seldom {did} here. It may well hold {listed}, which is assumed."
        return f"{who} {did} with {listed}."

    def _own(self, by_decision: Floats) -> Floats:
        return by_decision[self.number, :, self.case.hand_number]

    @property
    def unit(self) -> float:
        """Of its amounts, in that of the payoffs."""
        return 1.0 if self.case.in_money else float(self.round.blind_worth[self.betting.seat])

    def _ends_the_betting(self, action: Action) -> bool:
        """Whether the hero then has nothing more to play for, in chips or in this hand."""
        betting = self.betting
        return action == FOLD or betting.bet_after(action) >= betting.effective - 1e-9


def answered(verdicts: Sequence[Verdict], task: str = "Solving") -> list[Verdict]:
    """One that cannot be solved is left with no answer."""
    answers = answer_all((verdict.query for verdict in verdicts), task)
    return [replace(verdict, answer=answers[verdict.query]) for verdict in verdicts]


def standing_notes(verdicts: Sequence[Verdict]) -> tuple[str, ...]:
    """Those that bear on any of the verdicts."""
    stakes = [verdict.case.stakes for verdict in verdicts]
    kinds = {each.counted_in for each in stakes}
    some = "Some are judged" if len(kinds) > 1 else "Judged"
    notes = {
        f"{some} in chips, which ignores the prizes: see --payouts.": not all(
            each.has_prizes for each in stakes
        ),
        f"{some} by ICM.": any(each.has_prizes for each in stakes),
        "Amounts are in big blinds' worth.": any(
            not verdict.case.in_money and verdict.case.stakes.counted_in != "chips"
            for verdict in verdicts
        ),
        "The bounties in the files count.": any("bounties" in kind for kind in kinds),
        "Some hands have bounties that are not priced. A play that a bounty could make right is "
        "listed apart, and is no mistake.": any(each.unpriced_bounty for each in stakes),
        "The others are taken to play the equilibrium, with their own raise sizes.": stakes,
        "A loss within the model's error counts in the totals, but is no mistake.": stakes,
    }
    return tuple(note for note, applies in notes.items() if applies)
