"""What `review` prints."""

import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pushfold.api.review import Review, UnreadResult
from pushfold.cli import screen
from pushfold.cli.show.solution import lettered_grid
from pushfold.report.review import wording
from pushfold.spot.positions import spelled
from pushfold.study.histories.leaks import Leak
from pushfold.study.histories.sources import EXAMPLE
from pushfold.study.histories.verdicts import Verdict

_MOST_CLOSE = 3  # decisions, where there is no mistake
_MOST_SHOWN = 10  # mistakes, and lines about what was not read


def example(as_json: bool) -> None:
    text = EXAMPLE.read_text("utf-8")
    print(json.dumps({"example": text}) if as_json else text.rstrip(), flush=True)


def as_json(result: Review, files: list[Path]) -> None:
    """A hand at a time: 100,000 of them as one text would double the memory."""
    rest = replace(result, hands=()).to_dict() | ({"files": list(map(str, files))} if files else {})
    del rest["hands"]
    encode = json.JSONEncoder(allow_nan=False, check_circular=False).encode
    sys.stdout.write('{"hands": [')
    for number, hand in enumerate(result.hands):
        sys.stdout.write(", " * (number > 0) + encode(hand.to_dict()))
    print("], " + encode(rest).removeprefix("{"), flush=True)


def listing(result: Review) -> None:
    for hand in result.hands:
        held = ""
        if hand.hero is not None:
            seat = hand.seats[hand.hero]
            held = f" {hand.cards or 'no cards'}, {spelled(seat.position)}, {seat.stack:.1f} bb:"
        screen.say(f"{hand.site} #{hand.id}:{held} {hand.skipped or 'to judge'}")
    for each in result.unread:
        screen.say(f"{wording.place(each.file, each.line)}: {each.reason}")
    screen.say()
    screen.say(_account(result, solved=False))
    _skipped(result)


def report(result: Review) -> None:
    unit, findings = result.unit, result._findings
    screen.say(_account(result, solved=True))
    if result.judged:
        screen.say(wording.summary(result.mistakes, result.loss, result.decisions, unit))
        for leak in findings.leaks:
            _leak(leak, unit)
        if result.mistakes:
            screen.say()
            screen.say("The costliest mistakes:")
        for rank, verdict in enumerate(findings.mistakes[:_MOST_SHOWN], 1):
            _hand(rank, verdict, wording.outcome(verdict, unit))
        if closest := findings.instructive[: _MOST_CLOSE * (not result.mistakes)]:
            screen.say()
            screen.say(f"{wording.CLOSEST}:")
        for rank, verdict in enumerate(closest, 1):
            _hand(rank, verdict, wording.outcome(verdict, unit))
        if (more := result.mistakes - _MOST_SHOWN) > 0:
            screen.say()
            screen.say(f"For {wording.counted(more, 'smaller mistake')}, add --out DIR.")
        groups = {"Seat": result.by_seat, "Depth": result.by_depth, "Kind": result.by_kind}
        for heading, group in groups.items():
            screen.say()
            screen.table(wording.totals_rows(f"{heading:8}", group, unit), "<>>>>>")
    losses = result.tight_loss, result.loose_loss
    if leaning := wording.leaning(result.tendency, result.mistakes, *losses, unit):
        screen.say()
        screen.say(leaning)
    _excused(result)
    _doubts(result)
    _skipped(result)
    unread(result.unread)
    if result.notes:
        screen.say()
        screen.notes(result.notes)


def _account(result: Review, solved: bool) -> str:
    counts = len(result.hands), sum(result.skipped.values()), len(result.unread)
    return wording.account(*counts, result.repeated, solved)


def _leak(leak: Leak, unit: str) -> None:
    typical = leak.typical
    screen.say()
    screen.say(wording.habit(leak, unit))
    screen.say(f"Yours, marked * below: {wording.hands_of(leak)}", "  ")
    screen.say(f"The best play for {typical.title}, {typical.effective_stack:.0f} bb:", "  ")
    grid = lettered_grid(typical.node, every_hand=True)
    marked = {verdict.case.hand_number for verdict in leak.mistakes}
    screen.letters(grid, marked)


def _excused(result: Review) -> None:
    if excused := result._findings.excused:
        screen.say()
        screen.say(f"{wording.EXCUSED}:")
    for rank, verdict in enumerate(excused[:_MOST_SHOWN], 1):
        _hand(rank, verdict, wording.excuse(verdict, result.unit))


def _doubts(result: Review) -> None:
    if not (doubts := result._findings.doubts):
        return
    screen.say()
    screen.say(f"{wording.DOUBTS}, and are not counted as mistakes:")
    for rank, (verdict, break_even) in enumerate(doubts[:_MOST_SHOWN], 1):
        _hand(rank, verdict, wording.doubt(verdict, break_even, result.unit))
    if (more := len(doubts) - _MOST_SHOWN) > 0:
        screen.say()
        screen.say(f"For {more:,} more, add --out DIR.")


def _hand(rank: int, verdict: Verdict, said: str) -> None:
    case, hand = verdict.case, verdict.case.situation.hand
    screen.say()
    screen.say(wording.heading(rank, verdict))
    screen.say(" ".join((said, *verdict.assumptions)), "  ")
    screen.say(f"{hand.site} #{hand.id} in {wording.place(Path(case.file).name, case.line)}", "  ")
    screen.command(verdict.command)


def _skipped(result: Review) -> None:
    if result.skipped:
        screen.say()
        screen.say("Skipped:")
        screen.table([[f"{count:,}", reason] for reason, count in result.skipped.items()], "><")


def unread(hands: Sequence[UnreadResult]) -> None:
    if hands:
        screen.say()
        screen.say("Could not be read:")
        places = ((each.file, each.line, each.reason) for each in hands)
        for line in wording.unread_lines(places, _MOST_SHOWN):
            screen.say(line, "  ")
