"""The command line: options in, text out. This is the only code that prints or exits."""

import atexit
import gc
import io
import os
import signal
import sys
import warnings
from contextlib import suppress

from pushfold.errors import InputError, PushfoldWarning, WorkError

BAD_INPUT, FAILED, INTERRUPTED = 2, 1, 130


def main() -> None:
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()  # if closed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows code page lacks most of Unicode
            stream.reconfigure(errors="backslashreplace")
    gc.set_threshold(100_000)  # imports and trees make many objects, and next to no garbage
    atexit.register(gc.freeze)  # so that leaving does not search them all
    try:
        _run()
    except InputError as error:
        _exit(BAD_INPUT, f"Error: {error}")
    except WorkError as error:
        _exit(FAILED, f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except MemoryError:
        _exit(FAILED, "Error: out of memory.")
    except OSError as error:
        if not error.filename:  # it is standard output, and Python would flush it again at exit
            with suppress(OSError, ValueError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        place = error.filename or "the output"
        # Windows will not replace a file that another program has open.
        advice = " If it is open, close it and run this again." * isinstance(error, PermissionError)
        _exit(FAILED, f"Error: cannot write {place}: {error.strerror or error}.{advice}")


def _run() -> None:
    from pushfold.cli.commands import app
    from pushfold.cli.status import show_progress, show_warning

    with warnings.catch_warnings(), show_progress():
        warnings.simplefilter("default", PushfoldWarning)
        warnings.showwarning = show_warning
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # to clean up
        sys.unraisablehook = _stop_on_lost_interrupt
        # A range is no file pattern, so only paths are expanded: see `files.matching`.
        app(prog_name="pushfold", windows_expand_args=False)


def _stop_on_lost_interrupt(lost: "sys.UnraisableHookArgs") -> None:
    """Ctrl-C can land in a callback from Numba's compiler, which cannot pass it on."""
    if lost.exc_type in (KeyboardInterrupt, SystemExit):
        sys.stderr.write("\x1b[?25h\n" if sys.stderr.isatty() else "")  # a bar hides the cursor
        os._exit(INTERRUPTED)
    sys.__unraisablehook__(lost)


def _exit(status: int, message: str) -> None:
    from pushfold.cli.status import complain

    with suppress(OSError):
        complain(message)
    sys.exit(status)
