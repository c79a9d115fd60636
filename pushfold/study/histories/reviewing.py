"""A whole review: every hand found, and for each its verdict or why it has none."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from math import fsum
from typing import NamedTuple

from pushfold.errors import InputError, quote
from pushfold.spot.payoffs.protocol import nothing_at_stake
from pushfold.study.histories.bounties import break_even_bounties
from pushfold.study.histories.hand import Hand, Unread
from pushfold.study.histories.reading import read_histories
from pushfold.study.histories.situations import Situation, Skip, find_hero, situation_of
from pushfold.study.histories.solves import Query, answer_all
from pushfold.study.histories.spots import Prizes, spot_of
from pushfold.study.histories.stages import before_the_final_table
from pushfold.study.histories.totals import Totals, add_up
from pushfold.study.histories.verdicts import Verdict, standing_notes

_MOST_REASONS = 5


class ReviewRules(NamedTuple):
    hero: str | None
    max_stack: float
    prizes: Prizes | None


class BountyDoubt(NamedTuple):
    """A play that loses with no bounty, and is right with a large enough one."""

    verdict: Verdict  # with no bounty
    break_even: float  # what a knockout must pay, in the unit of the gain


@dataclass(slots=True)
class Entry:
    file: str
    line: int
    hand: Hand
    hero: int | None
    outcome: Skip | Situation | Verdict  # a situation is still to be judged
    doubt: BountyDoubt | None = None  # with `Skip.BOUNTY`


@dataclass
class Findings:
    rules: ReviewRules
    solved: bool
    entries: list[Entry] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    repeated: int = 0  # copies of hands that were already found

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return [entry.outcome for entry in self.entries if isinstance(entry.outcome, Verdict)]

    @cached_property
    def mistakes(self) -> list[Verdict]:
        """The costliest first."""
        return sorted((v for v in self.verdicts if v.is_mistake), key=lambda v: -v.loss)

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
        return "prize" if self.rules.prizes else "bb"

    @property
    def notes(self) -> tuple[str, ...]:
        """What the verdicts take for granted."""
        return standing_notes([*self.verdicts, *(doubt.verdict for doubt in self.doubts)])

    @cached_property
    def skipped(self) -> dict[str, int]:
        """How many for each reason, the commonest first."""
        reasons = (entry.outcome for entry in self.entries if isinstance(entry.outcome, Skip))
        return {reason.value: count for reason, count in Counter(reasons).most_common()}


def review_files(
    paths: Iterable[str | os.PathLike[str]], rules: ReviewRules, solve: bool
) -> Findings:
    findings = Findings(rules, solve)
    for found in read_histories(paths):
        if isinstance(found, Unread):
            findings.unread.append(found)
        elif found.repeated:
            findings.repeated += 1
        elif isinstance(hero := find_hero(found.hand, rules.hero), Skip):
            findings.entries.append(Entry(found.file, found.line, found.hand, None, hero))
        else:
            outcome = situation_of(found.hand, found.betting, hero, rules.max_stack)
            findings.entries.append(Entry(found.file, found.line, found.hand, hero, outcome))
    if not findings.entries:
        raise _nothing_read(findings.unread)
    _check_hero(findings.entries, rules.hero)
    if rules.prizes:
        _skip_what_prizes_cannot_judge(findings.entries, rules.prizes)
    if solve:
        _judge(findings.entries, rules.prizes)
    return findings


def _nothing_read(unread: list[Unread]) -> InputError:
    firsts = {each.reason: each for each in reversed(unread)}
    shown = [each for each in unread if firsts[each.reason] is each][:_MOST_REASONS]
    lines = [f"{quote(file)}, line {line}: {reason}" for file, line, reason in shown]
    lines += [f"and {len(unread) - len(shown):,} more"] * (len(unread) > len(shown))
    return InputError("\n  ".join(("No hand could be read.", *lines)))


def _check_hero(entries: list[Entry], name: str | None) -> None:
    if name is None or any(entry.hero is not None for entry in entries):
        return
    shown = Counter(entry.hand.names[seat] for entry in entries for seat in entry.hand.cards)
    mend = f"The cards shown are those of {quote(shown.most_common(1)[0][0])}. " if shown else ""
    raise InputError(
        f"The hero {quote(name)} is in none of the hands. {mend}"
        "Write the name as the files do, or leave out --hero."
    )


def _skip_what_prizes_cannot_judge(entries: list[Entry], prizes: Prizes) -> None:
    early = before_the_final_table(entry.hand for entry in entries)
    for entry in compress(entries, early):
        if isinstance(entry.outcome, Situation):
            entry.outcome = Skip.OTHER_TABLES
    waiting = [(entry, it) for entry in entries if isinstance(it := entry.outcome, Situation)]
    if buy_ins := sorted({entry.hand.buy_in for entry, _ in waiting if any(entry.hand.bounties)}):
        prizes.payouts.check_money("the hands' bounties are")
    if len(buy_ins) > 1:
        raise InputError(
            f"The hands have bounties from buy-ins of {quote(buy_ins[0])} and {quote(buy_ins[1])}, "
            "and one list of prizes cannot fit both. Review each tournament with its own payouts."
        )
    for entry, situation in waiting:
        spot = spot_of(situation, prizes)
        if nothing_at_stake(spot.payoffs, spot.stacks):
            entry.outcome = Skip.NOTHING_AT_STAKE


def _judge(entries: list[Entry], prizes: Prizes | None) -> None:
    asked = [
        (entry, situation, Query(spot_of(situation, prizes), situation.hero, situation.all_in))
        for entry in entries
        if isinstance(situation := entry.outcome, Situation)
    ]
    answers = answer_all(query for _, _, query in asked)
    for entry, situation, query in asked:
        if answer := answers[query]:
            entry.outcome = Verdict(entry.file, entry.line, situation, prizes, query.spot, *answer)
        else:
            entry.outcome = Skip.NO_DECISION
    _set_aside_doubtful_mistakes(entries)


def _set_aside_doubtful_mistakes(entries: list[Entry]) -> None:
    mistakes = [(e, it) for e in entries if isinstance(it := e.outcome, Verdict) and it.is_mistake]
    doubted = []
    for entry, verdict in mistakes:
        if verdict.situation.kept_chips:
            entry.outcome = Skip.CHIPS_BEHIND
        elif verdict.has_unpriced_bounty:
            doubted.append((entry, verdict))
    bounties = break_even_bounties([verdict for _, verdict in doubted])
    for (entry, verdict), bounty in zip(doubted, bounties, strict=True):
        if bounty is not None:
            entry.outcome, entry.doubt = Skip.BOUNTY, BountyDoubt(verdict, bounty)
