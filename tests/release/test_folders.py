"""Output folders as each release left them, and the seats that their users meant.

Each zip in `folders/` is what that commit built from the set files beside it, less the viewer.
"""

import shutil
from pathlib import Path

import pytest

from pushfold import InputError, make_charts
from pushfold.study.sets.loading import load_set
from pushfold.study.sets.storage import read_results

FOLDERS = Path(__file__).parent / "folders"
SETS = {"5636a7c": "first", "a6e7012": "second"}


@pytest.fixture(params=SETS)
def release(request, tmp_path):
    shutil.unpack_archive(FOLDERS / f"{request.param}.zip", tmp_path)
    return request.param


@pytest.mark.slow
def test_its_folders_are_built_in_after_the_upgrade_step(release, tmp_path):
    name = SETS[release]
    before = read_results(tmp_path / name / "results.npz")
    with pytest.raises(InputError, match=r"keep any results\.npz"):
        make_charts(FOLDERS / f"{name}.toml", FOLDERS / "pictures.toml", out=tmp_path)
    for path in tmp_path.glob("*/*"):
        if path.name != "results.npz":
            path.unlink()
    make_charts(FOLDERS / f"{name}.toml", FOLDERS / "pictures.toml", out=tmp_path)
    after = read_results(tmp_path / name / "results.npz")
    assert after.origin and not before.origin
    for old, new in zip(before.series, after.series, strict=True):
        assert old.setting == new.setting
        assert (old.setting.label, old.setting.opponents.description) == (
            new.setting.label,
            new.setting.opponents.description,
        )
        assert set(old.decisions) <= set(new.decisions)


def test_stored_results_keep_their_chairs(release, tmp_path):
    series = read_results(tmp_path / SETS[release] / "results.npz").series
    if release == "5636a7c":
        assert series[0].decisions[0].title == "UTG first in"
        return
    assert [each.decisions[0].title for each in series[:2]] == [
        "UTG+1 over UTG's raise",
        "LJ over UTG+1's raise",
    ]
    assert series[2].setting.opponents.label == "BB:UTG at 3%"


@pytest.mark.parametrize(
    ("then", "now"),
    [
        ("players = 8\nopen = 'UTG+1=9%'", "players = 8\nopen = 'UTG=9%'"),
        (
            "players = 8\nlimp = {UTG = '5%', utg1 = '9%'}",
            "players = 8\nlimp = ['UTG=5%', 'UTG=9%']",
        ),
        ("players = 8\nothers = 30\nseats = ['UTG2']", "players = 8\nothers = 30\nseats = 'UTG+1'"),
        ("players = 8\nlock = {'UTG2:UTG1' = 'AA'}", "players = 8\nlock = 'UTG1:UTG=AA'"),
        (
            "players = 7\nvariants = [{name = 'UTG2', locks = ['BB:UTG2=@UTG2.txt']}]",
            "players = 7\nvariants = [{name = 'UTG2', locks = ['BB:UTG=AA']}]",
        ),
        (
            "players = 6\nno_small_blind = true\nopen = 'UTG2=9%'",
            "players = 6\nno_small_blind = true\nopen = 'UTG=9%'",
        ),
        ("players = 9\nopen = 'UTG1=9%'", "players = 9\nopen = 'UTG+1=9%'"),
        ("players = 3\npayouts = [5, 3, 2, 1]", "players = 3\npayouts = [5, 3, 2, 1]\nleft = 3"),
    ],
)
def test_a_set_file_of_version_1_means_what_it_did(tmp_path, then, now):
    (tmp_path / "UTG2.txt").write_text("AA")
    settings = []
    for version, keys in ((1, then), (2, now)):
        ranking = "ranking = 'sklansky-chubukov'" * (version > 1)  # openers had no other then
        text = f"format_version = {version}\n{ranking}\n[[nash]]\nstacks = [9, 12]\n{keys}"
        (tmp_path / "set.toml").write_text(text)
        settings.append(load_set(str(tmp_path / "set.toml")).nash)
    assert settings[0] == settings[1]


def test_its_break_even_seat_too():
    assert load_set(str(FOLDERS / "second.toml")).pushes.seats == (0,)
