"""What a choice of the hero's cost, and whether that is more than the model could be wrong by."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from pushfold.cards import HANDS
from pushfold.errors import InputError
from pushfold.notes import Caveat, those_that_apply, worded
from pushfold.pool.file import FILE
from pushfold.pool.model import Pool
from pushfold.preflop.setup import RoundSetup
from pushfold.solving.question import Question
from pushfold.solving.whole_round import round_setup, solve_rounds
from pushfold.spot.betting import ALL_IN, CALL, CHECK, FOLD, Action, Betting
from pushfold.spot.decisions import Decision
from pushfold.spot.lines import line_name, line_title
from pushfold.spot.nodes import Entry, Node, Play, nodes_of
from pushfold.spot.payoffs.protocol import layers
from pushfold.spot.payoffs.typical import TypicalPrizes
from pushfold.spot.solution import Solution
from pushfold.spot.spot import Spot
from pushfold.study.histories.lines import RealLine, question_about
from pushfold.study.histories.situations import Situation
from pushfold.study.histories.stakes import PlayedFor

_OTHER_WIDTHS = (0.5, 2.0)  # times that of a plausible range
NARROW = 4  # margins: a smaller loss may be an accident of one solve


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
    pool: Pool | None = None
    others: "tuple[Case, ...]" = ()  # the same hand, with other likely counts of the players left

    @cached_property
    def states(self) -> list[Betting]:
        return Betting.along(self.real.table, self.real.line[:-1])


@dataclass(frozen=True)
class Verdict:
    case: Case
    turn: int  # its place in the line
    answer: Solution | None  # None for a plain fold
    ranges: tuple[tuple[int, str], ...] = ()  # given ones, by the action's place in the line
    overstated: float = 0.0  # of its loss at the equilibrium, if a longer solve finds no mistake

    @cached_property
    def question(self) -> Question:
        case = self.case
        asked = question_about(
            case.situation.hand, case.real, self.turn, case.spot, dict(self.ranges)
        )
        options = {**asked.tournament, **dict(case.stakes.pricing)}
        return replace(asked, hand=self.hand_name, pool=case.pool, tournament=options)

    def alternatives(self) -> list["Verdict"]:
        """Unanswered: against tighter and looser ranges, if one is assumed, and in other fields."""
        widths = {n: each.plausible().percent for n, each in self._faced.items() if each.is_assumed}
        others = (
            tuple((n, f"{min(max(times * width, 1), 100):.0f}%") for n, width in widths.items())
            for times in _OTHER_WIDTHS
        )
        found = [replace(self, answer=None, ranges=ranges) for ranges in others if ranges]
        return found + [Verdict(case, self.turn, None) for case in self.case.others]

    @property
    def betting(self) -> Betting:
        return self.case.states[self.turn]

    @cached_property
    def node(self) -> Node:
        assert self.answer
        return nodes_of(self.answer)[self.answer.numbers[self.betting.line]]

    @property
    def _faced(self) -> dict[int, Entry]:
        """How the others came in, by the action's place in the line."""
        places = (n for n, turn in enumerate(self.betting.line) if turn.action != FOLD)
        entries = zip(places, self.node.entries, strict=True)
        return {n: entry for n, entry in entries if entry.seat != self.betting.seat}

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
        values = (self.node.values[:, self.case.hand_number] / self.unit).tolist()
        return {play.action: value for play, value in zip(self.node.plays, values, strict=True)}

    @cached_property
    def best(self) -> Action:
        """What the solution does most with the hand, unless the hero's play is worth as much."""
        if not self.answer:
            return self.played
        usual = self.node.plays[self.node.usual[self.case.hand_number]].action
        return usual if self.gains[usual] > self.gains[self.played] else self.played

    @property
    def loss(self) -> float:
        return self.gains[self.best] - self.gains[self.played] if self.answer else 0.0

    @property
    def runner_up(self) -> Action:
        """The best of the other choice: staying out if the hero came in, or else coming in."""
        stay_out, *ways_in = self.gains
        return max(ways_in, key=self.gains.__getitem__) if self.played == stay_out else stay_out

    @property
    def lead(self) -> float:
        """What the hero's play wins over that."""
        return self.gains[self.played] - self.gains[self.runner_up]

    @cached_property
    def margin(self) -> float:
        """How far out the loss may be."""
        if not self.answer:
            return 0.0
        error = self.node.error * max(self.answer.excess, 1)
        return error * self.node.worth / self.unit + self._allowance

    @property
    def is_mistake(self) -> bool:
        return self.loss > self.margin

    @property
    def is_narrow_mistake(self) -> bool:
        """At the equilibrium. A pool's ranges are not solved, so a longer solve tells nothing."""
        plain = self.at_equilibrium or self
        return plain.is_mistake and plain.loss < NARROW * plain.margin

    def beside(self, longer: "Verdict") -> "Verdict":
        """It is a mistake only if it is one by that solve too."""
        plain, longer = (each.at_equilibrium or each for each in (self, longer))
        if not longer.answer or longer.loss > plain.margin:
            return self
        return replace(self, overstated=plain.loss - longer.loss)

    @property
    def _allowance(self) -> float:
        return self.overstated if self.answer and not self.answer.against_pool else 0.0

    @cached_property
    def at_equilibrium(self) -> "Verdict | None":
        """The same play, if it was judged against a pool."""
        adjustment = self.answer and self.answer.adjustment
        return replace(self, answer=adjustment.equilibrium) if adjustment else None

    @property
    def turns_on_the_pool(self) -> bool:
        return bool(self.at_equilibrium and self.at_equilibrium.is_mistake != self.is_mistake)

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

    def play(self, action: Action) -> Play:
        return Play.of(self.betting, action)

    @property
    def command(self) -> str:
        return self.question.command

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What was taken for granted in this hand, beyond the model itself."""
        case, table = self.case, self.betting.table
        if not self.answer:
            return ("It is a plain fold, and was not solved.",)
        found = [*case.real.assumptions, *filter(None, [case.stakes.assumption])]
        found += [self._range_of(*each) for each in self._faced.items()]
        for seat in ((seat - table.straddled) % table.seats for seat in case.situation.hand.away):
            if seat in self.betting.waiting[1:]:
                found.append(f"{table.positions[seat]} was sitting out, but is taken to play.")
        return (
            *found,
            *["The solve stopped short, so the margin is wider."] * (self.answer.excess > 1),
            *["A longer solve finds no mistake, so the margin is wider."] * (self._allowance > 0),
        )

    def _range_of(self, place: int, entry: Entry) -> str:
        if entry.is_assumed:
            return str(self.node.assumed_note(entry))
        who, did = self.betting.table.positions[entry.seat], entry.play.does
        listed = f"{entry.percent:.{0 if entry.percent > 9.5 else 1}f}% of hands"
        if place in dict(self.ranges):
            return f"{who} seldom {did} here. It may well hold {listed}, which is assumed."
        return f"{who} {did} with {listed}{', as the pool does' * entry.is_pool}."

    @property
    def unit(self) -> float:
        """Of its amounts, in that of the payoffs."""
        return 1.0 if self.case.in_money else self.node.worth

    def _ends_the_betting(self, action: Action) -> bool:
        """Whether the hero then has nothing more to play for, in chips or in this hand."""
        betting = self.betting
        return action == FOLD or betting.bet_after(action) >= betting.effective - 1e-9


def answered(
    verdicts: Sequence[Verdict],
    task: str = "Solving",
    questions: Iterable[Question] = (),
    is_longer: bool = False,
) -> list[Verdict]:
    """By their own questions, unless others are given. One that cannot be solved has no answer."""
    questions = questions or (each.question for each in verdicts)
    setups = [_setup(question, is_longer) for question in questions]
    lines = {setup.digest: setup.asked or () for setup in setups if setup}
    # Only the decisions on the line are held: each whole solution would take megabytes.
    answers = {
        digest: found.along(lines[digest])
        for digest, found in solve_rounds(list(filter(None, setups)), task)
        if isinstance(found, Solution)
    }
    both = zip(verdicts, setups, strict=True)
    return [
        replace(each, answer=answers.get(setup.digest) if setup else None) for each, setup in both
    ]


def _setup(question: Question, is_longer: bool) -> RoundSetup | None:
    with suppress(InputError):
        return replace(round_setup(question), is_longer=is_longer)
    return None


def standing_notes(verdicts: Sequence[Verdict]) -> tuple[str, ...]:
    """Those that bear on any of the verdicts."""
    stakes = [verdict.case.stakes for verdict in verdicts]
    pool = verdicts[0].case.pool if verdicts else None
    kinds = {each.counted_in for each in stakes}
    some = "Some are judged" if len(kinds) > 1 else "Judged"
    notes = {
        Caveat.IN_CHIPS(some): not all(each.has_prizes for each in stakes),
        Caveat.BY_ICM(some): any(each.has_prizes for each in stakes),
        Caveat.TYPICAL(): any(
            isinstance(layers(each.payoffs).get("prizes"), TypicalPrizes) for each in stakes
        ),
        Caveat.IN_BLINDS(): any(
            not verdict.case.in_money and verdict.case.stakes.counted_in != "chips"
            for verdict in verdicts
        ),
        Caveat.PRICED_BOUNTIES(): any("bounties" in kind for kind in kinds),
        Caveat.UNPRICED_BOUNTIES(): any(each.unpriced_bounty for each in stakes),
        Caveat.OWN_SIZES(): stakes and not pool,
        Caveat.WITHIN_ERROR(): stakes,
    }
    if not pool:
        return worded(those_that_apply(notes))
    own = (Caveat.OWN_POOL(),) * (pool.source == FILE)
    return (pool.description, *worded((*those_that_apply(notes), Caveat.POOL_ERROR(), *own)))
