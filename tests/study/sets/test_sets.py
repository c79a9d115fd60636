"""Chart-set files, and the files that a set writes."""

import csv
import io
import shutil
import subprocess
import sys
from pathlib import Path

import matplotlib as mpl
import pandas as pd
import pytest
from conftest import SMALL_SET

import pushfold
from pushfold import InputError, PushfoldWarning, make_charts
from pushfold.report.charts.csv_tables import csv_bytes

pytestmark = pytest.mark.slow


HEAD = "format_version = 1\n"
RANGES = HEAD + "[breakeven.ranges]\n"


def written(tmp_path, text, name="set.toml"):
    (tmp_path / name).write_text(text, "utf-8")
    return tmp_path / name


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.mark.filterwarnings("ignore:A name has letters")
def test_names_stay_text_stay_inside_and_never_share_a_file(tmp_path):
    names = [
        "=1+1",
        "1+1",
        "../../x",
        "x",
        "X",
        "é",
        "e",
        "$a$",
        "<b>",
        "10-12",
        "NA",
        "鱼",
        "CON",
        "a" * 400,
    ]
    lines = "".join(f"'{name}' = 'top {2 * n + 2}%'\n" for n, name in enumerate(names))
    head = f"{HEAD}name = '../..'\nformats = ['csv', 'svg']\n"
    out = tmp_path / "a" / "out"
    files = make_charts(written(tmp_path, f"{head}[breakeven.ranges]\n{lines}"), out=out)
    ledgers = {file.with_name(".pushfold-files") for file in files}
    found = {tmp_path / name for name in contents(tmp_path)}
    assert found == {*files, *ledgers, tmp_path / "set.toml"}
    assert all(out in file.resolve().parents for file in files)
    assert len({file.name.lower() for file in files}) == len(files)
    tables = [pd.read_csv(file) for file in files if file.suffix == ".csv"][: len(names)]
    guarded = {"=1+1", "10-12", "NA"}
    assert [table["name"][0] for table in tables] == [f"'{n}" if n in guarded else n for n in names]
    pictures = "".join(file.read_text("utf-8") for file in files if file.suffix == ".svg")
    assert "against: $a$<" in pictures
    assert "against: &lt;b&gt;<" in pictures


@pytest.mark.parametrize(
    "text", ["=A1", "+EV", "-1", "@x", "\t=1", "1/2", "22:0.5", "Mar-1", "TRUE", "1e5"]
)
def test_csv_guards_what_a_spreadsheet_would_change(text):
    rows = list(
        csv.reader(io.StringIO(csv_bytes(pd.DataFrame({"name": [text, "22+,AKs"]})).decode()))
    )
    assert rows == [["name"], [f"'{text}"], ["22+,AKs"]]


def test_a_break_even_csv(small_set):
    (path,) = small_set.glob("*/breakeven-very-tight-no-ante.csv")
    table = pd.read_csv(path, index_col="hand")
    assert len(table) == 169
    row = table.loc["ATo", ["call_probability", "fold_probability", "equity", "break_even_bb"]]
    assert row.tolist() == pytest.approx([99 / 1225, 1126 / 1225, 0.35500179, 60.5546], rel=1e-6)
    assert (table["any_stack"] == table["break_even_bb"].isna()).all()
    assert table.loc["AA", "any_stack"]


def test_the_script_repeats_the_same_bytes(small_set, tmp_path):
    script = Path(__file__).parents[3] / "scripts" / "generate_charts.py"
    subprocess.run(
        [sys.executable, script, written(tmp_path, SMALL_SET), "--out", tmp_path / "out"],
        check=True,
    )
    assert contents(tmp_path / "out") == contents(small_set)


def test_the_users_matplotlib_settings_neither_matter_nor_change(tmp_path):
    plain = pushfold.solve_bluff(3, 1).save(tmp_path / "plain")
    with mpl.rc_context({"font.size": 30, "text.usetex": True, "figure.facecolor": "red"}):
        before = dict(mpl.rcParams)
        styled = pushfold.solve_bluff(3, 1).save(tmp_path / "styled")
        assert dict(mpl.rcParams) == before
    assert [file.read_bytes() for file in styled] == [file.read_bytes() for file in plain]


def test_somebody_elses_index_is_left_alone(tmp_path):
    written(tmp_path, "<p>My page", "index.html")
    with pytest.raises(InputError, match="not made by pushfold"):
        make_charts("bluffing", out=tmp_path)
    assert contents(tmp_path) == {Path("index.html"): b"<p>My page"}


def test_the_viewer_covers_earlier_sets_and_skips_damaged_ones(small_set, tmp_path):
    shutil.copytree(small_set, tmp_path / "out")
    (tmp_path / "out" / "broken").mkdir()
    (tmp_path / "out" / "broken" / "results.npz").write_bytes(b"PK\3\4 and no more")
    with pytest.warns(PushfoldWarning, match="damaged"):
        viewer = make_charts("bluffing", out=tmp_path / "out")[-1]
    assert "Very tight" in viewer.read_text("utf-8")
