"""What `review` prints."""

import json
import sys
from dataclasses import replace
from pathlib import Path

from pushfold.api.review import Review, ReviewedHand
from pushfold.cli import screen
from pushfold.report.review import wording
from pushfold.spot.positions import spelled
from pushfold.study.histories.sources import EXAMPLE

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
    for unread in result.unread:
        screen.say(f"{wording.place(unread.file, unread.line)}: {unread.reason}")
    screen.say()
    screen.say(_account(result, solved=False))
    _skipped(result)


def report(result: Review) -> None:
    unit = result.unit
    screen.say(_account(result, solved=True))
    if result.judged:
        screen.say(wording.summary(result.mistakes, result.loss, result.judged, unit))
        for rank, hand in enumerate(result.costliest[:_MOST_SHOWN], 1):
            _mistake(rank, hand, unit)
        if (more := result.mistakes - _MOST_SHOWN) > 0:
            screen.say()
            screen.say(f"For {wording.counted(more, 'smaller mistake')}, add --out DIR.")
        groups = {"Seat": result.by_seat, "Depth": result.by_depth, "Kind": result.by_kind}
        for heading, group in groups.items():
            screen.say()
            screen.table(wording.totals_rows(f"{heading:8}", group, unit), "<>>>>")
    if result.tendency:
        screen.say()
        screen.say(wording.leaning(result.tendency, result.tight_loss, result.loose_loss, unit))
    _doubts(result)
    _skipped(result)
    _unread(result)
    if result.notes:
        screen.say()
        screen.notes(result.notes)


def _account(result: Review, solved: bool) -> str:
    counts = len(result.hands), sum(result.skipped.values()), len(result.unread)
    return wording.account(*counts, result.repeated, solved)


def _mistake(rank: int, hand: ReviewedHand, unit: str) -> None:
    assert hand.actions and hand.loss
    _hand(rank, hand, wording.choice(*hand.actions, hand.loss, unit))


def _doubts(result: Review) -> None:
    if not (hands := result.turn_on_a_bounty):
        return
    screen.say()
    screen.say(f"{wording.DOUBTS}, and are not counted as mistakes:")
    for rank, hand in enumerate(hands[:_MOST_SHOWN], 1):
        assert hand.actions and hand.gain and hand.break_even_bounty
        _hand(
            rank,
            hand,
            wording.doubt(hand.actions[0], hand.gain, hand.break_even_bounty, result.unit),
        )
    if (more := len(hands) - _MOST_SHOWN) > 0:
        screen.say()
        screen.say(f"For {more:,} more, add --out DIR.")


def _hand(rank: int, hand: ReviewedHand, verdict: str) -> None:
    screen.say()
    screen.say(f"{rank}. {hand.hand}, {hand.title}, {hand.effective_stack:.1f} bb")
    screen.say(" ".join((verdict, *(hand.assumptions or ()))), "  ")
    screen.say(f"{hand.site} #{hand.id} in {wording.place(Path(hand.file).name, hand.line)}", "  ")
    print(f"  {hand.command}")  # never wrapped, so that it can be copied


def _skipped(result: Review) -> None:
    if result.skipped:
        screen.say()
        screen.say("Skipped:")
        screen.table([[f"{count:,}", reason] for reason, count in result.skipped.items()], "><")


def _unread(result: Review) -> None:
    if result.unread:
        screen.say()
        screen.say("Could not be read:")
        unread = ((unread.file, unread.line, unread.reason) for unread in result.unread)
        for line in wording.unread_lines(unread, _MOST_SHOWN):
            screen.say(line, "  ")
