"""An answer's files: their names, and that each format holds the picture."""

import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from pushfold import PushfoldWarning, solve_bluff, solve_nash, solve_preflop
from pushfold.ledger import LEDGER_FILE
from pushfold.report.drawing.canvas import Canvas, Plot
from pushfold.report.drawing.figures import png_bytes, svg_bytes
from pushfold.report.output import answer_stem

SVG = "{http://www.w3.org/2000/svg}"


def test_questions_that_look_alike_get_their_own_short_names():
    questions = [
        {},
        {"stacks": [10, 12.00001]},
        {"small_blind": 0.4},
        {"no_small_blind": True},
        {"payouts": [65, 35]},
        {"payouts": [65, 35], "bounties": 5},
        {"payouts": [65, 35], "bounties": 5, "bounty_cash": "100%"},
        {"locks": {"BB:SB": "20%"}},
        {"locks": {"BB:SB": "20%"}, "ranking": "equity"},
        {"call_scale": 0.7},
        {"seat": "SB"},
        {"open": "SB=40%"},
        {"open": "SB=40%", "open_size": 2.5},
        {"limp": "SB=40%"},
    ]
    stems = [answer_stem(solve_nash(**{"stacks": [10, 12]} | q)._charts()) for q in questions]
    assert len(set(stems)) == len(stems)
    assert all(stem.startswith("nash-10-12-") and len(stem) < 30 for stem in stems)
    assert answer_stem(solve_nash("10,12")._charts()) == stems[0]


def pages_of(files):
    return [page.extract_text() for page in PdfReader(files[-1]).pages]


@pytest.mark.slow
def test_a_full_handout_opens_with_the_table_and_no_footer_names_a_seat(tmp_path):
    files = solve_nash([28, 7, 18]).save(tmp_path, full=True)
    assert files[0].name.endswith("-overview.png")
    assert max(len(file.name) for file in files) < 45
    pages = pages_of(files)
    assert pages[0].startswith("The table: 28/7/18 bb")
    assert ["BTN first in" in page for page in pages] == [False, False, True] + [False] * 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("solve", "stacks"),
    [(solve_nash, [10] * seats) for seats in (2, 3, 5, 9)]
    + [(solve_preflop, [15] * n) for n in (2, 3)],
)
def test_a_handout_is_two_pages_under_its_title(solve, stacks, tmp_path):
    title = "Week 3: <b>$5 & $10</b>"
    files = solve(stacks).save(tmp_path, title=title)
    front, back = pages_of(files)
    assert front.startswith(title) and title in back
    assert PdfReader(files[-1]).metadata.title == title
    assert files[-1].name.startswith("week-3-b-5-10-b-")
    assert files[-1].stem[-8:] not in front


def test_a_title_needs_a_handout(cli):
    run = cli("nash", "--stack", 10, "--title", "Week 3")
    assert (run.status, "Add --out" in run.err) == (2, True)


@pytest.mark.slow
def test_threads_neither_mix_matplotlibs_settings_nor_their_pictures(tmp_path):
    def save(job):
        files = solve_bluff(3, 1 + job % 2).save(tmp_path / str(job))
        return [file.read_bytes() for file in files]

    alone = [save(0), save(1)]
    with mpl.rc_context({"font.size": 30, "lines.linewidth": 9, "path.simplify_threshold": 1}):
        before = dict(mpl.rcParams)
        with ThreadPoolExecutor(4) as threads:
            together = list(threads.map(save, range(2, 10)))
        assert dict(mpl.rcParams) == before
    assert together == alone * 4


@pytest.mark.slow
def test_threads_may_be_the_first_to_draw(tmp_path):
    program = (
        "import sys, pushfold, pushfold.report.output\n"
        "from concurrent.futures import ThreadPoolExecutor\n"
        "sys.setswitchinterval(1e-5)\n"
        "list(ThreadPoolExecutor(4).map(pushfold.solve_bluff(3, 1).save, sys.argv[1:]))"
    )
    folders = [tmp_path / name for name in "abcd"]
    subprocess.run([sys.executable, "-c", program, *folders], check=True)
    books = [path.read_bytes() for path in tmp_path.glob("*/*.pdf")]
    assert books == books[:1] * 4


@pytest.mark.slow
@pytest.mark.parametrize("suffix", [".csv", ".pdf"])
def test_a_file_that_is_held_open_is_named_and_the_next_run_goes_on(tmp_path, monkeypatch, suffix):
    answer, rename = solve_nash([10, 10]), Path.replace
    names = [file.name for file in answer.save(tmp_path / "free")]

    def replace(path, target):
        if target.suffix == suffix:
            raise PermissionError(13, "Access is denied")
        return rename(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(OSError, match=rf"nash-10-10-\w+\{suffix}"):
        answer.save(tmp_path / "held")
    assert not list((tmp_path / "held").glob(f"*{suffix}*"))
    monkeypatch.undo()
    answer.save(tmp_path / "held")
    assert {path.name for path in (tmp_path / "held").iterdir()} == {*names, LEDGER_FILE}


def sample(canvas):
    canvas.title = "<b> & $x$"
    canvas.box(0, 0, 100, 50, "#aadae9")
    canvas.text(10, 25, 'Ж<"&', 20)
    canvas.height = 60


def test_an_svg_needs_no_font_and_keeps_text_as_text():
    root = ElementTree.fromstring(svg_bytes(Canvas.of(sample)))
    assert root.find(f"{SVG}title").text == "<b> & $x$"
    assert not list(root.iter(f"{SVG}text"))
    outlines = {f"#{path.get('id')}": path.get("d") for path in root.iter(f"{SVG}path")}
    used = [use.get("{http://www.w3.org/1999/xlink}href") for use in root.iter(f"{SVG}use")]
    used = [shape for shape in used if "DejaVuSans" in shape]
    assert len(used) == 4
    assert all(outlines[letter].startswith("M") for letter in used)
    assert svg_bytes(Canvas.of(sample)) == svg_bytes(Canvas.of(sample))


def picture(draw):
    return np.asarray(Image.open(io.BytesIO(png_bytes(Canvas.of(draw)))).convert("RGB"))


def test_a_png_has_exact_fills_and_its_letters_where_they_belong():
    pixels = picture(sample)
    assert pixels.shape == (2 * 96, 2 * 566, 3)
    assert pixels[40, 40].tolist() == [0xAA, 0xDA, 0xE9]
    rows, columns = np.nonzero(pixels.max(axis=2) < 100)
    # Two pixels a point, after a margin of 18. Capitals of 20 points are 14.6 high.
    assert (rows.min(), rows.max()) == pytest.approx((2 * (43 - 7.3), 2 * (43 + 7.3)), abs=2)
    assert columns.min() == pytest.approx(2 * 28, abs=2)


def test_a_plot_is_drawn_where_it_was_placed_on_white():
    def plot(axes):
        axes.plot((0, 1), (0, 1), color="#ff0000", lw=4)
        axes.set(xlim=(0, 1), ylim=(0, 1))

    pixels = picture(lambda canvas: canvas.plots.append(Plot(100, 50, 200, 100, plot)))
    assert pixels[0, 0].tolist() == [255, 255, 255]
    assert pixels[2 * (18 + 125), 2 * (18 + 150)].tolist() == [255, 0, 0]


def test_letters_that_the_font_lacks_are_warned_of():
    with pytest.warns(PushfoldWarning, match="font lacks"):
        canvas = Canvas.of(lambda canvas: canvas.text(0, 10, "a\u4e2d", 10))
    assert canvas.labels[0].text == "a\ufffd"
