"""Whether a seeming mistake turns on a bounty that cannot be priced, and at what size.

A bounty changes every seat's range, so the round is solved again with larger and larger ones until
the hero's play is as good as any. One more solve then closes in on the size at which it becomes so.
"""

from collections.abc import Generator, Sequence
from dataclasses import replace
from math import nan

from pushfold.solving.question import Question
from pushfold.spot.payoffs.bounties import KnockoutBonus
from pushfold.study.histories.verdicts import Verdict, answered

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
        asked = {number: _with_bonus(verdicts[number], bonus) for number, bonus in trying.items()}
        tried = answered([verdicts[number] for number in asked], "Trying a bounty", asked.values())
        trying = {}
        for number, verdict in zip(asked, tried, strict=True):
            if not verdict.answer:
                found[number] = nan
                continue
            try:
                trying[number] = searches[number].send(_edge(verdict))
            except StopIteration as end:
                found[number] = end.value
    return found


def _search(verdict: Verdict) -> Search:
    """Yields bounties, and is sent what the hero's play wins over the best other with each."""
    stack = float(verdict.case.spot.stacks.mean()) * verdict.node.worth / verdict.unit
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


def _can_win_one(verdict: Verdict) -> bool:
    betting, bets = verdict.betting, verdict.betting.table.all_in_bets
    rivals = (seat for seat in betting.playing if seat != betting.seat)
    return any(bets[seat] <= bets[betting.seat] for seat in rivals)


def _with_bonus(verdict: Verdict, bonus: float) -> Question:
    case = verdict.case
    heads = (bonus * verdict.unit,) * case.spot.table.seats
    spot = replace(case.spot, payoffs=KnockoutBonus(case.spot.payoffs, heads))
    return replace(verdict.question, spot=spot)
