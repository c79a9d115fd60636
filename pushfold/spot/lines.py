"""A betting line in words: names for programs, and titles for people."""

from collections.abc import Sequence

from pushfold.spot.betting import ALL_IN, CALL, FOLD, Action, ActionKind, Betting
from pushfold.spot.positions import as_key

DOING = {"all-in": "moving all-in", "raise": "raising", "3-bet": "3-betting"}
DOES = {"all-in": "moves all-in"}


def action_word(betting: Betting, action: Action) -> str:
    """One word, as players say it."""
    if action == CALL and not betting.raises:
        return "limp"
    return "3-bet" if action.kind is ActionKind.RAISE and betting.raises == 1 else action.kind.value


def sized(verb: str, action: Action) -> str:
    return verb + (f" to {action.amount:.4g}" if action.amount else "")


def action_words(betting: Betting, action: Action) -> str:
    """With the size of a raise."""
    return sized(action_word(betting, action), action)


def steps(states: Sequence[Betting]) -> list[tuple[Betting, Action]]:
    """From `Betting.along`: the actions but for folds, each with the state that it was taken in."""
    turns = zip(states, states[-1].line, strict=False)
    return [(state, turn.action) for state, turn in turns if turn.action != FOLD]


def line_name(states: Sequence[Betting]) -> str:
    """Such as `BB:CO-raise2,BTN-call`. A seat alone is all-in, as in `nash`'s names."""
    positions, parts = states[0].table.positions, []
    for state, action in steps(states):
        size = f"{action.amount:g}" if action.amount else ""
        kind = "limp" if action == CALL and not state.raises else action.kind.value
        all_in = action == ALL_IN or (action == CALL and state.faces_all_in and not state.may_raise)
        parts.append(positions[state.seat] + ("" if all_in else f"-{kind}{size}"))
    return as_key(positions[states[-1].seat] + f":{','.join(parts)}" * bool(parts))


def line_title(states: Sequence[Betting]) -> str:
    """Such as `BB against CO's raise to 2 and BTN's call`."""
    positions, seat = states[0].table.positions, states[-1].seat
    faced: list[str] = []
    earlier: list[str] = []
    for state, action in steps(states):
        whose = "its own" if state.seat == seat else f"{positions[state.seat]}'s"
        faced.append(f"{whose} {action_words(state, action)}")
        if state.seat == seat:
            earlier, faced = earlier + faced, []
    if not faced:
        return f"{positions[seat]} first in"
    return f"{positions[seat]} against {joined(faced)}" + f", after {joined(earlier)}" * bool(
        earlier
    )


def joined(items: list[str]) -> str:
    """
    >>> joined(["CO", "BTN", "SB"])
    'CO, BTN and SB'
    """
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
