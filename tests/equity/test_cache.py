import json
import signal
import sys

import numpy as np
import pytest

from pushfold import PushfoldWarning
from pushfold.equity import cache
from pushfold.files import replacing

TABLE = np.arange(60).reshape(6, 10)
SOLVES = {"pushfold-solves"}
TWO_WAY_FILES = {"hands-v2.counts", "two-way-v2.counts"}
QUESTION = ("breakeven", "--call", "66+,AT+,A8s+", "--json")


@pytest.fixture
def load(monkeypatch, tmp_path):
    monkeypatch.setenv("PUSHFOLD_CACHE_DIR", str(tmp_path / "cache"))

    def loaded():
        """Whether it had to count."""
        counted = []
        table = cache.cached("test", TABLE.shape, lambda: counted.append(1) or TABLE)
        assert (table == TABLE).all()
        return bool(counted)

    return loaded


def assert_right_answer(process):
    out, err = process.communicate()
    assert process.returncode == 0, err
    assert json.loads(out)["hands"]["ATo"]["break_even_bb"] == pytest.approx(60.5546, abs=1e-4)
    return err


def test_counts_once(load):
    assert [load(), load()] == [True, False]


def test_any_damage_is_noticed_and_mended(load, tmp_path):
    load()
    (path,) = (tmp_path / "cache").iterdir()
    whole = path.read_bytes()
    flipped = [whole[:n] + bytes([whole[n] ^ 4]) + whole[n + 1 :] for n in range(0, len(whole), 7)]
    for damaged in [b"", whole[:10], whole[:-1], *flipped]:
        path.write_bytes(damaged)
        assert load()
        assert path.read_bytes() == whole


def test_another_version_is_not_used(load, monkeypatch):
    load()
    monkeypatch.setattr(cache, "_VERSION", cache._VERSION + 1)
    assert load()


def test_unwritable_folder_warns(load, tmp_path):
    (tmp_path / "cache").write_text("a file, so that even root cannot make the folder")
    with pytest.warns(PushfoldWarning, match="PUSHFOLD_CACHE_DIR"):
        assert load()


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_failed_write_leaves_the_old_file(tmp_path, failure):
    (tmp_path / "chart").write_bytes(b"old")
    with pytest.raises(type(failure)), replacing(tmp_path / "chart") as file:
        file.write(b"half of the n")
        raise failure
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("chart", b"old")]


@pytest.mark.slow
def test_two_first_runs_at_once(start, tmp_path):
    for process in [start(*QUESTION, PUSHFOLD_CACHE_DIR=tmp_path / "new") for _ in range(2)]:
        assert_right_answer(process)
    assert "Counting" not in assert_right_answer(
        start(*QUESTION, PUSHFOLD_CACHE_DIR=tmp_path / "new")
    )


@pytest.mark.slow
def test_nowhere_to_keep_compiled_code(start, tmp_path):
    (tmp_path / "file").touch()
    nowhere = {
        "PUSHFOLD_CACHE_DIR": tmp_path / "file" / "tables",
        "NUMBA_CACHE_DIR": tmp_path / "file" / "code",
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
    }
    assert "Counting every match-up" in assert_right_answer(start(*QUESTION, **nowhere))


def test_heads_up_never_counts_three_ways(start, tmp_path):
    process = start("nash", "--stack", 10, "--verify", PUSHFOLD_CACHE_DIR=tmp_path / "new")
    process.communicate()
    assert process.returncode == 0
    for_dealing = {"board-ranks-v2.counts", "flushes-v2.counts"}
    assert {
        path.name for path in (tmp_path / "new").iterdir()
    } - SOLVES == TWO_WAY_FILES | for_dealing


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_while_counting_leaves_nothing_broken(start, tmp_path):
    process = start("nash", "--stacks", "9,9,9", PUSHFOLD_CACHE_DIR=tmp_path / "new")
    assert any("three-way" in line for line in process.stderr)
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 130
    assert set() < {path.name for path in (tmp_path / "new").iterdir()} - SOLVES <= TWO_WAY_FILES
