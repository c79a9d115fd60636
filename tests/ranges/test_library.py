import pytest

from pushfold import InputError, read_range

pytestmark = pytest.mark.filterwarnings("error")

# Laid out as Power-Equilab saves PreflopUserDefined.ini.
EQUILAB = """[Userdefined]
User-defined ranges
.Pushes
..10 bb
...CO {100:55+,AKs,83:44}
...BTN {22+}
..5 bb
...CO {33+}
.Calls
..BB #1 {KK+}
..Unfinished {}
"""


@pytest.fixture
def file(tmp_path):
    def write(content, name="ranges.txt"):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return f"@{tmp_path / name}"

    return write


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Pushes/10 bb/CO", "55+,44:0.83,AKs"),
        ("5 BB/co", "33+"),
        ("btn", "22+"),
        ("BB #1", "KK+"),
        ("Unfinished", "none"),
    ],
)
def test_equilab_by_the_end_of_a_name(file, name, text):
    assert read_range(f"{file(EQUILAB)}#{name}").text == text


@pytest.mark.parametrize(
    ("pick", "listed", "left_out"),
    [
        ("", ["5 ranges", "Pushes/10 bb/ CO, BTN", "Calls/ BB #1, Unfinished"], []),
        ("#CO", ["2 ranges", "10 bb/ CO", "5 bb/ CO"], ["BTN"]),
        ("#calls", ["No range", "BB #1"], ["Pushes"]),
        ("#UTG", ["'UTG'", "BTN", "BB #1"], []),
    ],
)
def test_without_one_match_the_names_are_listed(file, pick, listed, left_out):
    with pytest.raises(InputError) as refusal:
        read_range(file(EQUILAB) + pick)
    assert [text for text in listed + left_out if text in str(refusal.value)] == listed


@pytest.mark.parametrize(
    "content",
    [
        "Tight: QQ+, AKs\n25bb: 22+\n",
        "Tight = QQ+,AKs\n25bb = 22+\n",
        "Tight\tQQ+,AKs\n25bb\t22+\n",
        "Tight {QQ+,AKs}\n25bb {22+}\n",
        'name,range\nTight,"QQ+,AKs"\n25bb,22+\n',
        'Exported: 2024-01-31\n,,\nname,range,\n"Tight","QQ+,AKs",\n"25bb","22+",\n,,\n',
        "My ranges\n\nTight\nQQ+,\nAKs\n\n25bb\n22+\n",
        "[Tight]\nQQ+,AKs\n[25bb]\n22+\n",
        "# Tight\nQQ+,AKs\n# 25bb\n22+\n",
        '{"Tight": "QQ+,AKs", "25bb": "22+"}',
    ],
)
def test_names_as_people_write_them(file, content):
    path = file(content)
    assert [read_range(f"{path}#{name}").text for name in ("tight", "25bb")] == ["QQ+,AKs", "22+"]
    with pytest.raises(InputError, match="Tight, 25bb"):
        read_range(path)


def test_a_name_that_comes_twice_hides_neither_range(file):
    path = file("CO: AA\nCO: KK\n")
    assert [read_range(f"{path}#{name}").text for name in ("CO", "CO (2)")] == ["AA", "KK"]


def test_a_lone_named_range_needs_no_pick(file):
    assert read_range(file("Villain\nQQ+\n")).text == "QQ+"


@pytest.mark.parametrize(
    ("content", "pick", "named"),
    [
        ("AKx+\nQQ", "", "AKx+"),
        ("A1s,KK\nQQ", "", "A1s"),
        ("QQ\noops\nKK", "", "oops"),
        ("CO: AA\nKKs\nBTN: 22+", "#CO", "KKs"),
        ("CO: AA\nA1s,KK\nQQ\nBTN: 22+", "#CO", "A1s"),
        ("CO\nAA\nQW,KK\nQQ\nBTN\n22+", "#CO", "QW"),
        ("..CO {AA}\n..BTN {22+,A2", "#BTN", "'BTN'"),
        ("QQ+", "#CO", "one range"),
    ],
)
def test_a_slip_is_not_taken_for_a_name(file, content, pick, named):
    with pytest.raises(InputError) as refusal:
        read_range(file(content) + pick)
    assert named in str(refusal.value)


def test_a_path_may_hold_the_mark(file):
    assert read_range(file("AA", "table #2.txt")).text == "AA"
    assert read_range(file("CO: AA\nBB: KK", "table #3.txt") + "#BB").text == "KK"
