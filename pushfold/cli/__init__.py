"""The command line: options in, text out. This is the only code that prints or exits."""

import gc
import io
import os
import sys
import warnings
from contextlib import suppress

from pushfold.errors import InputError, PushfoldWarning

BAD_INPUT, FAILED, INTERRUPTED = 2, 1, 130


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows code page lacks most of Unicode
            stream.reconfigure(errors="backslashreplace")
    try:
        _run()
    except InputError as error:
        _exit(BAD_INPUT, f"Error: {error}")
    except KeyboardInterrupt:
        _exit(INTERRUPTED, "Interrupted. The files written so far are whole.")
    except MemoryError:
        _exit(FAILED, "Error: out of memory.")
    except OSError as error:
        if not error.filename:  # it is standard output, and Python would flush it again at exit
            with suppress(OSError, ValueError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        place = error.filename or "the output"
        _exit(FAILED, f"Error: cannot write {place}: {error.strerror or error}.")
    finally:
        gc.freeze()  # a last sweep of Numba's objects would add a fifth of a second to the exit


def _run() -> None:
    from pushfold.cli.commands import app
    from pushfold.cli.status import show_progress, show_warning

    with warnings.catch_warnings(), show_progress():
        warnings.simplefilter("default", PushfoldWarning)
        warnings.showwarning = show_warning
        # Windows shells leave wildcards to the program, and a range is no file pattern.
        app(prog_name="pushfold", windows_expand_args=False)


def _exit(status: int, message: str) -> None:
    with suppress(OSError):
        print(message, file=sys.stderr)
    sys.exit(status)
