"""What `breakeven` prints."""

import numpy as np

from pushfold.api.breakeven import BreakEven, Working
from pushfold.cli import screen
from pushfold.pricing.first_in import FirstIn, stored_range
from pushfold.report import first_in_wording as words
from pushfold.report import wording
from pushfold.report.drawing.cells import gain_grid, stack_grid
from pushfold.spot.positions import positions_at, seat_named


def show(result: BreakEven) -> None:
    push = FirstIn(
        stored_range(result.call_range, result.ranking),
        result.blinds,
        result.players,
        seat_named(positions_at(result.players), result.seat),
        stored_range(result.overcall_range, result.overcall_ranking),
    )
    screen.say(f"{words.pusher_line(push)} {words.game_line(push)}")
    screen.say(words.caller_line(push))
    if push.overcaller:
        screen.say(words.overcaller_line(push))
    screen.say()
    rows = result.hands.values()
    if result.working:
        _one_hand(result, result.working, push)
    elif pushed := stored_range(result.push_range):
        title = f"Push less fold at {result.stack:g} bb, in big blinds"
        screen.numbers(gain_grid(np.array([row.gain_bb for row in rows]), title))
        screen.say()
        screen.say(f"Push {wording.range_line(pushed)}")
    else:
        stacks = [np.inf if row.break_even_bb is None else row.break_even_bb for row in rows]
        screen.numbers(stack_grid(np.array(stacks)))
        screen.say()
        screen.say("Pushing beats folding up to the stack under each hand.")
    screen.notes(result.notes)


def _one_hand(result: BreakEven, working: Working, push: FirstIn) -> None:
    ((name, row),) = result.hands.items()
    screen.say(f"With {name}:")
    screen.table(_chances(working, push), "<>")
    screen.say(f"At {round(working.stack, 2):g} bb:")
    parts = {"The big blind folds" if push.behind == 1 else "They all fold": working.steal_bb}
    if working.win_bb is None or working.lose_bb is None:
        parts["You are called"] = working.called_bb
    else:
        parts |= {"It calls and you win": working.win_bb, "It calls and you lose": working.lose_bb}
    parts |= {"EV of the push": working.push_bb, "EV of the fold": working.fold_bb}
    screen.table([(label, f"{round(ev, 3) + 0.0:+.3f} bb") for label, ev in parts.items()], "<>")
    if working.gain_fixed_bb is not None and working.gain_per_bb is not None:
        screen.say("At any stack S, push less fold is:")
        screen.say(words.gain_formula(working.gain_fixed_bb, working.gain_per_bb), "  ")
    screen.say()
    if row.gain_bb is not None:
        action = "push" if row.gain_bb > 0 else "fold"
        screen.say(
            f"At {working.stack:g} bb, {action} {name}: push less fold is {row.gain_bb:+.3f} bb."
        )
    screen.say(f"Pushing {name} beats folding {words.depth_words(push, row.break_even_bb)}.")


def _chances(working: Working, push: FirstIn) -> list[tuple[str, str]]:
    called = working.call_probability
    rows = [("Calling combos, of 1,225", f"{working.call_combos:.6g}")]
    if push.behind == 1:
        rows.append(("F, the chance of a fold", f"{1 - called:.2%}"))
        rows.append(("C, the chance of a call", f"{called:.2%}"))
    else:
        more = working.overcall_probability or 0.0
        rows.append(("F, they all fold", f"{1 - called:.2%}"))
        rows.append(("One calls", f"{called - more:.2%}"))
        rows.append(("Two or more call", f"{more:.2%}"))
    if working.equity is not None:
        rows.append(("W, your equity when called", f"{working.equity:.2%}"))
    return rows
