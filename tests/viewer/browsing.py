"""Working the viewer as a player does, and reading what it shows."""

import os
import re
import shutil
from urllib.parse import parse_qsl, urlencode

import pytest

from pushfold import read_range

NAMES = "Home <b>game</b> & {{data}}"
PRIZES = "Bubble, ICM 50/30/20"
GAMES = "[...document.getElementById('game').options].map(({ value }) => value)"
SEEDED = "let seed = 1; Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;"


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {names[0]} on the PATH")
    return path


def address_of(page):
    """A file's, or the app's own."""
    return page if isinstance(page, str) else page.as_uri()


class Viewer:
    def __init__(self, page, path):
        self.page, self.address, self.problems = page, address_of(path), []
        page.set_default_timeout(20_000)
        page.add_init_script(SEEDED)
        page.on("pageerror", self.problems.append)
        page.on("console", lambda message: self.problems.append(message.text))
        page.on("request", self._check_request)

    def _check_request(self, request):
        if not request.url.startswith((self.address.partition("?")[0], "data:", "blob:")):
            self.problems.append(request.url)

    def open(self, address="", **keys):
        self.page.goto("about:blank")
        self.page.goto(f"{self.address}#{address or urlencode(keys)}")
        return self.settled()

    def settled(self):
        self.page.wait_for_function("() => document.body.matches('[aria-busy=false]')")
        return self

    def reload(self):
        """Once the address has caught up: the page's own timers run in order, however late."""
        self.page.evaluate("new Promise((done) => setTimeout(done, 350))")
        self.page.reload()
        return self.settled()

    def back(self):
        self.page.evaluate(
            "new Promise((done) => { addEventListener('hashchange', done); history.back(); })"
        )
        return self.settled()

    def choose(self, **menus):
        for menu, value in menus.items():
            self.page.select_option(f"#{menu}", value)
            self.settled()

    def tap(self, *selectors):
        for selector in selectors:
            self.page.tap(selector)
            self.settled()

    def type(self, field, text, enter=True):
        self.page.focus(f"#{field}")
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(text)
        if enter:
            self.page.press(f"#{field}", "Enter")
        self.settled()

    def press(self, key):
        self.page.keyboard.press(key)

    def run(self, expression):
        return self.page.evaluate(expression)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def expect(self, selector, words):
        self.page.locator(selector, has_text=words).wait_for()

    def slide(self, selector, start, end):
        """Sideways, in pixels from its middle."""
        x, y = self.centre(selector)
        self.touch((x + start, y), (x + end, y))

    def upload(self, path, picker="#load-file"):
        self.page.set_input_files(picker, path)

    def touch(self, *points):
        """One finger's path, through the browser's own handling of touches and scrolling."""
        session = self.page.context.new_cdp_session(self.page)
        for kind, path in (("touchStart", points[:1]), ("touchMove", points[1:])):
            for x, y in path:
                touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
                session.send("Input.dispatchTouchEvent", touch)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.settled()

    def box(self, selector):
        return self.page.locator(selector).bounding_box()

    def centre(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def is_in_sight(self, selector):
        box = self.box(selector)
        return box["y"] >= 0 and box["y"] + box["height"] <= self.page.viewport_size["height"] + 1

    def text(self, name):
        return self.page.inner_text(f"#{name}")

    def values(self, *fields):
        return [self.page.input_value(f"#{field}") for field in fields]

    def keys(self):
        return dict(parse_qsl(self.page.evaluate("location.hash")[1:]))

    def grid(self, name, script="cell.getAttribute('aria-label').split(': ')[1]"):
        """What each hand's cell says."""
        cells = f"cells => Object.fromEntries(cells.map((cell) => [cell.dataset.hand, {script}]))"
        return self.page.eval_on_selector_all(f"#{name}-grid button", cells)

    def calling_range(self):
        return self.page.text_content("#caller-range")


def cell(grid, hand):
    return f'#{grid}-grid [data-hand="{hand}"]'


def assert_shows(viewer, decision, hand, worth=1):
    """The chart is the API's `decision`. `worth` is a big blind in the unit of the API's gains."""
    for name, said in viewer.grid("chart").items():
        # A set's solve and the API's start from different ranges, so they may split ties apart.
        if abs(decision.gain[name]) > 0.02 * worth and said != "not opened":
            assert said.startswith(("all-in", "call")) == (decision.gain[name] > 0), name
    copied = read_range(viewer.page.text_content("#chart-range"))
    stated = float(re.search(r"([\d.]+)%", viewer.text("chart-width"))[1])
    assert [stated, copied.percent] == pytest.approx([decision.percent] * 2, abs=0.3)
    viewer.tap(cell("chart", hand))
    better, gain = re.search(r"(\S+) beats .*? by ([\d.]+) bb", viewer.text("chart-hand")).groups()
    sign = -1 if better in ("Folding", "Checking") else 1
    assert sign * float(gain) == pytest.approx(decision.gain[hand] / worth, abs=0.011, rel=0.01)
