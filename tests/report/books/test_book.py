"""The bound book: its order, its links, and that every page can be printed and read."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from pushfold import InputError, make_charts
from pushfold.paper import HEIGHT, PAPERS, WIDTH
from pushfold.report.drawing.canvas import MUTED
from pushfold.report.drawing.lettering import text_width
from pushfold.report.output import write_set
from pushfold.study.sets.storage import read_results

pytestmark = pytest.mark.slow


def texts(reader):
    return [" ".join(page.extract_text().split()) for page in reader.pages]


@pytest.fixture(scope="module")
def reader(small_set, tmp_path_factory):
    """The full book."""
    (path,) = small_set.glob("*/results.npz")
    folder = tmp_path_factory.mktemp("full")
    return PdfReader(
        *write_set(read_results(path), ["pdf"], PAPERS["a4"], folder, True), strict=True
    )


@pytest.fixture(scope="module")
def pages(reader):
    return texts(reader)


def test_the_first_sheet_is_charts_and_then_come_the_contents(pages):
    assert pages[0].startswith("Break-even")
    assert pages[1].startswith("Pushes and calls")
    assert pages[2].startswith("Home <b>game</b> $5 & $10 Print pages 1 and 2 to play from.")
    assert "Example" in pages[3]
    assert "Assumptions" in pages[3]


def test_the_guide_owns_to_sampling_from_four_seats_up(book):
    three, six = (" ".join(page.text for page in book(kind, False)) for kind in ("others", "six"))
    assert "Equities count every possible board" in three
    assert "sample of deals" not in three
    assert "Equities count every possible board" not in six
    assert "sample of deals" in six


def test_the_contents_give_the_right_pages(pages):
    for entry, heading in {
        "Big blind: call": "Big blind: deepest stack to call",
        "Push against: Very tight": "Push against: Very tight",
        "Bet sizes: bluffs and calls": "Bet sizes",
        "Pushes and calls at 5 bb": "You have 5 bb",
    }.items():
        number = int(re.search(rf"{entry} (\d+)", pages[2])[1])
        assert pages[number - 1].startswith(heading)
        assert pages[number - 1].endswith(f" {number}")


def linked_pages(reader, page):
    links = [link.get_object() for link in reader.pages[page - 1]["/Annots"]]
    return [reader.get_page_number(link["/Dest"][0].get_object()) + 1 for link in links]


def test_every_page_is_linked_from_the_contents_and_back(reader, pages):
    assert set(linked_pages(reader, 3)) == set(range(5, len(pages) + 1))
    assert all(linked_pages(reader, page)[-1] == 3 for page in range(4, len(pages) + 1))


def test_a_cheat_sheet_links_each_grid_to_its_chart(reader, pages):
    push, call = (pages[number - 1] for number in linked_pages(reader, 2)[:2])
    assert push.startswith("Small blind: deepest stack to push")
    assert call.startswith("Big blind: deepest stack to call")


def test_bookmarks_lead_to_their_pages(reader, pages):
    marks = [mark for item in reader.outline for mark in (item if type(item) is list else [item])]
    opens = {mark.title: pages[reader.get_destination_page_number(mark)] for mark in marks}
    assert opens["Contents"] == pages[2]
    assert opens["To play from"] == pages[0]
    assert opens["You have 10 bb: the pushes and calls"].startswith("You have 10 bb")
    assert {reader.get_destination_page_number(mark) for mark in marks} == set(range(len(pages)))


def test_a_chart_carries_its_numbers_and_assumptions_as_text(pages):
    (page,) = [page for page in pages if page.startswith("Push against: Very tight")]
    for words in ("60.6", "9.5% of hands", "66+, A8s+, ATo+", "no ante", "before posting"):
        assert words in page
    assert "best play" in page
    assert re.search(r"AA any ?AKs any", page)
    deep = [page for page in pages if page.startswith("Small blind:")]
    assert deep
    assert all("a small raise may do better" in page for page in deep)


@pytest.mark.parametrize(("paper", "size"), [(None, (595, 842)), ("letter", (612, 792))])
def test_paper(tmp_path, paper, size):
    make_charts("bluffing", out=tmp_path, paper=paper)
    box = PdfReader(tmp_path / "bluffing" / "bluffing.pdf").pages[0].mediabox
    assert (round(box.width), round(box.height)) == size


def test_the_full_book_is_the_short_one_and_then_the_rest(kind, book):
    short, full = (
        [page.title for page in book(kind, is_full) if "to play from." not in page.text[:400]]
        for is_full in (False, True)
    )
    assert len(book(kind, False)) <= 24
    assert full[: len(short)] == short
    assert all(page.grids() for page in book(kind, False)[:1])


def test_a_set_with_too_many_pages_keeps_every_sheet_that_fits_and_says_so(tmp_path):
    widths = list(range(1, 100))
    (tmp_path / "s.toml").write_text(
        f"format_version = 2\nformats = 'pdf'\nbreakeven.top = {widths}"
    )
    short = texts(PdfReader(make_charts(tmp_path / "s.toml", out=tmp_path)[1]))
    assert len(short) == 24
    assert re.search(r"--full adds \d+ pages", short[2])


def test_a_sets_own_full_gives_way_to_short(tmp_path):
    (path := tmp_path / "s.toml").write_text(
        "format_version = 2\nformats = 'pdf'\nfull = true\n[[nash]]\nstacks = [5, 6]"
    )
    full, short = (
        len(PdfReader(make_charts(path, out=tmp_path, short=short)[1]).pages) for short in (0, 1)
    )
    assert full > short == 2


def test_short_and_full_together_are_refused(tmp_path):
    with pytest.raises(InputError, match="not both"):
        make_charts("bluffing", out=tmp_path, short=True, full=True)


def test_every_grid_names_its_hands_and_a_page_has_six_at_most(kind, book):
    for page in book(kind):
        names = [label.text for label in page.canvas.labels if label.text in ("AKs", "32o")]
        frames = [box for box in page.canvas.boxes if (box.fill, box.edge) == ("none", MUTED)]
        if frames:
            assert names == ["AKs", "32o"] * len(frames), page.title
        assert len(frames) <= 6, page.title


def test_a_name_that_is_not_text_is_printed_with_a_mark(solved, tmp_path):
    results = replace(solved("others"), name="caf\udce9\0bar")
    (path,) = write_set(results, ["pdf"], PAPERS["a4"], tmp_path)
    assert PdfReader(path).metadata.title == "caf\ufffd bar"
    assert any(page.startswith("caf\ufffd bar") for page in texts(PdfReader(path)))


def test_a_full_tables_pictures_are_light_and_small(solved, tmp_path):
    for path in write_set(solved("six"), ["png"], PAPERS["a4"], tmp_path):
        grey = np.asarray(Image.open(path).convert("L"))
        assert grey.mean() > 0.8 * 255, path.name
        assert path.stat().st_size < 100_000, path.name


def test_nothing_is_clipped_overlapped_or_under_seven_points(kind, book):
    assert len(book(kind)) >= 5
    for sheet in book(kind):
        # The footer lies below the page's height.
        labels = [label for label in sheet.canvas.labels if label.text.strip()]
        left, base, size = np.array([(x.left, x.baseline, x.size) for x in labels]).T
        right = left + [text_width(x.text, x.size, x.bold) for x in labels]
        assert size.min() >= 7, sheet.title
        assert -1 <= left.min() < right.max() <= WIDTH + 4, sheet.title
        assert ((base > 0) & (base <= HEIGHT)).sum() >= len(labels) - 3, sheet.title
        across = (left[:, None] < right - 0.2) & (left < right[:, None] - 0.2)
        top = base - 0.75 * size
        overlaps = np.argwhere(np.triu(across & (top[:, None] < base) & (top < base[:, None]), 1))
        assert not [(labels[a].text, labels[b].text) for a, b in overlaps[:3]], sheet.title
