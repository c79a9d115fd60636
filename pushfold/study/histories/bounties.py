"""Whether a seeming mistake turns on a bounty that cannot be priced, and at what size.

A bounty changes every seat's range, so the spot is solved again with larger and larger ones until
the hero's play is the better one. Two more solves then close in on the size at which the plays tie.
"""

from collections.abc import Generator, Sequence
from dataclasses import replace

from pushfold.spot.payoffs.knockout_bonus import KnockoutBonus
from pushfold.spot.payoffs.protocol import big_blind_worth
from pushfold.study.histories.solves import Query, answer_all
from pushfold.study.histories.verdicts import Verdict

# In mean stacks. A hero who can win the bounty may have seen a far larger one than is usual.
_USUAL, _LARGE = (1 / 16, 1 / 4, 1), (4, 16)
_REFINEMENTS = 2

Search = Generator[float, float, float | None]


def break_even_bounties(verdicts: Sequence[Verdict]) -> list[float | None]:
    """For each, what a knockout must pay, in the unit of its gain. None if no bounty would do."""
    found: list[float | None] = [None] * len(verdicts)
    searches = list(map(_search, verdicts))
    trying = {number: next(search) for number, search in enumerate(searches)}
    while trying:  # all in step, so that their solves share the cores
        asked = {number: _query(verdicts[number], bonus) for number, bonus in trying.items()}
        answers, trying = answer_all(asked.values(), "Trying a bounty"), {}
        for number, query in asked.items():
            answer = answers[query]
            assert answer
            try:
                edge = _edge(replace(verdicts[number], solution=answer[0]))
                trying[number] = searches[number].send(edge)
            except StopIteration as end:
                found[number] = end.value
    return found


def _search(verdict: Verdict) -> Search:
    """Yields bounties, and is sent what the hero's play wins over the other with each."""
    spot, hero = verdict.spot, verdict.situation.hero
    stack = float(spot.stacks.mean() * big_blind_worth(spot.payoffs, spot.stacks)[hero])
    low, at_low = 0.0, _edge(verdict)
    for size in _USUAL + _LARGE * _can_win_one(verdict):
        high = size * stack
        if (at_high := (yield high)) >= 0:
            break
        low, at_low = high, at_high
    else:
        return None

    def between() -> float:
        return low + (high - low) * at_low / (at_low - at_high)

    for _ in range(_REFINEMENTS):
        middle = between()
        if (at_middle := (yield middle)) >= 0:
            high, at_high = middle, at_middle
        else:
            low, at_low = middle, at_middle
    return between()


def _edge(verdict: Verdict) -> float:
    return verdict.gain if verdict.situation.went_all_in else -verdict.gain


def _can_win_one(verdict: Verdict) -> bool:
    situation, bets = verdict.situation, verdict.spot.table.all_in_bets
    opener = [situation.opening.seat] if situation.opening else []
    rivals = (*verdict.decision.all_in, *opener, *range(situation.hero + 1, len(bets)))
    return situation.went_all_in and any(bets[seat] <= bets[situation.hero] for seat in rivals)


def _query(verdict: Verdict, bonus: float) -> Query:
    spot = replace(verdict.spot, payoffs=KnockoutBonus(verdict.spot.payoffs, bonus))
    return Query(spot, verdict.situation.hero, verdict.situation.all_in)
