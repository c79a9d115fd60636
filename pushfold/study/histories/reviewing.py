"""A whole review: every hand found, and for each its verdict or why it has none."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import fsum, isnan
from typing import NamedTuple

from pushfold.cards import COMBO_HAND, COMBO_OF_CARDS, read_cards
from pushfold.errors import InputError, quote
from pushfold.future.payoffs import Horizon
from pushfold.future.schedule import Button
from pushfold.pool.model import Pool
from pushfold.spot.betting import FOLD
from pushfold.spot.payoffs.bounties import with_heads_moved
from pushfold.spot.payoffs.knockouts import Knockouts
from pushfold.spot.payoffs.protocol import nothing_at_stake
from pushfold.spot.payoffs.summaries import Summary
from pushfold.spot.spot import Spot
from pushfold.study.histories.bounties import a_bounty_could_excuse, break_even_bounties
from pushfold.study.histories.given import Given
from pushfold.study.histories.hand import Hand, Unread
from pushfold.study.histories.leaks import Leak, Totals, add_up, costliest_leaks
from pushfold.study.histories.lines import real_line
from pushfold.study.histories.plain_folds import plain_folds
from pushfold.study.histories.reading import Found, nothing_read
from pushfold.study.histories.sites import DEAD_BUTTON
from pushfold.study.histories.situations import Situation, Skip, find_hero, situation_of
from pushfold.study.histories.stakes import PlayedFor, check_given, played_for
from pushfold.study.histories.tournaments import tournaments_of
from pushfold.study.histories.verdicts import Case, Verdict, answered, standing_notes

_OBVIOUS = 1.0  # bb: a play with such a lead teaches nothing


class ReviewRules(NamedTuple):
    hero: str | None
    max_stack: float
    given: Given
    pool: Pool | None = None


class BountyDoubt(NamedTuple):
    """A play that loses with no bounty, and is right with a large enough one."""

    verdict: Verdict  # with no bounty
    break_even: float  # what a knockout must pay, in the unit of the gain


@dataclass(slots=True)
class ReviewEntry:
    file: str
    line: int
    hand: Hand
    hero: int | None
    outcome: Skip | Situation
    stakes: PlayedFor | None = None
    verdicts: tuple[Verdict, ...] = ()  # once its situation is judged
    doubt: BountyDoubt | None = None  # it is not among the verdicts


@dataclass
class Findings:
    rules: ReviewRules
    solved: bool
    entries: list[ReviewEntry] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    repeated: int = 0  # copies of hands that were already found

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return [verdict for entry in self.entries for verdict in entry.verdicts]

    @cached_property
    def mistakes(self) -> list[Verdict]:
        """The costliest first."""
        return sorted((v for v in self.verdicts if v.is_mistake), key=lambda v: -v.loss)

    @cached_property
    def closest(self) -> list[Verdict]:
        """The solved plays that were no mistake. Those at the edge of a range teach most."""
        right = (verdict for verdict in self.verdicts if verdict.answer and not verdict.is_mistake)
        return sorted(right, key=lambda verdict: abs(verdict.lead))

    @property
    def instructive(self) -> list[Verdict]:
        """The closest at each decision, but for any that nobody could get wrong."""
        by_decision = dict[str, Verdict]()
        for verdict in self.closest:
            if verdict.lead * verdict.unit <= _OBVIOUS * verdict.node.worth:
                by_decision.setdefault(verdict.name, verdict)
        return list(by_decision.values()) or self.closest[: not self.mistakes]

    @cached_property
    def leaks(self) -> list[Leak]:
        return costliest_leaks(self.mistakes)

    @property
    def excused(self) -> list[Verdict]:
        """Those that would be mistakes but for the pool."""
        return [each for each in self.verdicts if each.turns_on_the_pool and not each.is_mistake]

    @property
    def doubts(self) -> list[BountyDoubt]:
        """Those that need the largest bounty first."""
        doubts = (entry.doubt for entry in self.entries if entry.doubt)
        return sorted(doubts, key=lambda doubt: -doubt.break_even)

    @cached_property
    def totals(self) -> Totals:
        return add_up(self.verdicts)

    @property
    def loss(self) -> float:
        return fsum(verdict.loss for verdict in self.verdicts)

    @property
    def unit(self) -> str:
        return "prize" if self.rules.given.payouts else "bb"

    @property
    def notes(self) -> tuple[str, ...]:
        """What the verdicts take for granted."""
        return standing_notes([*self.verdicts, *(doubt.verdict for doubt in self.doubts)])

    @cached_property
    def skipped(self) -> dict[str, int]:
        """How many for each reason, the commonest first."""
        reasons = (entry.outcome for entry in self.entries if isinstance(entry.outcome, Skip))
        return {reason.value: count for reason, count in Counter(reasons).most_common()}


def review(read: Iterable[Found | Summary | Unread], rules: ReviewRules, solve: bool) -> Findings:
    findings, summaries = Findings(rules, solve), []
    for found in read:
        if isinstance(found, Unread):
            findings.unread.append(found)
        elif isinstance(found, Summary):
            summaries.append(found)
        elif found.repeated:
            findings.repeated += 1
        elif isinstance(hero := find_hero(found.hand, rules.hero), Skip):
            findings.entries.append(ReviewEntry(found.file, found.line, found.hand, None, hero))
        else:
            outcome = situation_of(found.hand, found.betting, hero, rules.max_stack)
            findings.entries.append(ReviewEntry(found.file, found.line, found.hand, hero, outcome))
    if not findings.entries:
        raise nothing_read(findings.unread)
    _check_hero(findings.entries, rules.hero)
    _find_stakes(findings.entries, summaries, rules.given)
    if solve:
        _judge(findings.entries, rules)
    return findings


def _check_hero(entries: list[ReviewEntry], name: str | None) -> None:
    if name is None or any(entry.hero is not None for entry in entries):
        return
    shown = Counter(entry.hand.names[seat] for entry in entries for seat in entry.hand.cards)
    advice = f"The cards shown are those of {quote(shown.most_common(1)[0][0])}. " if shown else ""
    raise InputError(
        f"The hero {quote(name)} is in none of the hands. {advice}"
        "Write the name as the files do, or leave out --hero."
    )


def _find_stakes(entries: list[ReviewEntry], summaries: list[Summary], given: Given) -> None:
    tournaments = tournaments_of([entry.hand for entry in entries], summaries, given)
    # A bounty that is given is for the knockouts, or for all if the files show none.
    for_all = bool(given.bounty) and all(each.knockouts is Knockouts.NONE for each in tournaments)
    for entry, tournament in zip(entries, tournaments, strict=True):
        entry.hand = tournament.with_bounties(entry.hand)
        if isinstance(entry.outcome, Situation):
            entry.outcome = entry.outcome._replace(hand=entry.hand)
            if isinstance(stakes := played_for(entry.hand, tournament, given, for_all), Skip):
                entry.outcome = stakes
            else:
                entry.stakes = stakes
    check_given(given, tournaments, [(each.hand, each.stakes) for each in entries if each.stakes])


def _case(
    entry: ReviewEntry, situation: Situation, stakes: PlayedFor, rules: ReviewRules
) -> Case | Skip:
    given = rules.given
    if isinstance(real := real_line(situation), Skip):
        return real
    spot = Spot(real.table, with_heads_moved(stakes.payoffs, real.table.straddled))
    if stakes.has_prizes:
        if nothing_at_stake(spot.payoffs, spot.stacks):
            return Skip.NOTHING_AT_STAKE
        is_dead = entry.hand.site in DEAD_BUTTON or not real.table.has_small_blind
        button = given.horizon.button or (Button.DEAD if is_dead else Button.MOVING)
        horizon = Horizon() if real.table.straddled else replace(given.horizon, button=button)
        spot = Spot(real.table, horizon.after(spot.payoffs, real.table))
    hand = int(COMBO_HAND[COMBO_OF_CARDS[read_cards(entry.hand.cards[situation.hero], "hand")]])
    about = entry.file, entry.line, situation, real, stakes, spot, hand
    others = (_case(entry, situation, other, rules) for other in stakes.others)
    likely = tuple(other for other in others if isinstance(other, Case))
    return Case(*about, bool(given.payouts), rules.pool, likely)


def last_turn(entry: ReviewEntry, rules: ReviewRules) -> Verdict | None:
    """Unanswered, if the hand has one that can be judged."""
    if not (isinstance(entry.outcome, Situation) and entry.stakes):
        return None
    case = _case(entry, entry.outcome, entry.stakes, rules)
    return None if isinstance(case, Skip) else Verdict(case, max(case.real.turns), None)


def _is_plain_fold(case: Case) -> bool:
    if case.pool:  # which may fold so often that any two cards should come in
        return False
    plain = plain_folds(case.states[-1], case.stakes.counted_in)
    return case.real.line[-1].action == FOLD and bool(plain[case.hand_number])


def _judge(entries: list[ReviewEntry], rules: ReviewRules) -> None:
    waiting = []
    for entry in entries:
        if isinstance(entry.outcome, Situation) and entry.stakes:
            if isinstance(case := _case(entry, entry.outcome, entry.stakes, rules), Skip):
                entry.outcome = case
            elif _is_plain_fold(case):
                entry.verdicts = (Verdict(case, max(case.real.turns), None),)
            else:
                waiting += [(entry, Verdict(case, turn, None)) for turn in case.real.turns]
    verdicts = answered([verdict for _, verdict in waiting])
    # A play is a mistake only if it is one against each plausible range, and in each likely field.
    doubts = [
        (number, other)
        for number, verdict in enumerate(verdicts)
        if verdict.is_mistake
        for other in verdict.alternatives()
    ]
    others = answered([other for _, other in doubts], "Trying other ranges and fields")
    for (number, _), other in zip(doubts, others, strict=True):
        if verdicts[number].is_mistake and not other.is_mistake:
            verdicts[number] = other
    narrow = {n: verdict for n, verdict in enumerate(verdicts) if verdict.is_narrow_mistake}
    longer = answered(list(narrow.values()), "Checking narrow mistakes", is_longer=True)
    for number, other in zip(narrow, longer, strict=True):
        verdicts[number] = verdicts[number].beside(other)
    for (entry, _), verdict in zip(waiting, verdicts, strict=True):
        entry.verdicts += (verdict,) * bool(verdict.answer)
    for entry, _ in waiting:
        entry.outcome = entry.outcome if entry.verdicts else Skip.UNSETTLED
    _set_aside_doubtful_mistakes(entries)


def _set_aside_doubtful_mistakes(entries: list[ReviewEntry]) -> None:
    doubted = [
        (entry, verdict)
        for entry in entries
        for verdict in entry.verdicts
        if verdict.is_mistake and a_bounty_could_excuse(verdict)
    ]
    bounties = break_even_bounties([verdict for _, verdict in doubted])
    for (entry, verdict), bounty in zip(doubted, bounties, strict=True):
        if bounty is not None:
            entry.doubt = None if isnan(bounty) else BountyDoubt(verdict, bounty)
            entry.verdicts = tuple(other for other in entry.verdicts if other is not verdict)
            entry.outcome = entry.outcome if entry.verdicts else Skip.BOUNTY
