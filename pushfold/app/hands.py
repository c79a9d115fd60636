"""Hand histories that are pasted or dropped on the page: as a spot, a review or a pool's report."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

import pushfold
from pushfold.api.pool import LearntPool
from pushfold.api.review import Review
from pushfold.equity.cache import cache_folder
from pushfold.errors import InputError
from pushfold.report.pool import wording as pool_wording
from pushfold.report.review import wording
from pushfold.spot.reading import DEEPEST_STACK
from pushfold.study.histories.hand import chips_text
from pushfold.study.histories.reviewing import last_turn
from pushfold.study.histories.verdicts import Verdict

MOST_LISTED = 500  # decisions. The CSV has them all.
_MOST_UNREAD = 5


@contextmanager
def named_from(folder: Path) -> Iterator[list[Path]]:
    """Its files by their names alone, so that no report shows where they were put."""
    os.environ["PUSHFOLD_CACHE_DIR"] = str(cache_folder().absolute())
    with chdir(folder):
        yield sorted(Path().iterdir())


def pasted_spot(text: str) -> dict[str, Any]:
    """The hero's last turn in the hand, or failing that, only its table."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "the pasted text").write_text(text, "utf-8", "replace")
        with named_from(Path(folder)) as paths:
            read = pushfold.review_hands(paths, max_stack=f"{DEEPEST_STACK}bb", list=True)
    entry, *others = read._findings.entries
    if others:
        raise InputError(
            f"That is {len(others) + 1} hands. Paste one, or drop the file for a review."
        )
    if verdict := last_turn(entry, read._findings.rules):
        return _opened(verdict)
    hand = entry.hand
    stakes = hand.stakes if hand.has_small_blind else hand.stakes._replace(small_blind=0)
    posts = {key: chips_text(chips) for key, chips in stakes._asdict().items() if chips}
    dead = {} if hand.has_small_blind else {"no_small_blind": True}
    return {"spot": {"stacks": list(map(chips_text, hand.stacks)), **posts, **dead}, "hand": ""}


def _opened(verdict: Verdict) -> dict[str, Any]:
    return {"spot": verdict.question.keywords, "hand": verdict.hand_name}


def review_report(review: Review) -> dict[str, Any]:
    findings, unit = review._findings, review.unit
    counts = len(review.hands), sum(review.skipped.values()), len(review.unread), review.repeated
    lines = [
        wording.account(*counts, True),
        wording.summary(review.mistakes, review.loss, review.decisions, unit) * bool(review.judged),
        *(wording.habit(leak, unit) for leak in findings.leaks),
        wording.leaning(
            review.tendency, review.mistakes, review.tight_loss, review.loose_loss, unit
        ),
    ]
    notes = [f"Skipped {count:,}: {reason}." for reason, count in review.skipped.items()]
    notes += [*wording.unread_lines(findings.unread, _MOST_UNREAD), *review.notes]
    folds = [verdict for verdict in findings.verdicts if not verdict.answer]
    listed = [
        _opened(verdict)
        | {"title": wording.heading(rank, verdict), "isMistake": bool(verdict.is_mistake)}
        | {"said": wording.outcome(verdict, unit)}
        for rank, verdict in enumerate(
            [*findings.mistakes, *findings.closest, *folds][:MOST_LISTED], 1
        )
    ]
    return {"lines": list(filter(None, lines)), "notes": notes, "hands": listed}


def pool_report(learnt: LearntPool) -> dict[str, Any]:
    habits = [f"{each.finding} {each.advice}" for each in learnt.differences]
    lines = [pool_wording.account(learnt._learning), *(habits or [pool_wording.NO_DIFFERENCE])]
    return {
        "lines": [*lines, pool_wording.wins(learnt._learning)],
        "notes": learnt.notes,
        "hands": [],
    }
