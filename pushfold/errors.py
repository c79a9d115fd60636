"""The errors and the one warning that pushfold raises on purpose, and their wording."""

import difflib
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_LONGEST_QUOTE = 60


class InputError(ValueError):
    """The input is wrong. The message quotes the offending part and says how to fix it."""


class WorkError(RuntimeError):
    """A process or a cluster was lost, or another run is in the way. The input was not at fault."""


class PushfoldWarning(UserWarning):
    """The answer stands, but the input may not mean what was intended."""


def hide_false_warnings() -> None:
    """On Apple's M4, NumPy 2 reports floating-point faults in matrix products that have none.

    See numpy/numpy#28687. Products in the caller's own code still warn.
    """
    # einsum and tensordot make their products inside NumPy, where ours and theirs look alike.
    modules = r"pushfold\.|numpy\._core\." if sys.platform == "darwin" else r"pushfold\."
    faults = "(divide by zero|overflow|invalid value) encountered in (matmul|dot|vecdot)"
    warnings.filterwarnings("ignore", faults, RuntimeWarning, modules)


hide_false_warnings()


def warn(message: str) -> None:
    warnings.warn(message, PushfoldWarning, stacklevel=2)


def quote(value: object) -> str:
    """A user's text in quotes: cut if long, and with nothing that a terminal would obey."""
    try:
        text = str(value)
    except ValueError:  # an integer of thousands of digits
        text = "..."
    if len(text) > _LONGEST_QUOTE:
        text = f"{text[: _LONGEST_QUOTE // 2]}...{text[-_LONGEST_QUOTE // 2 :]}"
    return "'" + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text) + "'"


def unknown(kind: str, name: object, choices: Iterable[str]) -> InputError:
    """The error for a name that is not on a list, with the nearest one that is."""
    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = difflib.get_close_matches(str(name)[:_LONGEST_QUOTE].casefold(), by_folded, n=1)
    hint = f" Did you mean '{by_folded[nearest[0]]}'?" if nearest else ""
    listed = ", ".join(by_folded.values())
    return InputError(f"Unknown {kind} {quote(name)}.{hint} Choose from: {listed}.")


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place`, such as a file or a key, before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
