"""What `range` prints."""

import numpy as np

from pushfold.api.ranges import HandRange
from pushfold.cards import HANDS
from pushfold.cli import screen
from pushfold.ranges.formats import readable_text
from pushfold.ranges.range import describe_width
from pushfold.report.drawing.cells import action_grid


def show(result: HandRange) -> None:
    if result.formatted is not None:  # alone, so that it can be piped to a file or the clipboard
        print(result.formatted)
        return
    screen.membership(
        action_grid(np.array([result.hands.get(hand, 0.0) for hand in HANDS]), ("in", "out"))
    )
    screen.say()
    screen.say(describe_width(result.combos, result.ranking))
    print(readable_text(result.text))
