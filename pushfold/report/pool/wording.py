"""What the terminal and the PDF both say about a pool."""

import numpy as np

from pushfold.notes import sentences
from pushfold.pool.turns import DEEPEST, Facing, Way
from pushfold.report.review.wording import counted
from pushfold.spot.lines import joined
from pushfold.study.pools.adjusting import MOST_SEATS, STACKS, Difference
from pushfold.study.pools.learning import Learning
from pushfold.study.pools.situations import Counts

NO_DIFFERENCE = (
    "These hands show no clear difference from the equilibrium. The evidence may be too thin: a "
    "few thousand hands show most."
)

_FIRST_IN = dict(zip(Way, ("fold", "limp", "raise", "move in"), strict=True))
_AGAINST = dict(zip(Way, ("fold to", "call", "raise", "move in over"), strict=True))
_NOTICED = 0.02  # of a seat's hands
_WORTH_SAYING = 4.0  # bb
_FEW_CARDS = 30


def account(learning: Learning) -> str:
    absent = int(learning.seen.absent.sum())
    return sentences(
        f"Read {counted(learning.read, 'hand')}. Learnt from "
        f"{counted(int(learning.counted.sum()), 'decision')} at {DEEPEST:g} bb or less, in "
        f"{learning.pool.hands:,} of them, with the cards shown at {learning.shown:,}.",
        absent and f"Left out {absent:,} by players who were absent.",
        learning.unread and f"Could not read {len(learning.unread):,} more.",
        learning.repeated and f"Left out {counted(learning.repeated, 'repeat')}.",
    )


def doing(counts: Counts) -> str:
    """Such as `They call your small-blind shove`."""
    situation, way = counts.situation, counts.ways[counts.plainest]
    verb = (_FIRST_IN if situation.facing is Facing.NOBODY else _AGAINST)[way]
    return situation.they.format(
        "check behind" if counts.actions[counts.plainest] == "check" else verb
    )


def finding(counts: Counts) -> str:
    theirs, sound = (each[counts.plainest] for each in (counts.pool, counts.equilibrium))
    if counts.situation.facing in (Facing.LATER_RAISE, Facing.LATER_ALL_IN):
        return f"{doing(counts)} {theirs:.0%} of the time, not {sound:.0%}."
    return f"{doing(counts)} with {theirs:.0%} of hands, not {sound:.0%}."


def evidence(counts: Counts) -> str:
    place = counts.plainest
    return (
        f"They did so {counts.made[place]:,} times in {len(counts.rows):,}, so the true share is "
        f"likely {counts.low[place]:.0%} to {counts.high[place]:.0%}."
    )


def cards(act: str, shown: int) -> str:
    """Of a chart's marks."""
    return sentences(
        shown
        and f"x3 means that they were seen to {act} with that hand 3 times, of {shown:,}. Strong "
        "hands are shown more often, and the shading allows for that.",
        shown < _FEW_CARDS and "With so few cards shown, the shading is mostly assumed.",
    )


def advice(difference: Difference) -> str:
    node, before, depth = difference.node, difference.node.at_equilibrium, difference.any_two_up_to
    assert before and node.solution.adjustment and node.solution.adjustment.wins is not None
    moved = np.flatnonzero(abs(node.shares - before.shares) >= _NOTICED).tolist()
    moved = sorted(filter(None, moved), key=lambda n: -abs(node.shares[n] - before.shares[n]))
    plays = [
        f"{node.plays[n].label.replace('all-in', 'move in')} with {node.shares[n]:.0%}"
        f"{' of hands' * (n == moved[0])}, not {before.shares[n]:.0%}"
        for n in moved
    ]
    won = node.solution.adjustment.wins[node.number] / max(node.reach, 1e-12)
    any_two = "at any short stack" if depth >= DEEPEST else f"up to {np.floor(depth):g} bb"
    return sentences(
        depth >= _WORTH_SAYING and f"Shove any two from the small blind {any_two}.",
        f"At {node.spot.table.stacks[0]:g} bb, {node.title}:",
        f"{'; '.join(plays)}." if plays else "keep about the equilibrium's shares.",
        won >= 0.005 and f"Adjusting there wins {won:.2f} bb each time.",
    )


def wins(learning: Learning) -> str:
    (mean, low, high), seats = learning.wins, min(learning.usual.seats, MOST_SEATS)
    stacks = joined([f"{stack:g}" for stack in STACKS])
    return (
        f"Adjusting wins about {mean:z.1f} bb in 100 short-stacked hands (likely {low:z.1f} to "
        f"{high:z.1f}). That is all-in or fold, at {seats} seats of {stacks} bb."
    )


def situation_rows(learning: Learning) -> list[list[str]]:
    rows = [["Situation", "Seen", "Action", "Pool", "Likely", "Equilibrium"]]
    for counts in learning.situations:
        for place, action in list(enumerate(counts.actions))[1:]:
            is_limp = action == "call" and counts.situation.facing in (Facing.NOBODY, Facing.LIMP)
            about = counts.situation.name.capitalize(), f"{len(counts.rows):,}"
            rows.append(
                [
                    *(about if place == 1 else ("", "")),
                    "limp" if is_limp else action,
                    f"{counts.pool[place]:.0%}",
                    f"{100 * counts.low[place]:.0f} to {100 * counts.high[place]:.0f}",
                    f"{counts.equilibrium[place]:.0%}",
                ]
            )
    return rows


def notes(learning: Learning) -> tuple[str, ...]:
    return (
        *filter(None, [learning.pool.doubts]),
        "A likely share holds the true one 19 times in 20. The equilibrium's is for the same seats "
        "and stacks, and is good to a few points.",
        "Limps, raises and calls are shown only at a showdown, so their ranges are less sure than "
        "those of all-ins.",
    )
