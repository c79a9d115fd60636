"""`[[preflop]]` sections."""

import numpy as np
import pytest
from pypdf import PdfReader

import pushfold
from pushfold.cards import HANDS
from pushfold.solving.whole_round import solve_round
from pushfold.spot.nodes import nodes_of
from pushfold.study.sets.loading import load_set
from pushfold.study.sets.storage import read_results
from pushfold.viewer.page import viewer_data

SET = """
format_version = 2
name = "Rounds"

[[preflop]]
stacks = [10, 15]
sizes = { open = 2.5 }

[[preflop]]
spots = [[20, 12, 16]]
payouts = [65, 35]
open = "BTN=40%"
"""


def loaded(tmp_path, section):
    (tmp_path / "set.toml").write_text(f"format_version = 2\n[[preflop]]\n{section}")
    return load_set(str(tmp_path / "set.toml")).rounds


def test_a_stored_round_knows_which_decisions_were_only_on_the_way(tmp_path):
    (tmp_path / "set.toml").write_text(
        "format_version = 2\nformats = 'csv'\n"
        "[[preflop]]\nplayers = 4\nstacks = [8]\nafter = 'BTN all-in'"
    )
    files = pushfold.make_charts(tmp_path / "set.toml", out=tmp_path / "out")
    [stored] = read_results(files[0]).rounds
    assert [node.name for node in nodes_of(stored) if node.is_rough] == ["CO"]
    assert not stored.along(stored.start).rough
    [table] = viewer_data([read_results(files[0])])["tables"]
    assert table["locked"] == [0]


@pytest.mark.slow
def test_a_set_is_stored_drawn_and_not_solved_twice(tmp_path, monkeypatch, empty_cache):
    (tmp_path / "set.toml").write_text(SET)
    files = pushfold.make_charts(tmp_path / "set.toml", out=tmp_path / "out")
    assert sorted(path.suffix for path in files) == [
        *[".csv"] * 3,
        ".html",
        ".npz",
        ".pdf",
        *[".png"] * 3,
    ]
    stored, fresh = (
        read_results(files[0]).rounds,
        pushfold.solve_preflop([15, 15], sizes="open=2.5"),
    )
    assert stored[1].decisions == fresh._solution.decisions
    assert [d.actions for d in stored[1].decisions] == [
        d.actions for d in fresh._solution.decisions
    ]
    for name in ("strategy", "values", "assumed", "evs", "reach"):
        assert np.allclose(getattr(stored[1], name), getattr(fresh._solution, name), atol=0.002)
    [book] = [path for path in files if path.suffix == ".pdf"]
    text = " ".join(page.extract_text() for page in PdfReader(book).pages)
    assert "BB vs BTN's raise" in text
    assert "Every seat goes all-in" not in text

    before = [path.read_bytes() for path in files]
    empty_cache()
    monkeypatch.setattr("pushfold.preflop.solver.solve", None)
    pushfold.make_charts(tmp_path / "set.toml", out=tmp_path / "out")
    assert [path.read_bytes() for path in files] == before


def test_the_keys_of_nash(tmp_path):
    rounds = loaded(
        tmp_path,
        """players = 3
        stacks = 12
        others = 30
        seats = ["BTN", "SB"]
        antes = [0, 0.1]
        variants = [{ name = "Usual" }, { name = "Nit", lock = "BB:SB=5%" }]""",
    )
    assert len({each.place.label for each in rounds}) == 8
    assert {each.place.spot.table.stacks for each in rounds} == {(12, 30, 30), (30, 12, 30)}
    assert all(bool(each.setup.locks) == ("Nit" in each.place.label) for each in rounds)


def test_in_an_orbit_the_button_moves_and_each_player_keeps_a_bounty(tmp_path):
    section = (
        "spots = [[30, 8, 15]]\norbit = true\npayouts = [5, 3]\nbounties = [1, 2, 4]\nfuture = 1"
    )
    spots = [each.place.spot for each in loaded(tmp_path, section)]
    assert [spot.table.stacks for spot in spots] == [(30, 8, 15), (8, 15, 30), (15, 30, 8)]
    assert [spot.payoffs.simpler.heads for spot in spots] == [(1, 2, 4), (2, 4, 1), (4, 1, 2)]


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ("stacks = [10, 15]\nsimple = true", "only for"),
        ("stacks = [10, 15]\nsizes = 'open=1'", "sizes: The open size"),
        ("stacks = [10, 15]\nafter = 'SB raise 12'", "10 bb: 'SB raise 12' cannot happen"),
        ("stacks = { from = 2, to = 40, step = 0.1 }", "limit is 300"),
        ("stacks = [10, 15]\norbit = true", "orbit needs spots"),
        ("stacks = [10, 15]\nstarting_bounty = 10", "needs bounties"),
        ("stacks = [10, 15]\nsize = 2", "Did you mean 'sizes'"),
    ],
)
def test_refusals(tmp_path, section, message):
    with pytest.raises(pushfold.InputError, match=message):
        loaded(tmp_path, section)


@pytest.mark.parametrize(("version", "opens"), [(1, "K3o"), (2, "98s")])
def test_a_released_set_keeps_its_opening_ranges(tmp_path, version, opens):
    section = "[[nash]]\nplayers = 3\nstacks = [10, 15]\nopen = 'BTN=40%'"
    (tmp_path / "set.toml").write_text(f"format_version = {version}\n{section}")
    weights = load_set(str(tmp_path / "set.toml")).nash[0].opening.weights
    assert [hand for hand in ("K3o", "98s") if weights[HANDS.index(hand)]] == [opens]


@pytest.mark.slow
def test_a_table_whose_answers_to_a_rare_limp_circle_meets_its_limits():
    asked = load_set("final-table").rounds[-1]
    assert asked.place.spot.table.stacks == (5, 44, 9, 21, 14, 28)
    solved = solve_round(asked.setup)
    assert solved.converged
