"""The results file, of this version and of the earlier ones."""

import json
from dataclasses import fields, is_dataclass
from functools import reduce
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from pushfold import InputError
from pushfold.study.sets.games import games_of
from pushfold.study.sets.loading import load_set
from pushfold.study.sets.solving import solve_series, solve_set
from pushfold.study.sets.storage import read_results, write_results

RELEASED = Path(__file__).parents[2] / "release" / "stored" / "results.npz"
EVERY_KIND = """
format_version = 1
bluffing.bets = 1
breakeven = { top = 10, players = 3 }

[[nash]]
stacks = [6, 8]
others = 20
simple = true
open = { SB = { wide = "60%" } }
lock = "SB:BB=20%"

[[nash]]
spots = [[12, 7]]
no_small_blind = true
payouts = [50, 30, 20]
left = 5
average = 15
bounties = [5, 10]
"""


def differences(a, b, name="results"):
    """The names of the fields that differ. Values are kept to a thousandth."""
    if isinstance(a, np.ndarray):
        step = 5.1e-4 * name.endswith(".gains")
        return [] if a.shape == b.shape and np.allclose(a, b, 0, step, equal_nan=True) else [name]
    if isinstance(a, tuple) and len(a) == len(b):
        return [found for x, y in zip(a, b, strict=True) for found in differences(x, y, name)]
    if is_dataclass(a) and type(a) is type(b):
        pairs = [(getattr(a, f.name), getattr(b, f.name), f"{name}.{f.name}") for f in fields(a)]
        return [found for pair in pairs for found in differences(*pair)]
    return [] if a == b else [name]


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    path = tmp_path_factory.mktemp("every-kind") / "set.toml"
    path.write_text(EVERY_KIND)
    return solve_set(load_set(str(path)))


def test_every_kind_of_record_comes_back(solved, tmp_path):
    write_results(solved, tmp_path / "results.npz")
    read = read_results(tmp_path / "results.npz")
    assert not differences(solved, read)
    assert read.equilibrium(read.series[0]) is read.series[1]
    assert differences(read.series[0], read.series[1])


def test_the_schema_names_every_key_and_array_and_says_how_to_unpack_values(solved, tmp_path):
    write_results(solved, tmp_path / "results.npz")
    with np.load(tmp_path / "results.npz") as archive:
        names = {name.split(".")[-1] for name in archive} - {"index"}
        json.loads(archive["index"].tobytes(), object_hook=names.update)
        planes = archive["series.0.values"].astype(int)
    schema = (Path(__file__).parents[3] / "docs" / "formats.md").read_text("utf-8")
    assert {name for name in names if f"`{name}`" not in schema} == set()
    numbers = sum(plane * 256**byte for byte, plane in enumerate(planes))
    changes = np.where(numbers % 2, -(numbers + 1) / 2, numbers / 2)
    gains = changes.cumsum(axis=0)[:, :, 0] / 1000
    assert gains == pytest.approx(solved.series[0].gains, abs=5.1e-4)


@pytest.mark.slow
@pytest.mark.parametrize("version", [1, 3])
def test_a_flipped_bit_is_harmless_or_refused(version, solved, tmp_path):
    path = tmp_path / "results.npz"
    write_results(solved, path)
    whole = (RELEASED if version == 1 else path).read_bytes()
    path.write_bytes(whole)
    expected, refused = read_results(path), 0
    random = np.random.default_rng(version)
    # Half fall in the zip's directory, which no checksum covers.
    places = random.integers([0, whole.index(b"PK\1\2")], len(whole), (100, 2)).ravel()
    for place in places:
        damaged = bytearray(whole)
        damaged[place] ^= 1 << random.integers(8)
        path.write_bytes(damaged)
        try:
            assert not differences(expected, read_results(path))
        except InputError as error:
            refused += "is damaged" in str(error)
        else:
            places = places[1:]
    assert refused == len(places) > 100


@pytest.mark.parametrize(
    ("index", "named"),
    [
        ({"format_version": 5}, "later pushfold"),
        ({"format_version": 4}, "damaged"),
        ({"format_version": 3}, "damaged"),
        ({"format_version": 2}, "damaged"),
        ([], "damaged"),
    ],
)
def test_other_indexes_are_refused(index, named, tmp_path):
    np.savez(tmp_path / "results.npz", index=np.frombuffer(json.dumps(index).encode(), "u1"))
    with pytest.raises(InputError, match=named):
        read_results(tmp_path / "results.npz")


def test_version_1_opens_whole():
    results = read_results(RELEASED)
    with np.load(RELEASED) as archive:
        index = json.loads(archive["index"].tobytes())
        for name in set(archive) - {"index"}:
            part, number, field = name.split(".")
            stored = archive[name].cumsum(axis=0) / 1000 if field == "gains" else archive[name]
            np.testing.assert_array_equal(
                getattr(getattr(results, part)[int(number)], field), stored
            )
    for series, entry in zip(results.series, index["series"], strict=True):
        assert [decision.name for decision in series.decisions] == entry["decisions"]
    assert [series.outdated for series in results.series] == [False, False, False, True, True]
    assert [series.real_game_error.any() for series in results.series] == [0, 0, 0, 1, 1]
    assert results.in_chips(results.series[1]) is results.series[2]
    assert [game.name.removeprefix("Thursday game, ") for game in games_of(results)] == [
        "2 seats, chips",
        "Last three, 3 seats, ICM 50/30/20",
        "Last three, 3 seats, chips",
        "4 seats, chips",
    ]


def test_version_2_opens_whole(tmp_path):
    with ZipFile(RELEASED.parents[1] / "folders" / "a6e7012.zip") as folders:
        files = [Path(folders.extract(n, tmp_path)) for n in folders.namelist() if "npz" in n]
    checked = 0
    for file in files:
        results = read_results(file)
        with np.load(file) as archive:
            index = json.loads(archive["index"].tobytes())
            for name in set(archive) - {"index"}:
                part, number, *path = name.split(".")
                found, stored = (
                    reduce(getattr, path, getattr(results, part)[int(number)]),
                    archive[name],
                )
                if path == ["gains"]:
                    numbers = sum(plane.astype(int) << 8 * n for n, plane in enumerate(stored))
                    stored = np.where(numbers % 2, -numbers - 1, numbers).cumsum(axis=0) / 2000
                np.testing.assert_array_equal(found, stored)
        for series, entry in zip(results.series, index["series"], strict=True):
            for now, then in zip(series.decisions, entry["decisions"], strict=True):
                keys = ("seat", "all_in", "opener", "limped", "checks", "forced")
                assert json.dumps([getattr(now, k) for k in keys]) == json.dumps(
                    [then[k] for k in keys]
                )
                checked += 1
    assert checked > 50


def test_what_version_1_lacks_is_near_a_fresh_solve():
    old = read_results(RELEASED).series[1]
    new = solve_series(old.setting)
    assert old.decisions == new.decisions
    assert old.big_blind_worth == pytest.approx(new.big_blind_worth)
    assert old.reach == pytest.approx(new.reach, abs=0.02)
