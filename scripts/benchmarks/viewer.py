"""The viewer of the sets in `charts/`: writing it, and using it in Chromium."""

import shutil
import statistics
from functools import partial
from pathlib import Path

from benchmarks.measuring import ROOT, WORK, report, seconds

SLOWER = 4  # times, to stand for a phone


def viewer() -> None:
    from pushfold.viewer.page import write_viewer

    out = WORK / "viewer"
    others = shutil.ignore_patterns("*.png", "*.csv", "*.pdf")
    shutil.copytree(ROOT / "charts", out, ignore=others, dirs_exist_ok=True)
    sets = len(list(out.glob("*/results.npz")))
    report(f"viewer of {sets} sets: writing it", seconds(partial(write_viewer, out), runs=3))
    report("  size", (out / "index.html").stat().st_size / 1e6, 10, "MB")
    _use(out / "index.html")


def _use(path: Path) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 664})

        def visit(view: str) -> None:
            page.goto("about:blank")
            page.goto(f"{path.as_uri()}#{view}")
            page.wait_for_function("() => document.body.matches('[aria-busy=false]')")

        visit("")
        games = page.locator("#game option").all_text_contents()
        for tab in ("charts", "drill"):
            once = partial(seconds, runs=1, warm_up=False)
            slowest = max(games, key=lambda game: once(partial(visit, f"tab={tab}&game={game}")))
            opening = partial(visit, f"tab={tab}&game={slowest}")
            report(f"  opens on the {tab} of its slowest game, {slowest}", seconds(opening), 1)
        for view, slider in (
            ("game=9-max", "stack"),
            ("game=Heads-up, best play", "stack"),
            ("tab=breakeven", "top"),
        ):
            visit(view)
            times = [page.evaluate(REDRAW, [slider, step]) for step in range(19)]
            report(f"  redraws {view} as its slider moves", statistics.median(times), 50, "ms")
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        opening = partial(visit, "game=9-max")
        report(f"  opens on 9-max with the processor {SLOWER} times slower", seconds(opening))


# From the slider's event to just after the frame that shows it.
REDRAW = """async ([id, value]) => {
  const start = performance.now();
  Object.assign(document.getElementById(id), { value }).dispatchEvent(new Event("input"));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""


GROUPS = (viewer,)
