"""The `preflop` command for a spot in which all-in or fold leaves out a better play."""

import re
import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path

from pushfold.api.nash.question import Question
from pushfold.nash.limits import DEEP_STACK, moves_in
from pushfold.spot.betting import ALL_IN
from pushfold.spot.decisions import Decision
from pushfold.spot.spot import Spot


def preflop_command(question: Question, typed: Mapping[str, object], opener: object) -> str | None:
    """`typed` has the options that the two commands share, and `opener` is `open` or `limp`."""
    game, focus = question.game, question.focus
    asked = None if focus.decision is None else game.decisions[focus.decision]
    if not any(_has_more(game.spot, each) for each in ([asked] if asked else game.decisions)):
        return None
    words = ["pushfold", "preflop", *["--no-small-blind"] * (not game.table.has_small_blind)]
    options = [(name.replace("_", "-"), _text(value)) for name, value in typed.items()]
    if len(set(game.table.stacks)) == 1:
        options[:1] = [("players", str(game.table.seats)), ("stack", f"{game.table.stacks[0]:g}bb")]
    options += [("after", turn) for turn in _turns(question, asked, opener)]
    for decision, hands in question.habits.locks.items():
        # A lock on another line would cost time, and could not change the answer much.
        if not game.spot.opening and (
            not asked or set(asked.faces) <= {*decision.faces, decision.seat}
        ):
            options.append(("lock", f"{decision.name}={hands.text}"))
    options += [("seat", asked.position if asked else ""), ("hand", focus.hand or "")]
    return " ".join(words + [f"--{name} {_quoted(value)}" for name, value in options if value])


def _has_more(spot: Spot, decision: Decision) -> bool:
    """A call of an open or of a short all-in, or from `DEEP_STACK` on, a raise or a limp."""
    if decision.faces:
        return moves_in(spot, decision.seat, decision.faces)
    stacks = spot.table.stacks
    effective = min(stacks[decision.seat], max(stacks[decision.seat + 1 :], default=0))
    return spot.opening is not None or effective >= DEEP_STACK


def _turns(question: Question, asked: Decision | None, opener: object) -> list[str]:
    positions, opening, turns = question.game.table.positions, question.game.spot.opening, []
    if opening and question.opened_with:
        share = re.fullmatch(r"[^=]*=\s*([\d.]+%)", opener) if isinstance(opener, str) else None
        did = "limp" if opening.is_limp else f"raise {opening.bet:g}bb"
        turns.append(
            f"{positions[opening.seat]} {did}={share[1] if share else question.opened_with.text}"
        )
    for seat, action in asked.line if asked else ():
        if action == ALL_IN and asked and seat in asked.faces:
            turns.append(f"{positions[seat]} all-in")
    return turns


def _text(value: object) -> str:
    if isinstance(value, Path):
        return f"@{value}"
    if isinstance(value, Iterable) and not isinstance(value, str):
        return (
            ";".join(map(str, value))
            if any("," in str(item) for item in value)
            else ",".join(map(str, value))
        )
    return "" if value is None else " ".join(str(value).splitlines())


def _quoted(text: str) -> str:
    """Double quotes work in every shell, but only single ones keep a `$` or a backtick harmless."""
    if re.fullmatch(r"[\w.+-]+", text):
        return text
    return f'"{text}"' if re.fullmatch(r"[\w .,;:=+%@/-]+", text) else shlex.quote(text)
