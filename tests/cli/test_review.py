import csv
from pathlib import Path

import pytest
from dealer import dealt
from pypdf import PdfReader

import pushfold

AWKWARD = "=1+$x^{$\x1b[31m[b]"


@pytest.fixture
def hands(cli):
    """Two mistakes, a sound play, a skip, a repeat and a hand of Omaha."""
    names = [AWKWARD, "Kit"]
    aces = dealt([1000, 1000], "f", cards="Ah Ac", number=3, names=names)
    text = dealt([1000, 1000], "a", cards="7h 2c", names=names)
    text += dealt([1000, 1000], "a", cards="Ad 5c", number=2, names=names) + aces + aces
    text += dealt([3000, 3000], "200", number=4, names=names)
    text += dealt([1000, 1000], "a", number=5).replace("Hold'em No", "Omaha Pot")
    Path("@hands.txt").write_text(text)
    return "@hands.txt"


def test_json_accounts_for_every_hand(cli, hands):
    found = cli("review", hands, "--json").json
    assert found == pushfold.review_hands(hands).to_dict()
    assert (found["judged"], found["mistakes"], found["repeated"]) == (3, 2, 1)
    assert [hand["skipped"] for hand in found["hands"]] == [None] * 3 + [
        "the effective stack is too deep"
    ]
    assert "Omaha" in Path(hands).read_text().splitlines()[59 - 1]
    assert found["unread"] == [{"file": hands, "line": 59, "reason": "not No-Limit Hold'em"}]
    assert found["loss"] == pytest.approx(sum(hand["loss"] or 0 for hand in found["hands"]))
    expected = {
        "site": "PokerStars", "id": "1", "hero": 0, "cards": "7h2c", "big_blind": 100,
        "small_blind": 0.5, "ante": 0, "bb_ante": 0, "decision": "SB", "played": "all-in",
        "best": "fold",
        "seats": [{"position": p, "stack": 10, "bounty": None} for p in ("SB", "BB")],
    }  # fmt: skip
    assert {key: found["hands"][0][key] for key in expected} == expected


def test_the_report_puts_the_costliest_first_and_fits_40_columns(cli, hands, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    printed = cli("review", hands).out
    assert all(len(line) <= 40 for line in printed.splitlines())
    words = " ".join(printed.split())
    order = [
        "3 judged, 1 skipped",
        "1. AA",
        "--hand AA",
        "2. 72o",
        "Seat",
        "Depth",
        "Kind",
    ]
    order += ["too tight", "too deep", "@hands.txt, line 59", "Judged in chips"]
    places = [words.index(part) for part in order]
    assert places == sorted(places)


def test_one_mistake_is_called_no_habit(cli):
    Path("one.txt").write_text(dealt([1000, 1000], "f", cards="Ah Ac"))
    printed = cli("review", "one.txt", "--out", "out").out
    (book,) = Path("out").glob("*.pdf")
    for said in (printed, " ".join(page.extract_text() for page in PdfReader(book).pages)):
        assert "too few to show a habit" in said
        assert "You were too" not in said


def test_list(cli, hands):
    printed = cli("review", hands, "--list").out
    assert "PokerStars #3: AhAc, SB, 10.0 bb: to judge" in printed
    assert "3 to judge" in printed


def test_a_terminal_obeys_nothing_from_a_file(cli):
    text = dealt([1000, 1000], "f", cards="Ah Ac")
    text += dealt([1000, 1000], "a", number=2, names=[AWKWARD, "Kit"]).replace("to 1000", "to 1900")
    Path("a\x1b[2J.txt").write_text(text)
    for options in ([], ["--list"], ["--hero", "nobody"]):
        run = cli("review", ".", *options)
        assert "\x1b" not in run.out + run.err
    assert "'=1+$x^{$\\x1b[31m[b]' puts in 1900" in cli("review", ".").out


def test_the_csv_and_the_pdf(cli, hands):
    table, book = cli("review", hands, "--out", "out", "--json").json["files"]
    with Path(table).open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["status"] for row in rows] == ["mistake", "mistake", "judged", "skipped", "unread"]
    assert (rows[0]["hand"], rows[0]["player"], rows[0]["file"]) == (
        "AA",
        f"'{AWKWARD}",
        f"'{hands}",
    )
    pages = [" ".join(page.extract_text().split()) for page in PdfReader(book).pages]
    starts = ["Review of your hands", "1. AA, SB first in"]
    starts += ["2. 72o", "3. A5o", "Totals", "Hands not judged"]
    for page, start in zip(pages, starts, strict=True):
        assert start in page
    assert rows[0]["command"] in pages[1]
    assert "=1+$x^{$" in pages[1]


@pytest.mark.parametrize("title", ["Summary", "You move all-in first in", "1. 72o"])
def test_the_hand_is_framed_on_its_chart(tmp_path, title):
    from pushfold.report.drawing.canvas import Canvas

    shoves = (dealt([1000, 1000], "a", 0, "7h 2c", number) for number in (1, 2))
    (tmp_path / "h.txt").write_text("".join(shoves))
    charts = pushfold.review_hands(tmp_path / "h.txt")._charts()
    page = Canvas.of(next(chart for chart in charts if chart.title.startswith(title)).draw)
    frame = max(page.boxes, key=lambda box: box.line)
    inside = [
        label.text
        for label in page.labels
        if 0 < label.left - frame.x < frame.width and 0 < label.baseline - frame.y < frame.height
    ]
    assert inside[0] == "72o"


@pytest.mark.parametrize("options", [[], ["--list"], ["--json"]])
def test_a_review_that_reads_nothing_fails_and_says_why(cli, options):
    Path("notes.txt").write_text("Shopping list")
    run = cli("review", "notes.txt", "--out", "out", *options)
    assert (run.status, run.out) == (2, "")
    assert "'notes.txt', line 1: no hand from a site" in run.err
    assert not Path("out").exists()


@pytest.mark.slow
def test_a_play_that_turns_on_a_bounty_is_listed_apart(cli):
    Path("a.txt").write_text(dealt([800, 2000, 2000], "a f c", 2, "Th 7c", bounties=[50, 9, 9]))
    printed = cli("review", "a.txt", "--out", "out").out
    [book] = Path("out").glob("*.pdf")
    assert "breaks even if a knockout is worth" in printed and "was better" not in printed
    assert "T7o" in PdfReader(book).pages[1].extract_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["missing.txt"], "'missing.txt'"),
        (["--max-stack", "deep"], "'deep'"),
        (["--payouts", "20,50"], "prizes rise"),
        (["--bounty-cash", "50%"], "No bounty in these hands can be priced"),
        (["--left", "40"], "--average"),
        (["--left", "40", "--average", "20"], "needs the prizes"),
        (["--future", "1"], "no payouts"),
        (["--cluster", "somewhere"], "'somewhere'"),
        (["--hero", "Nobody"], "'Nobody'"),
        (["--paper", "a9"], "'a9'"),
    ],
)
def test_bad_input(cli, hands, options, message):
    run = cli("review", hands, "--out", "out", *options)
    assert (run.status, run.out) == (2, "")
    assert message in run.err
    assert not Path("out").exists()


def test_the_drill_is_a_page_of_its_own_that_names_no_player(cli, hands):
    assert "Add --out" in cli("review", hands, "--drill").err
    *_, page = cli("review", hands, "--out", "out", "--drill", "--json").json["files"]
    text = Path(page).read_text("utf-8")
    assert '"game":"Your hands"' in text
    assert "x^{" not in text
