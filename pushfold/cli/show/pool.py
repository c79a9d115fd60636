"""What `pool` prints."""

from pushfold.api.pool import LearntPool
from pushfold.cli import screen
from pushfold.cli.show.review import unread
from pushfold.report.pool import wording


def report(result: LearntPool, is_saved: bool) -> None:
    learning = result._learning
    screen.say(wording.account(learning))
    for rank, each in enumerate(result.differences, 1):
        screen.say()
        screen.say(f"{rank}. {each.finding}")
        screen.say(each.advice, "   ")
        screen.say(each.evidence, "   ")
    screen.say()
    screen.say_each([wording.NO_DIFFERENCE * (not result.differences), wording.wins(learning)])
    screen.say()
    screen.table(wording.situation_rows(learning), "<><>>>")
    unread(result.unread)
    screen.say()
    screen.notes(result.notes)
    if not is_saved:
        screen.say("For the pool's file, and break-even charts against it, add --out DIR.")
