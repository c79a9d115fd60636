"""The docs' commands run, their links lead somewhere, and their tables are true."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import pushfold

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(name):
    return (ROOT / name).read_text("utf-8")


def blocks():
    for page in PAGES:
        for block in re.findall(r"```(?:sh|console)\n(.*?)```", text_of(page), re.S):
            if re.match(r"(\$ )?pushfold ", block):
                yield pytest.param(block, id=f"{page.stem}: {block[:40]}")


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
        run = cli(*shlex.split(command)[1:])
        assert run.status == 0, run.err
        assert "Warning" not in run.err
        printed = run.out
        if file:
            Path(file).write_text(printed, "utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_notation_tables():
    read, refused = text_of("docs/ranges.md").split("## Two readings")
    rows = re.findall(r"^\| `(.*?)` \|.*\| (\d+) \|$", read, re.M)
    assert len(rows) > 10
    assert [pushfold.read_range(text).combos for text, _ in rows] == [int(n) for _, n in rows]
    for text in re.findall(r"^\| `(.*?)` \|", refused, re.M):
        with pytest.raises(pushfold.InputError):
            pushfold.read_range(text)


def test_every_public_name_exists_and_is_documented():
    for name in pushfold.__all__:
        assert getattr(pushfold, name).__name__ == name
        assert f"`{name}`" in text_of("docs/python.md")


def test_ci_runs_the_readmes_test_command():
    assert text_of(".ci/run").splitlines()[-1] in text_of("README.md").splitlines()
