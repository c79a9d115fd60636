"""An answer that counts future hands, beside the one that plain ICM gives."""

from dataclasses import replace
from itertools import compress

from pushfold.api.nash.result import Nash
from pushfold.cards import HAND_CHANCE, HANDS
from pushfold.nash.habits import Response, hands_held


def beside_icm(result: Nash, plain: Response) -> Nash:
    then, now = plain.solution.valuation, result._response.solution.valuation
    held = hands_held(now.game)
    was, are = ((each.frequencies > 0.5) & (held > 0) for each in (then, now))
    percents = 100 * (then.frequencies * held) @ HAND_CHANCE
    changes = zip(result.decisions, percents.tolist(), are & ~was, was & ~are, strict=True)
    evs = zip(result.seats, then.expected.tolist(), strict=True)
    return replace(
        result,
        seats=tuple(replace(seat, icm_ev=ev) for seat, ev in evs),
        decisions=tuple(
            replace(
                decision,
                icm_percent=percent,
                future_joins=tuple(compress(HANDS, joins)),
                future_leaves=tuple(compress(HANDS, leaves)),
            )
            for decision, percent, joins, leaves in changes
        ),
    )
