"""Building sets: what is refused, what is kept, and what is not done twice."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from pushfold import InputError, make_charts, progress, solve_bluff
from pushfold.ledger import Ledger
from pushfold.paper import PAPERS
from pushfold.report import output
from pushfold.report.books.contents import set_charts
from pushfold.solving import cache
from pushfold.study.sets import solving
from pushfold.study.sets.definition import FORMATS
from pushfold.study.sets.loading import load_set
from pushfold.study.sets.planned_results import outline
from pushfold.study.sets.series import Run
from pushfold.study.sets.solving import solve_set
from pushfold.study.sets.storage import read_results

RELEASED = Path(__file__).parents[1] / "release" / "stored"
NASH = "[[nash]]\nstacks = [5, 6]\n"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def set_file(tmp_path):
    def written(name="Mine", body=NASH, file="set.toml", top="formats = 'csv'"):
        (tmp_path / file).write_text(f"format_version = 1\nname = '{name}'\n{top}\n{body}")
        return tmp_path / file

    return written


@pytest.fixture
def solves(monkeypatch, empty_cache):
    """The stack of each table solved."""
    stacks = []

    def counted(run, solve=Run.__call__):
        stacks.extend(spot.table.stacks[0] for spot in run.spots)
        return solve(run)

    monkeypatch.setattr(Run, "__call__", counted)
    return stacks


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def times(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def later(path):
    np.savez(path, index=np.frombuffer(json.dumps({"format_version": 5}).encode(), "u1"))


@pytest.mark.parametrize(
    ("put", "named"),
    [
        (lambda path: np.savez(path, weights=np.ones(3)), "not a pushfold results file"),
        (lambda path: path.write_bytes((RELEASED / "results.npz").read_bytes()[:-99]), "damaged"),
        (later, "later pushfold"),
        (lambda path: shutil.copy(RELEASED / "results.npz", path), "the set 'Thursday game'"),
        (Path.mkdir, "cannot be read"),
    ],
)
def test_results_that_are_not_the_sets_own_are_refused_first(put, named, set_file, out, solves):
    (out / "mine").mkdir(parents=True)
    put(out / "mine" / "results.npz")
    before = contents(out)
    with pytest.raises(InputError, match=named):
        make_charts(set_file("First", file="first.toml"), set_file(), out=out)
    assert contents(out) == before
    assert not solves


def test_a_namesake_from_another_file_is_refused_unless_nothing_is_lost(set_file, out):
    make_charts(set_file(), out=out)
    with pytest.raises(InputError, match=r"made from 'set\.toml'"):
        make_charts(set_file(body="bluffing.bets = 1", file="other.toml"), out=out)
    make_charts(set_file(body=f"{NASH}[bluffing]\nbets = 1", file="renamed.toml"), out=out)
    make_charts(set_file(body="bluffing.bets = 2", file="renamed.toml"), out=out)
    assert read_results(out / "mine" / "results.npz").bets == (2,)


def test_sets_with_like_names_keep_their_own_folders(set_file, out):
    files = [
        set_file(name, "bluffing.bets = 1", f"{n}.toml") for n, name in enumerate(("A/B", "A B"))
    ]
    make_charts(*files, out=out)
    make_charts(*files[::-1], out=out, paper="letter")
    assert sorted(read_results(path).name for path in out.glob("*/results.npz")) == ["A B", "A/B"]


def test_a_namesake_from_a_file_of_the_same_name_elsewhere_is_refused(set_file, out, tmp_path):
    make_charts(set_file(), out=out)
    (tmp_path / "other").mkdir()
    before = contents(out)
    with pytest.raises(InputError, match=r"results\.npz' holds other charts"):
        make_charts(set_file(body="bluffing.bets = 1", file="other/set.toml"), out=out)
    assert contents(out) == before


def test_results_of_version_1_are_replaced_only_by_a_set_that_has_them_all(set_file, out, solves):
    (out / "thursday-game").mkdir(parents=True)
    path = Path(shutil.copy(RELEASED / "results.npz", out / "thursday-game"))
    with pytest.raises(InputError, match="made by an earlier pushfold"):
        make_charts(set_file("Thursday game"), out=out)
    assert path.read_bytes() == (RELEASED / "results.npz").read_bytes() and not solves


@pytest.mark.parametrize("name", ["notes.pdf", "bet-sizes.png", "bet-sizes.csv"])
def test_somebody_elses_file_is_refused_before_any_work(name, set_file, out, solves):
    (out / "notes").mkdir(parents=True)
    (out / "notes" / name).write_text("mine")
    before = contents(out)
    notes = set_file("Notes", f"{NASH}[bluffing]\nbets = 1", top="")
    with pytest.raises(InputError, match=f"{name}' in .* was not made by pushfold"):
        make_charts(set_file("First", file="first.toml"), notes, out=out)
    assert contents(out) == before and not solves


def test_other_files_beside_ours_are_left_alone(set_file, out):
    *_, table, _ = make_charts(set_file(), out=out)
    table.write_text("annotated")
    (mine := table.with_name("todo.csv")).write_text("mine")
    make_charts(set_file(body="bluffing.bets = 1"), out=out)  # which has no such chart
    assert (table.read_text(), mine.read_text()) == ("annotated", "mine")


@pytest.mark.slow
@pytest.mark.parametrize(
    "body",
    [
        "[[nash]]\nstacks = [5, 6]\nsheets = 5\nsimple = true\nantes = [0, 0.1]",
        "[[nash]]\nstacks = [5, 6]\nplayers = 3\nsimple = true\ncall_scale = 0.5",
        "[[nash]]\nstacks = [5, 6]\nplayers = 8\nopen = 'BTN=40%'\nothers = 20\nswept = 'pusher'",
        "[[nash]]\nspots = [[9, 0.3, 7]]\npayouts = [5, 3]\nlock = 'BB:any=AA'",
        "[[preflop]]\nstacks = [2, 3, 4, 5, 6, 7, 8, 9]",
        "[[preflop]]\nspots = [[9, 5]]\norbit = true",
        "[breakeven]\ntop = 5\nplayers = 3\n[call]\ntop = [5, 10]\n[bluffing]\nbets = 1",
    ],
)
def test_every_files_name_is_known_before_solving(body, set_file, tmp_path):
    chart_set = load_set(str(set_file(body=body)))
    planned, solved = (
        [path.name for path, _ in output._loose_files(set_charts(results), FORMATS, tmp_path)]
        for results in (outline(chart_set), solve_set(chart_set))
    )
    assert planned == solved


def test_nothing_changed_writes_nothing(set_file, out):
    files = make_charts(set_file(), out=out)
    before = times(out)
    assert make_charts(set_file(), out=out) == files
    assert times(out) == before


@pytest.mark.slow
@pytest.mark.parametrize("number", [1, -2, -1], ids=["table", "book", "viewer"])
def test_a_changed_file_is_refused_and_a_missing_one_is_written_again(number, set_file, out):
    path = set_file(body="bluffing.bets = 1", top="formats = ['csv', 'pdf']")
    file = make_charts(path, out=out)[number]
    before = contents(out)
    file.write_bytes(edited := before[file].replace(b"0", b"1", 1))
    with pytest.raises(InputError, match=f"{file.name}' in .* has been changed"):
        make_charts(path, out=out, paper="letter")
    assert contents(out) == before | {file: edited}
    file.unlink()
    make_charts(path, out=out)
    assert contents(out) == before


def test_a_saved_answer_that_has_been_changed_is_kept(out):
    answer = solve_bluff(3, 1)
    _, table, _ = answer.save(out)
    answer.save(out, paper="letter")
    table.write_text("annotated")
    before = contents(out)
    with pytest.raises(InputError, match=table.name):
        answer.save(out)
    assert contents(out) == before


def test_a_run_that_is_killed_leaves_every_file_ours(set_file, out, monkeypatch):
    make_charts(set_file(), out=out)
    with monkeypatch.context() as patch:
        patch.setattr(Ledger, "save", lambda ledger: None)
        make_charts(set_file(body="[[nash]]\nstacks = [7, 8]"), out=out)
    make_charts(set_file(), out=out)
    assert read_results(out / "mine" / "results.npz").series[0].setting.depths == (5, 6)


@pytest.mark.slow
def test_a_cache_file_that_cannot_be_replaced_fails_no_build(set_file, out, tmp_path, start):
    (tmp_path / "cache").mkdir()
    start("range", "10%", PUSHFOLD_CACHE_DIR=tmp_path / "cache").communicate()
    for table in (tmp_path / "cache").glob("*.counts"):
        table.unlink()
        table.mkdir()
    run = start("charts", set_file(), "--out", out, PUSHFOLD_CACHE_DIR=tmp_path / "cache")
    assert "could not be saved" in run.communicate()[1]
    assert run.returncode == 0


def test_only_what_changed_is_solved_again(set_file, out, solves):
    make_charts(set_file(), out=out)
    redrawn = set_file(body=f"{NASH}name = 'A'\nsheets = 5", top="formats = ['csv', 'pdf']")
    files = make_charts(redrawn, out=out, paper="letter")
    assert solves == [6, 5]
    assert {"mine.pdf", "nash-a-heads-up-no-ante-sheet-5-bb.csv"} <= {file.name for file in files}
    make_charts(set_file(body=f"{NASH}[[nash]]\nname = 'B'\nstacks = [7, 8]"), out=out)
    assert solves == [6, 5, 8, 7]


def test_an_edited_range_file_or_solver_is_noticed(set_file, out, solves, tmp_path, monkeypatch):
    path = set_file(body=f"{NASH}lock = 'BB:SB=@villain.txt'")
    for hands in ("AA", "KK+"):
        (tmp_path / "villain.txt").write_text(hands)
        make_charts(path, out=out)
    assert read_results(out / "mine" / "results.npz").series[0].frequencies[0, 1].sum() == 2
    solves.clear()
    for module in (solving, cache):
        monkeypatch.setattr(module, "solver_fingerprint", lambda: "another")
    make_charts(path, out=out, paper="letter")
    assert solves == [6, 5, 6, 5]


def test_an_interrupt_keeps_the_finished_sets(set_file, out, monkeypatch):
    def interrupt(canvas):
        raise KeyboardInterrupt

    first = set_file("First", file="first.toml")
    second = set_file("Second", "bluffing.bets = 1", top="formats = 'png'")
    with monkeypatch.context() as patch:
        patch.setattr(output, "png_bytes", interrupt)
        with pytest.raises(KeyboardInterrupt):
            make_charts(first, second, out=out)
    assert [path.name for path in (out / "second").iterdir()] == ["results.npz"]
    assert '"First"' in (out / "index.html").read_text("utf-8")
    finished = times(out / "first")
    assert out / "second" / "bet-sizes.png" in make_charts(first, second, out=out)
    assert times(out / "first") == finished


def test_an_interrupt_keeps_the_tables_that_were_solved(set_file, out, solves, monkeypatch):
    path = set_file(body=f"{NASH}[[nash]]\nname = 'B'\nstacks = [7, 8]")

    def interrupt(run, solve=Run.__call__):
        if solves:
            raise KeyboardInterrupt
        return solve(run)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Run, "__call__", interrupt)
        make_charts(path, out=out)
    make_charts(path, out=out)
    assert solves == [6, 5, 8, 7]


def test_a_namesake_that_would_drop_a_round_is_refused(set_file, out):
    make_charts(set_file(body=f"{NASH}[[preflop]]\nstacks = 3"), out=out)
    with pytest.raises(InputError, match="holds other charts"):
        make_charts(set_file(file="other.toml"), out=out)


@pytest.mark.parametrize("name", ["results.npz", "nash-heads-up-no-ante-push-sb.csv", "index.html"])
def test_a_file_held_open_is_named_and_the_next_run_goes_on(name, set_file, out, monkeypatch):
    def replace(partial, path, rename=Path.replace):
        if path.name == name and path.parent.name != "second":
            raise PermissionError(13, "Access is denied")
        return rename(partial, path)

    sets = set_file(), set_file("Second", file="second.toml")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        with pytest.raises(OSError, match=name):
            make_charts(*sets, out=out)
    assert name not in {path.name for path in contents(out)}
    files = make_charts(*sets, out=out)
    assert name in {path.name for path in files} and all(map(Path.is_file, files))


def test_a_folder_that_has_lost_its_list_is_ours_only_byte_for_byte(set_file, out):
    *_, table, page = make_charts(set_file(), out=out)
    lists = list(out.rglob(".pushfold-files"))
    for edited in (page, table):
        for each in lists:
            each.unlink(missing_ok=True)
        whole = edited.read_bytes()
        edited.write_bytes(whole.replace(b"0", b"1", 1))
        before = contents(out)
        with pytest.raises(InputError, match=f"{edited.name}' in .* keep any results.npz"):
            make_charts(set_file(), out=out)
        assert contents(out) == before
        edited.write_bytes(whole)
        make_charts(set_file(body="[[nash]]\nstacks = [7, 8]"), out=out)
        make_charts(set_file(), out=out)


def test_two_runs_into_one_folder_keep_each_others_entries(out):
    def run(name):
        for number in range(20):
            with Ledger(out) as ledger:
                ledger.write(out / f"{name}{number}.csv", f"{name}{number}".encode())

    with Ledger(out) as slow, ThreadPoolExecutor() as pool:
        slow.write(out / "first.csv", b"1")
        list(pool.map(run, "abc"))
    Ledger(out).claim(files := list(out.glob("*.csv")))
    assert len(files) == 61 == len((out / ".pushfold-files").read_text().splitlines())


def test_set_files_by_a_pattern(set_file, out, tmp_path):
    for name in "ab":
        set_file(name, "bluffing.bets = 1", f"{name}.toml")
    make_charts(tmp_path / "*.toml", out=out)
    assert sorted(path.parent.name for path in out.glob("*/results.npz")) == ["a", "b"]


def test_the_break_even_charts_are_written_before_anything_is_solved(set_file, out):
    path, seen = set_file(body=f"[breakeven]\ntop = [10, 20]\n{NASH}"), []
    token = progress.listener.set(lambda news: seen.append((news, contents(out))))
    files = make_charts(path, out=out)
    progress.listener.reset(token)
    [(news, early)] = seen
    assert "break-even charts are ready" in news
    charts = {path: content for path, content in early.items() if path.suffix == ".csv"}
    assert set(charts) == {file for file in files if file.name.startswith("breakeven")}
    assert out / "mine" / "results.npz" not in early
    # They are what the stored results give.
    again, results = out.with_name("again"), read_results(out / "mine" / "results.npz")
    output.write_set(results, ["csv"], PAPERS["a4"], again)
    assert all((again / path.name).read_bytes() == content for path, content in charts.items())
