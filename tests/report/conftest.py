from functools import cache

import pytest

from pushfold.report.books.book import book_pages, laid_out
from pushfold.report.books.contents import set_charts
from pushfold.study.sets.loading import load_set
from pushfold.study.sets.solving import solve_set

LONG_RANGE = ",".join(f"{high}h{low}d:0.123456" for high in "AKQJT" for low in "98765432")
PRIZES = "payouts = [400, 250, 160, 110, 80, 60]"

# One small set of each kind. Two and three seats are quick to solve.
SETS = {
    "learn": """
        [[nash]]
        stacks = { from = 2, to = 16, step = 0.25 }
        antes = [0]
        bb_antes = [1]
        sheets = [10]
        simple = true
        [[nash]]
        players = 3
        stacks = [2, 5, 10, 15]
        bb_antes = [1]
        simple = true
        """,
    "six": """
        [[nash]]
        players = 6
        stacks = [10, 12]
        """,
    "others": """
        [[nash]]
        players = 3
        stacks = [4, 8]
        others = 30
        """,
    "stages": f"""
        [[nash]]
        players = 3
        stacks = [5, 10]
        {PRIZES}
        compare_chips = true
        simple = true
        variants = [
          {{ name = "Early", left = 30, average = 30 }},
          {{ name = "Bubble", left = 7, average = 20 }},
        ]
        """,
    "bounty": f"""
        [[nash]]
        players = 3
        stacks = [5, 10]
        others = 30
        swept = "pusher"
        seats = ["BTN"]
        {PRIZES}
        left = 20
        average = 30
        variants = [
          {{ name = "Small", bounties = [10, 10, 10] }},
          {{ name = "Large", bounties = [80, 10, 10] }},
        ]
        """,
    "opens": """
        [[nash]]
        players = 3
        stacks = [10, 15, 20]
        open = { BTN = { tight = "22+,A9+,KQ", loose = "40%" } }
        [[nash]]
        players = 3
        stacks = [10, 15, 20]
        limp = "SB=22-66,A2-A7,K2-KT"
        """,
    "pool": """
        [[nash]]
        players = 3
        stacks = [6, 10]
        call_scale = 0.7
        """,
    "spots": """
        [[nash]]
        spots = [[28, 7, 18], [12, 0.6]]
        [[nash]]
        spots = [[10, 25, 14]]
        no_small_blind = true
        payouts = [65, 35]
        call_scale = 1.3
        """,
    "rounds": """
        [[nash]]
        players = 3
        stacks = [4, 7, 10, 15]
        simple = true
        [[preflop]]
        players = 3
        stacks = [10, 15]
        [[preflop]]
        stacks = [4, 5, 6, 8, 10, 12, 15, 20]
        [[preflop]]
        name = "Openers"
        players = 3
        stacks = [20]
        by_opener = true
        """,
    "orbit": f"""
        [[preflop]]
        spots = [[25, 12, 6]]
        orbit = true
        {PRIZES}
        left = 7
        average = 20
        bounties = [40, 10, 20]
        starting_bounty = 10
        """,
    "crowded": f"""
        small_blind = 0.3333
        bb_antes = [0.777]
        [breakeven.ranges]
        "{"W" * 300}" = "{LONG_RANGE}"
        [[nash]]
        name = "{"Long " * 40}"
        stacks = [1, 2.25, 120.75, 150]
        sheets = [2.25]
        payouts = [123456, 65432]
        compare_chips = true
        simple = true
        [bluffing]
        bets = {{ from = 0.13, to = 3.12, step = 0.13 }}
        """,
}


def pytest_generate_tests(metafunc):
    if "kind" in metafunc.fixturenames:
        metafunc.parametrize("kind", SETS)


@pytest.fixture(scope="session")
def solved(tmp_path_factory):
    """The results of the set of that kind."""

    @cache
    def results(kind):
        path = tmp_path_factory.mktemp("sets") / "set.toml"
        name = "Wide name " * 30 if kind == "crowded" else kind
        path.write_text(f"format_version = 1\nname = '{name}'\n{SETS[kind]}", "utf-8")
        return solve_set(load_set(str(path)))

    return results


class Sheet:
    """A drawn page, read as a player would read it."""

    def __init__(self, canvas):
        self.canvas, self.title = canvas, canvas.title
        self.text = " ".join(label.text for label in canvas.labels)

    def grids(self):
        """Each grid's 169 cells as (fill, texts), in the order of the hands."""
        boxes = [box for box in self.canvas.boxes if "none" not in (box.fill, box.edge)]
        by_size = {}
        for box in boxes:
            by_size.setdefault((round(box.width, 3), round(box.height, 3)), []).append(box)
        cells = [self._cell(box) for box in max(by_size.values(), key=len)]
        assert len(cells) % 169 == 0
        return [cells[start : start + 169] for start in range(0, len(cells), 169)]

    def _cell(self, box):
        return box.fill, [
            label.text
            for label in self.canvas.labels
            if label.text.strip()
            if box.x <= label.left < box.x + box.width - 1
            and box.y < label.baseline <= box.y + box.height
        ]


@pytest.fixture(scope="session")
def read():
    """Charts, as the pages that they make."""
    return lambda charts: [Sheet(page.canvas) for page in laid_out("", charts)]


@pytest.fixture(scope="session")
def book(solved, read):
    """The full book's pages, or the short one's."""

    @cache
    def pages(kind, full=True):
        return read(book_pages(solved(kind), set_charts(solved(kind)), full))

    return pages


@pytest.fixture(scope="session")
def charts(book):
    """The full book's pages, but for its contents and its guide."""
    return lambda kind: [page for page in book(kind) if "to play from." not in page.text[:400]]
