"""The docs' commands run, their links lead somewhere, and their tables are true."""

import doctest
import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import pushfold
from pushfold.cards import HANDS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(name):
    return (ROOT / name).read_text("utf-8")


def blocks():
    for page in PAGES:
        for block in re.findall(r"```(?:sh|console)\n(.*?)```", text_of(page), re.S):
            if re.match(r"(\$ )?pushfold ", block):
                yield pytest.param(block, id=f"{page.stem}: {block[:40]}")


def from_the_clone(word):
    """Commands run in an empty folder, and may name the samples that come with the source."""
    return re.sub(r"^@?(?=(docs|tests)/)", lambda start: f"{start[0]}{ROOT}/", word)


@pytest.mark.slow
@pytest.mark.parametrize("block", list(blocks()))
def test_commands_run_and_print_what_is_shown(cli, block):
    printed = ""
    for line in block.splitlines():
        if not line.removeprefix("$ ").startswith("pushfold "):
            # The last digit of a solve can differ between processors.
            shown, found = (
                re.split(r"(\d+\.\d+)", text) for text in (line, printed.split("\n")[0])
            )
            assert shown[::2] == found[::2]
            assert np.array(shown[1::2], float) == pytest.approx(
                np.array(found[1::2], float), abs=0.002
            )
            continue
        command, _, file = line.removeprefix("$ ").partition(" > ")
        run = cli(*map(from_the_clone, shlex.split(command)[1:]))
        assert run.status == 0, run.err
        assert "Warning" not in run.err
        printed = run.out
        if file:
            Path(file).write_text(printed, "utf-8")


def test_python_examples_print_what_is_shown(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for page in PAGES:
        if page.name != "python.md":  # pytest collects that one itself
            failed, _ = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
            assert not failed, page.name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https://)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.M)
            plain = [re.sub(r"[^\w -]", "", heading.lower()) for heading in headings]
            assert anchor in [heading.replace(" ", "-") for heading in plain]


def test_the_readme_lists_every_page():
    linked = re.findall(r"\]\(docs/([^)#]*)", text_of("README.md"))
    assert {page.name for page in PAGES[2:]} - set(linked) == set()


def test_the_notation_tables():
    read, refused = text_of("docs/ranges.md").split("## Two readings")
    rows = re.findall(r"^\| `(.*?)` \|.*\| (\d+) \|$", read, re.M)
    assert len(rows) > 10
    assert [pushfold.read_range(text).combos for text, _ in rows] == [int(n) for _, n in rows]
    for text in re.findall(r"^\| `(.*?)` \|", refused, re.M):
        with pytest.raises(pushfold.InputError):
            pushfold.read_range(text)


@pytest.mark.parametrize(
    "command",
    [
        "nash --stacks 9,8 --open SB=25% --call-scale 0.7 --payouts 5,3 --bounties 1",
        "preflop --stack 9",
        "icm --stacks 1,2 --payouts 3",
        "call K9o --against 20% --pot 2.5 --bet 25 --to-call 9 --posted 1",
        "call --against 20% --stacks 9,9",
        "bluff --pot 3 --bet 1 --value 20% --bluffs 10%",
        "breakeven --call 10% --hand AA",
        "equity AA KK",
        "range AA",
        "charts --list",
    ],
)
def test_every_json_key_is_documented(cli, command):
    keys = set()
    json.loads(cli(*command.split(), "--json").out, object_hook=keys.update)
    page = text_of("docs/formats.md")
    assert keys
    assert {key for key in keys - set(HANDS) if f"`{key}`" not in page} == set()


def test_every_public_name_exists_and_is_documented():
    for name in pushfold.__all__:
        assert getattr(pushfold, name).__name__ == name
        assert f"`{name}`" in text_of("docs/python.md")
