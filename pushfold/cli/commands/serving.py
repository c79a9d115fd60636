"""The command `app`."""

import webbrowser
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

_USUAL_FOLDER = Path("charts")


def app(
    folder: Annotated[
        Path | None, Argument(metavar="[FOLDER]", help="Built sets to show. [default: charts]")
    ] = None,
    port: Annotated[
        int | None, Option(metavar="N", min=0, max=65535, help="0 takes any. [default: 8169]")
    ] = None,
    no_open: Annotated[bool, Option("--no-open", help="Do not open a browser.")] = False,
    share: Annotated[bool, Option("--share", help="Also serve the home network.")] = False,
) -> None:
    """Solve any spot in the browser, and on a phone beside it.

    \b
    Examples:
      pushfold app
      pushfold app my-charts --share
    """
    from pushfold.app.serving import serve

    def announce(addresses: list[str]) -> None:
        own, *shared = addresses
        print(own)
        if shared:
            _show_sharing(shared)
        else:
            print("Only this computer can reach it. For a phone, add --share.")
        print("Press Ctrl-C to stop.", flush=True)
        if not no_open:
            webbrowser.open(own)

    usual = _USUAL_FOLDER if _USUAL_FOLDER.is_dir() else None
    serve(folder.expanduser() if folder else usual, port, share, announce)


def _show_sharing(addresses: list[str]) -> None:
    import segno

    print(f"\nOn a phone on the same network, scan this, or open {' or '.join(addresses)}")
    segno.make(addresses[0], error="l").terminal(border=2)
    print(
        "Anyone on this network who has that address can use the app, and see its recent spots. "
        "It is not encrypted, so share only on a network that you trust."
    )
