"""The app, in Chromium: how long a player waits for each new decision."""

import json
import shutil
import statistics
import subprocess
import sys
import time
from typing import Any
from urllib.parse import urlencode

from benchmarks.measuring import WORK, report

SPOTS: dict[str, dict[str, Any]] = {
    "three seats": {"stacks": [14.2, 22.5, 18.1]},
    "six seats": {"stacks": [24.3, 17.1, 31.6, 12.4, 19.8, 22.2], "bb_ante": 1},
    "six seats, with prizes": {
        "stacks": [44, 9, 21, 14, 28, 6],
        "ante": 0.1,
        "payouts": "50,30,20",
    },
    "nine seats": {"stacks": [21, 35, 14, 27, 18, 40, 11, 24, 16], "bb_ante": 1},
}
WALK = ("fold", "raise", "call", "all-in", "fold", "fold")
SHOWN = "() => document.body.matches('[aria-busy=false]:not(.stale)')"


def app() -> None:
    """From a tap on a play to its chart. Each table is new, but the solver is warm."""
    from playwright.sync_api import sync_playwright

    command = [sys.executable, "-m", "pushfold", "app", str(WORK), "--port", "0", "--no-open"]
    WORK.mkdir(parents=True, exist_ok=True)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        address = server.stdout.readline().strip()
        try:
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(
                    executable_path=shutil.which("chromium")
                ).new_page()
                page.set_default_timeout(600_000)  # the first run counts the tables
                page.goto(address)
                page.wait_for_function(SHOWN)
                for name, spot in SPOTS.items():
                    waits = _walk(page, f"{address}#{urlencode({'spot': json.dumps(spot)})}")
                    target = 1.5 if name.startswith("six") else None
                    report(
                        f"a new decision at {name}: the median", statistics.median(waits), target
                    )
                    report(f"  the slowest of {len(waits)}", max(waits), target)
        finally:
            server.terminate()


def _walk(page: Any, address: str) -> list[float]:
    page.goto("about:blank")
    page.goto(address)
    page.wait_for_function(SHOWN)
    waits = []
    for slot in WALK:
        button, before = page.locator(f"#walk-plays [value={slot}]"), page.url
        if button.is_visible():
            started = time.perf_counter()
            button.click()
            page.wait_for_function(SHOWN)
            waits += [time.perf_counter() - started] * (page.url != before)
    return waits


GROUPS = (app,)
