"""A review's decisions as a game of the viewer's, to look over and to drill."""

from typing import Any

from pushfold.study.histories.reviewing import Findings
from pushfold.study.histories.verdicts import Verdict
from pushfold.viewer.round_tables import table_number
from pushfold.viewer.rounds import entry
from pushfold.viewer.shared import Shared

GAME = "Your hands"
MOST_SPOTS = 150


def review_entries(findings: Findings, shared: Shared) -> list[dict[str, Any]]:
    """The mistakes first, and then the decisions that were closest."""
    solved = (verdict for verdict in findings.verdicts if verdict.answer)
    right = sorted((each for each in solved if not each.is_mistake), key=_clearness)
    entries = []
    for verdict in (*findings.mistakes, *right)[:MOST_SPOTS]:
        record, hand = verdict.round, verdict.case.situation.hand
        in_blinds = verdict.unit / record.blind_worth[verdict.betting.seat]
        limits = (*verdict.assumptions, *findings.notes)
        table = table_number(shared, record, limits, margin=verdict.margin * in_blinds)
        # The drill's record knows a spot by its name, so that must not depend on the other hands.
        name = f"{verdict.hand_name}, {verdict.title}, hand {hand.id}"
        own = {
            "number": verdict.number,
            "hand": verdict.case.hand_number,
            "played": record.order(verdict.number).index(_place(verdict)),
            "isMistake": bool(verdict.is_mistake),
        }
        entries.append(
            entry(shared, (GAME, "as played", name), record.spot, [table]) | {"own": own}
        )
    return entries


def _place(verdict: Verdict) -> int:
    return verdict.round.decisions[verdict.number].actions.index(verdict.played)


def _clearness(verdict: Verdict) -> float:
    second, best = sorted(verdict.gains.values())[-2:]
    return best - second
