"""Whether a seeming mistake turns on a bounty that cannot be priced, and at what size.

A bounty changes every seat's range, so the round is solved again with larger and larger ones until
the hero's play is as good as any. One more solve then closes in on the size at which it becomes so.
"""

from collections.abc import Generator, Sequence
from dataclasses import replace
from math import nan

from pushfold.spot.payoffs.knockout_bonus import KnockoutBonus
from pushfold.study.histories.solves import Query, answer_all
from pushfold.study.histories.verdicts import Verdict

# In mean stacks. A hero who can win the bounty may have seen a far larger one than is usual.
_USUAL, _LARGE = (1 / 4, 1), (16,)

Search = Generator[float, float, float | None]


def a_bounty_could_excuse(verdict: Verdict) -> bool:
    """One that the hero cannot win excuses no fold."""
    unpriced = verdict.case.stakes.unpriced_bounty
    return unpriced and (verdict.side != "tight" or _can_win_one(verdict))


def break_even_bounties(verdicts: Sequence[Verdict]) -> list[float | None]:
    """For each, what a knockout must pay, in the unit of its loss.

    None if no bounty would do, and NaN if the spot cannot be solved with one.
    """
    found: list[float | None] = [None] * len(verdicts)
    searches = list(map(_search, verdicts))
    trying = {number: next(search) for number, search in enumerate(searches)}
    while trying:  # all in step, so that their solves share the cores
        asked = {number: _query(verdicts[number], bonus) for number, bonus in trying.items()}
        answers, trying = answer_all(asked.values(), "Trying a bounty"), {}
        for number, query in asked.items():
            if not answers[query]:
                found[number] = nan
                continue
            try:
                edge = _edge(replace(verdicts[number], answer=answers[query]))
                trying[number] = searches[number].send(edge)
            except StopIteration as end:
                found[number] = end.value
    return found


def _search(verdict: Verdict) -> Search:
    """Yields bounties, and is sent what the hero's play wins over the best other with each."""
    stack = float(verdict.case.spot.stacks.mean()) * _big_blind(verdict) / verdict.unit
    low, at_low = 0.0, _edge(verdict)
    for size in _USUAL + _LARGE * (verdict.side != "tight" and _can_win_one(verdict)):
        high = size * stack
        if (at_high := (yield high)) >= -verdict.margin:
            break
        low, at_low = high, at_high
    else:
        return None

    def between() -> float:
        return min(low + (high - low) * at_low / (at_low - at_high), high)

    if at_high > 0:
        middle = between()
        if (at_middle := (yield middle)) >= 0:
            high, at_high = middle, at_middle
        else:
            low, at_low = middle, at_middle
    return between()


def _edge(verdict: Verdict) -> float:
    others = (gain for action, gain in verdict.gains.items() if action != verdict.played)
    return verdict.gains[verdict.played] - max(others)


def _big_blind(verdict: Verdict) -> float:
    return float(verdict.round.blind_worth[verdict.betting.seat])


def _can_win_one(verdict: Verdict) -> bool:
    betting, bets = verdict.betting, verdict.betting.table.all_in_bets
    rivals = (seat for seat in betting.playing if seat != betting.seat)
    return any(bets[seat] <= bets[betting.seat] for seat in rivals)


def _query(verdict: Verdict, bonus: float) -> Query:
    spot = verdict.case.spot
    payoffs = KnockoutBonus(spot.payoffs, bonus * verdict.unit)
    return verdict.query._replace(spot=replace(spot, payoffs=payoffs))
