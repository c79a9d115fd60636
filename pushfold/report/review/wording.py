"""What the terminal and the PDF both say about a review."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pushfold.spot.lines import joined, sized
from pushfold.spot.positions import spelled
from pushfold.study.histories.leaks import Leak, Total
from pushfold.study.histories.verdicts import Verdict

_DID = {"all-in": "went all-in", "raise": "raised", "3-bet": "3-bet"}
_KINDS = {"re-shove": "raise or limp", "call": "one all-in", "overcall": "all-ins"}  # that it faces
_MOST_HANDS = 24
EXCUSED = "Mistakes at the equilibrium that are right against this pool"
CLOSEST = "Your closest decisions, which were no mistakes"
DOUBTS = "Plays that turn on a bounty"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def figure(loss: float, unit: str) -> str:
    """Prizes come in any size, so a small loss keeps two digits."""
    return f"{loss:z,.2f}" if unit == "bb" or not 0 < loss < 0.1 else f"{loss:.2g}"


def cost(loss: float, unit: str) -> str:
    return f"{figure(loss, unit)} {'bb' if unit == 'bb' else 'in prize money'}"


def account(found: int, skipped: int, unread: int, repeated: int, solved: bool) -> str:
    """
    >>> account(12, 9, 0, 1, True)
    'Read 12 hands: 3 judged, 9 skipped. Left out 1 repeat.'
    """
    judged = f"{found - skipped:,} {'judged' if solved else 'to judge'}"
    line = f"Read {counted(found, 'hand')}: {judged}, {skipped:,} skipped."
    line += f" Could not read {unread:,} more." * (unread > 0)
    return line + f" Left out {counted(repeated, 'repeat')}." * (repeated > 0)


def summary(mistakes: int, loss: float, judged: int, unit: str) -> str:
    found = counted(mistakes, "mistake") if mistakes else "No mistakes"
    return f"{found} in {counted(judged, 'decision')}, and {cost(loss, unit)} lost in all."


def leaning(tendency: str | None, mistakes: int, tight: float, loose: float, unit: str) -> str:
    if mistakes == 1:
        return "One mistake is too few to show a habit."
    if tendency is None:
        return ""
    verdict = "too tight and too loose by turns" if tendency == "both" else tendency
    return (
        f"You were {verdict}: staying out cost {cost(tight, unit)}, "
        f"and going in {figure(loose, unit)}."
    )


def outcome(verdict: Verdict, unit: str) -> str:
    if not verdict.answer:
        return "You folded, which was plainly right."
    return _choice(verdict, unit) if verdict.is_mistake else _close_call(verdict, unit)


def _choice(verdict: Verdict, unit: str) -> str:
    better = f"{verdict.play(verdict.best).doing} was better by {cost(verdict.loss, unit)}"
    only = " Against the equilibrium it is no mistake." * verdict.turns_on_the_pool
    return f"You {_did(verdict)}, and {better}.{only} Counted in {verdict.case.stakes.counted_in}."


def _close_call(verdict: Verdict, unit: str) -> str:
    other, lead = verdict.play(verdict.runner_up).doing, verdict.lead
    said = f"which earns about the same as {other}"
    if lead > verdict.margin:
        said = f"which beats {other} by {cost(lead, unit)}"
    return f"You {_did(verdict)}, {said}. Counted in {verdict.case.stakes.counted_in}."


def excuse(verdict: Verdict, unit: str) -> str:
    assert verdict.at_equilibrium
    lost = cost(verdict.at_equilibrium.loss, unit)
    return f"You {_did(verdict)}. That loses {lost} to the equilibrium, but not to this pool."


def doubt(verdict: Verdict, break_even: float, unit: str) -> str:
    return (
        f"You {_did(verdict)}. With no bounty that loses {cost(verdict.loss, unit)}, and it breaks "
        f"even if a knockout is worth {cost(break_even, unit)}."
    )


def _did(verdict: Verdict) -> str:
    word = verdict.play(verdict.played).word
    return sized(_DID.get(word, f"{word}ed"), verdict.played)


def plays(verdict: Verdict, unit: str) -> str:
    (first, _), *others = verdict.gains.items()
    listed = [
        f"{verdict.play(play).doing} {'wins' if gain > 0 else 'loses'} {cost(abs(gain), unit)}"
        for play, gain in others
    ]
    return f"Beside {verdict.play(first).doing} {verdict.hand_name}, {joined(listed)}."


def heading(rank: int, verdict: Verdict) -> str:
    return f"{rank}. {verdict.hand_name}, {verdict.title}, {verdict.effective_stack:.1f} bb"


def habit(leak: Leak, unit: str) -> str:
    return f"{leak.habit}: {counted(len(leak.mistakes), 'hand')}, {cost(leak.loss, unit)}."


def hands_of(leak: Leak) -> str:
    listed = (f"{v.hand_name} at {v.effective_stack:.0f} bb" for v in leak.mistakes[:_MOST_HANDS])
    more = len(leak.mistakes) - _MOST_HANDS
    return ", ".join(listed) + f", and {more:,} more" * (more > 0) + "."


def totals_rows(name: str, totals: Sequence[Total], unit: str) -> list[list[str]]:
    rows = [
        [
            _KINDS.get(t.name) or spelled(t.name),
            *map(str, (t.judged, t.too_tight, t.too_loose, t.wrong_play)),
            figure(t.loss, unit),
        ]
        for t in totals
    ]
    return [[name, "Judged", "Tight", "Loose", "Other", "Loss"], *rows]


def unread_lines(unread: Iterable[tuple[str, int, str]], most: int) -> list[str]:
    """One for each reason, so that a folder of Omaha hands does not hide the rest."""
    first: dict[str, tuple[str, int]] = {}
    counts: Counter[str] = Counter()
    for file, line, reason in unread:
        first.setdefault(reason, (file, line))
        counts[reason] += 1
    lines = []
    for reason in list(first)[:most]:
        others = counts.pop(reason) - 1
        lines.append(f"{place(*first[reason])}{f' and {others:,} more' * (others > 0)}: {reason}")
    return lines + [f"And {counts.total():,} more, which --list and the CSV name."] * bool(counts)


def place(file: str, line: int) -> str:
    """With nothing that a terminal would obey."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in file) + f", line {line}"
