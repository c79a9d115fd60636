"""What was released keeps working. Anything may be added, and nothing may go or change meaning."""

import json
import os
import shlex
import shutil
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from release import surface
from release.surface import SET_FOLDER, STORED

import pushfold

OFFERED = json.loads((surface.HERE / "offered.json").read_text("utf-8"))

# It counted chips that cannot be won. CHANGELOG.md has the upgrade step.
CORRECTED = ["call K9o --against 20% --pot 2.5 --bet 25 --to-call 9"]


def offered(part):
    return pytest.mark.parametrize(("name", "then"), OFFERED[part].items(), ids=list(OFFERED[part]))


def assert_in_order(now, then):
    assert [item for item in now if item in then] == then


def assert_same_calls_work(now, then):
    def by_position(parameters):
        return [p["name"] for p in parameters if p["kind"] != "KEYWORD_ONLY"]

    assert by_position(now)[: len(by_position(then))] == by_position(then)
    released = {parameter["name"]: parameter for parameter in then}
    assert set(released) <= {parameter["name"] for parameter in now}
    for parameter in now:
        if old := released.get(parameter["name"]):
            assert old.items() <= parameter.items()  # one that had no default may gain one
        else:
            assert "default" in parameter or parameter["kind"].startswith("VAR")


def assert_same_json(now, then, exact, path=""):
    """Keys may be added and a null may be filled. Values are held only if `exact`."""
    if isinstance(then, dict):
        assert set(then) <= set(now), path
        for key in then:
            assert_same_json(now[key], then[key], exact, f"{path}.{key}")
    elif path.endswith(".notes"):
        assert isinstance(now, list) and all(isinstance(note, str) for note in now)
    elif isinstance(then, list):
        if path == ".decisions":  # there may be more, and their names say which is which
            now = [item for item in now if item["name"] in {old["name"] for old in then}]
        assert len(now) == len(then), path
        for number, pair in enumerate(zip(now, then, strict=True)):
            assert_same_json(*pair, exact, f"{path}.{number}")
    elif then is not None:
        assert type(now) is type(then) or {type(now), type(then)} == {int, float}, path
        if exact or type(then) is int or path.endswith((".name", ".position", ".unit")):
            assert now == (pytest.approx(then, rel=1e-9) if type(then) is float else then), path


@offered("functions")
def test_functions_take_the_same_arguments(name, then):
    assert name in pushfold.__all__
    assert_same_calls_work(surface.parameters(getattr(pushfold, name)), then)


def test_the_classes_are_still_public():
    assert set(OFFERED["classes"]) <= set(pushfold.__all__)
    assert issubclass(pushfold.InputError, ValueError)
    assert issubclass(pushfold.PushfoldWarning, Warning)


@pytest.fixture(scope="module")
def results():
    return surface.results()


@offered("results")
def test_results_keep_their_fields_and_methods(results, name, then):
    result, found = results[name], surface.classes(results[name])
    assert isinstance(result, getattr(pushfold, then["type"]))
    for path, old in then["classes"].items():
        assert set(old["fields"]) <= set(found[path]["fields"])
        assert set(old["attributes"]) <= set(found[path]["attributes"])
        for method, parameters in old["methods"].items():
            assert_same_calls_work(found[path]["methods"][method], parameters)
    assert set(then["classes"][""]["fields"]) <= set(result.to_dict())
    assert set(then["columns"]) <= set(result.to_frame().columns)
    with pytest.raises(FrozenInstanceError):
        setattr(result, then["classes"][""]["fields"][0], None)


@offered("flags")
def test_commands_keep_their_flags(cli, name, then):
    assert then.items() <= surface.flags(cli(*name.split(), "--help").out).items()


@offered("answers")
def test_commands_give_the_same_json(cli, name, then):
    if name in CORRECTED:
        assert cli(*shlex.split(name), "--json").status == 2
        return
    # A solve stops within a tolerance, and its model may be improved: tests/nash holds its values.
    assert_same_json(cli(*shlex.split(name), "--json").json, then, not name.startswith("nash"))


@pytest.mark.slow
@offered("saved")
def test_saved_answers_keep_their_formats_and_columns(cli, name, then):
    files = cli(*shlex.split(name), "--out", "saved", "--paper", "letter", "--json").json["files"]
    written = {path.suffix: path for path in map(Path, files) if path.stat().st_size}
    assert set(then) <= set(written)
    assert_in_order(surface.columns(written[".csv"]), then[".csv"])


def test_the_bundled_sets_keep_their_names(cli):
    assert set(OFFERED["bundled"]["sets"]) <= set(cli("charts", "--list", "--json").json["sets"])


def assert_same_files(folder):
    now, then = surface.listing(folder), OFFERED["files"][folder.name]
    assert set(then) - set(now) == set()
    for name, columns in then.items():
        assert now[name][: len(columns)] == columns, name  # a spreadsheet finds them by place


@pytest.mark.slow
def test_the_default_set_keeps_its_files(tmp_path):
    pushfold.make_charts(out=tmp_path)
    assert_same_files(tmp_path / "heads-up")


@pytest.fixture
def stored(tmp_path):
    """An output folder as the release left it, less what is drawn from the results."""
    (tmp_path / SET_FOLDER).mkdir()
    shutil.copy(STORED / "results.npz", tmp_path / SET_FOLDER)
    return tmp_path


@pytest.mark.slow
@pytest.mark.filterwarnings("error::pushfold.PushfoldWarning")
def test_a_stored_set_builds_over_its_stored_results(stored):
    pushfold.make_charts(STORED / "set.toml", out=stored)
    assert_same_files(stored / SET_FOLDER)


@pytest.mark.slow
@pytest.mark.filterwarnings("error::pushfold.PushfoldWarning")
def test_stored_results_open_in_the_viewer_at_stored_addresses(stored):
    if not surface.browser_path():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium or Chrome on the PATH")
    pushfold.make_charts("bluffing", out=stored)  # the viewer takes in every set in the folder
    kept = stored / SET_FOLDER / "results.npz"
    assert kept.read_bytes() == (STORED / "results.npz").read_bytes()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=surface.browser_path(), args=["--disable-background-networking"]
        )
        shown = {address: surface.grid_at(browser, stored, address) for address in OFFERED["grids"]}
    assert shown == OFFERED["grids"]
