"""The one cache of solves."""

import os
import random
import shutil

import pytest

import pushfold
from pushfold.solving import cache


@pytest.mark.parametrize(
    ("edited", "solves_again"),
    [
        ("nash/full/bunching.py", True),
        ("spot/payoffs/icm.py", True),
        ("preflop/flops/network.npz", True),
        ("report/wording.py", False),
        ("viewer/styles/page.css", False),
    ],
)
def test_only_an_edit_to_what_solves_empties_it(edited, solves_again, tmp_path, monkeypatch):
    before, copy = cache.solver_fingerprint(), tmp_path / "pushfold"
    shutil.copytree(cache._PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__"))
    (copy / edited).write_bytes((copy / edited).read_bytes() + b"EDITED = True\n")
    monkeypatch.setattr(cache, "_PACKAGE", copy)
    assert (cache.solver_fingerprint.__wrapped__() != before) == solves_again


def test_another_solver_does_not_use_an_entry(empty_cache, monkeypatch):
    assert [cache.solve_once("key", lambda n=n: n) for n in (1, 2)] == [1, 1]
    monkeypatch.setattr(cache, "solver_fingerprint", lambda: "next")
    assert cache.solve_once("key", lambda: 3) == 3


@pytest.mark.parametrize(
    ("command", "solver"),
    [("nash", "pushfold.nash.solver.search"), ("preflop", "pushfold.preflop.solver.solve")],
)
def test_another_hand_at_the_same_table_is_not_solved(
    cli, empty_cache, monkeypatch, command, solver
):
    first = cli(command, "--stack", 7, "--seat", "SB", "--hand", "K5o", "--json").json
    monkeypatch.setattr(solver, None)
    question = ("--stack", 1400, "--big-blind", 200, "--seat", "SB", "--hand", "98s", "--json")
    assert cli(command, *question).json["decisions"] == first["decisions"]
    with pytest.raises(TypeError):
        cli(command, "--stack", 7.1)


def test_a_set_and_a_command_share_a_solve(empty_cache, monkeypatch, tmp_path):
    (tmp_path / "a.toml").write_text(
        'format_version = 2\nformats = "csv"\n[[preflop]]\nstacks = [7]'
    )
    pushfold.make_charts(tmp_path / "a.toml", out=tmp_path)
    monkeypatch.setattr("pushfold.preflop.solver.solve", None)
    assert pushfold.solve_preflop([7, 7]).decision("SB").best("A5o").action == "all-in"


def test_a_kept_answer_loads_no_compiled_code(start, tmp_path):
    for _ in range(2):
        process = start("preflop", "--stack", 6.5, "--hand", "AA", PYTHONPROFILEIMPORTTIME=1)
        out, imports = process.communicate()
    assert out.startswith("AA, SB first in") and "numpy" in imports and "numba" not in imports


@pytest.mark.parametrize("size", [100, 100_000])  # in the index itself, and in a file of its own
def test_damage_anywhere_costs_only_time(empty_cache, size):
    chance = random.Random(size)
    value, solves = chance.randbytes(size), []

    def solve():
        solves.append(1)
        return value

    for turn in range(60):
        assert [cache.solve_once("key", solve) for _ in range(2)] == [value] * 2
        path = chance.choice(sorted(p for p in empty_cache.folder.rglob("*") if p.is_file()))
        content = bytearray(path.read_bytes())
        used = [place for place, byte in enumerate(content) if byte]
        content[chance.choice(used)] ^= 1 << chance.randrange(8)
        path.write_bytes(content if turn % 10 else content[: len(content) // 2])
    assert 5 < len(solves) <= 120


def test_it_keeps_to_its_size_and_drops_what_was_used_longest_ago(empty_cache, monkeypatch):
    monkeypatch.setattr(cache, "SIZE_LIMIT", 2_000_000)
    first = cache.solve_once("first", lambda: os.urandom(50_000))
    for number in range(100):
        cache.solve_once(number, lambda: os.urandom(50_000))
        assert cache.solve_once("first", None) == first
    assert sum(p.stat().st_size for p in empty_cache.folder.rglob("*") if p.is_file()) < 2_100_000
    assert cache.solve_once(0, lambda: "again") == "again"
