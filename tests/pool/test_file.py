"""The pool file, as it is written, edited, saved and damaged."""

from pathlib import Path

import numpy as np
import pytest

import pushfold
from pushfold.pool.file import pool_of, read_pool, text_of
from pushfold.pool.turns import Facing

BUNDLED = (Path(pushfold.__file__).parent / "pool" / "low-stakes.toml").read_text()
WRITTEN = """\
format_version = 1
name = "Café regulars"

[first-in]
limp = "30%"
raise = 0.05
all-in = "10%"

[against-an-all-in]
call = "8%"
"""


def test_the_bundled_pool_is_written_back_as_it_is():
    def plain(text):
        return [line for line in text.splitlines() if not line.startswith("#")]

    assert plain(text_of(read_pool("low-stakes"))) == plain(BUNDLED)
    assert len(BUNDLED) < 8000


def test_a_player_can_write_one():
    pool = pool_of(WRITTEN, "mine")
    assert pool.habits[Facing.NOBODY].usual_shares == pytest.approx([0.55, 0.3, 0.05, 0.1])
    assert pool.habits[Facing.ALL_IN].usual_shares[1] == pytest.approx(0.08, abs=1e-6)
    assert [each.trust for each in pool.habits] == [1, 0, 0, 1, 0, 0]
    assert "says little of their play against a limp" in pool.description


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_as_an_editor_saves_it(tmp_path, encoding, newline):
    (tmp_path / "pool.toml").write_text(WRITTEN, encoding, newline=newline)
    assert read_pool(tmp_path / "pool.toml") == read_pool(tmp_path) == pool_of(WRITTEN, "")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format_version = 1", "format_version = 2\nnew = 1", "upgrade"),
        ("format_version = 1", "", "must begin with"),
        ('"30%"', '"95%"', "add up to 110%"),
        ('"30%"', "30", 'as "30%"'),
        ('"30%"', "30%", "not valid TOML"),
        ('"8%"', '"-8%"', "share of calls"),
        ("limp", "limps", "Did you mean 'limp'"),
        ("[first-in]", "[first-inn]", "Did you mean 'first-in'"),
        ("raise = 0.05", "plays.hands = { aces = nan }", "from -100 to 100"),
        ('"Café regulars"', "7", "text in quotes"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, old, new, cause):
    (tmp_path / "mine.toml").write_text(WRITTEN.replace(old, new), "utf-8")
    with pytest.raises(pushfold.InputError, match=rf"(?s)mine\.toml.*{cause}"):
        read_pool("mine.toml", folder=tmp_path)


def test_a_file_that_is_cut_short_is_refused():
    last_line = BUNDLED.rindex("decisions")
    line_ends = [n for n in range(last_line) if BUNDLED[n] == "\n"]
    for end in (*line_ends, *np.random.default_rng(37).integers(last_line, size=100)):
        with pytest.raises(pushfold.InputError):
            pool_of(BUNDLED[:end], "")
