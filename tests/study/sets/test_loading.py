"""Reading chart-set files."""

import os
import warnings

import pytest

from pushfold import InputError, make_charts
from pushfold.study.sets.loading import BUNDLED, EXAMPLE, load_set

HEAD = "format_version = 2\n"
RANGES = HEAD + "[breakeven.ranges]\n"
NINE = HEAD + "[[nash]]\nplayers = 9\nstacks = { from = 2, to = 21.98, step = 0.02 }\n"
SIX = HEAD + "[[nash]]\nplayers = 6\nstacks = [5, 10]\n"


def written(tmp_path, text, name="set.toml"):
    (tmp_path / name).write_text(text, "utf-8")
    return tmp_path / name


def loaded(tmp_path, text):
    return load_set(str(written(tmp_path, text)))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[breakeven]\ntop = [5]", "format_version = 2"),
        ("format_version = 3\nnew_key = 1", "upgrade"),
        (HEAD, "no chart"),
        (HEAD + "name = \u201cMine\u201d", "straight quotes"),
        (HEAD + "antse = [0]", "Did you mean 'antes'"),
        (HEAD + "[breakeven]\nperfekt = true", "Did you mean 'perfect'"),
        (HEAD + "[breakeven]\nperfect = 'yes'", "true or false"),
        (HEAD + "[breakeven]\ntop = [120]", "120"),
        (HEAD + "[breakeven]\ntop = [nan]", "nan"),
        (HEAD + "[breakeven]\ntop = {from = 5, to = 50}", "step"),
        (HEAD + "[breakeven]\ntop = {from = 0, to = 100, step = 1e-7}", "limit"),
        (HEAD + "antes = [0, 0.1]\n[breakeven]\ntop = {from = 0, to = 100, step = 0.03}", "5,000"),
        (HEAD + "antes = [-1]\n[breakeven]\ntop = 5", "antes: The ante '-1'"),
        (HEAD + "formats = ['jpg']\n[breakeven]\ntop = 5", "png, csv, svg, pdf"),
        (HEAD + "breakeven = 5", "table"),
        (RANGES + "Good = 'AA'\nBad = 'AAs'", "'Bad': 'AAs'"),
        (RANGES + "Number = 22", "text"),
        (RANGES + "Gone = '@gone.txt'", "gone.txt"),
        (HEAD + "[call]\ntop = [0]", "no push to call"),
        (HEAD + "[[nash]]\nplayers = 11\nstacks = [5, 6]", "2 to 10"),
        (HEAD + "[[nash]]\nstacks = [0.4, 6]", "start above"),
        (HEAD + "[[nash]]\nstacks = [5, 6]\nsheets = [7]", "7 is not one"),
        (HEAD + "[[nash]]\nstacks = [5, 6]\npayouts = [1, 2]", "rise"),
        (RANGES + r'V = "@C:\Users\me\villain.txt"', "single quotes"),
        (RANGES + r'V = "@C:\ranges\tight.txt"', "single quotes"),  # valid TOML: \r and \t
        (SIX + r'open = "CO=@ranges\btn.txt"', "single quotes"),
        (HEAD + "[breakeven]\nplayers = 6\nperfect = true", "heads-up only"),
        (HEAD + "[breakeven]\nplayers = 6\nseat = 'BB'\ntop = 5", "cannot push first in"),
        (HEAD + "[breakeven]\novercall = 'AA'\ntop = 5", "second caller"),
        (HEAD + "[call]\nplayers = 6\ntop = 5", "Unknown key 'players'"),
        (HEAD + "[[nash]]\nplayers = 3\nstacks = [10, 10, 10]", "spots = [["),
        (HEAD + "[[nash]]\nspots = [28, 7, 18]", "brackets of its own"),
        (HEAD + "[[nash]]\nspots = [[28]]", "2 to 10 stacks"),
        (HEAD + "[[nash]]\nspots = [[0.3, 0.3]]", "has a decision"),
        (HEAD + "[[nash]]\nplayers = 4\nspots = [[28, 7, 18]]", "players is 4"),
        (SIX + "spots = [[28, 7, 18]]", "Drop one"),
        (SIX + "others = 0.4", "others: start above"),
        (SIX + "swept = 'pusher'", "needs others"),
        (SIX + "others = 30\nswept = 'pusher'\nseats = 'BB'", "has a decision"),
        (SIX + "open = 'BB=25%'", "big blind cannot open"),
        (SIX + "open = 'CO=none'", "empty"),
        (SIX + "open = {}", "names no seat"),
        (SIX + "open = 'CO=25%'\nopen_size = 1.5", "below the minimum"),
        (SIX + "open = 'CO=25%'\nopen_size = 5", "whole stack"),
        (SIX + "open = 'CO=25%'\nothers = 2", "whole stack"),
        (SIX + "open = 'CO=25%'\nlimp = 'SB=50%'", "not both"),
        (SIX + "open_size = 2.5", "needs open"),
        (SIX + "open = 'CO=25%'\nlock = 'LJ=10%'", "has folded"),
        (SIX + "lock = 'BB:any=10%'\nlocks = 'SB=10%'", "Keep one"),
        (SIX + "call_scale = 70", "call scale"),
        (SIX + "bounties = 10", "payouts"),
        (SIX + "payouts = [5, 3]\nleft = 10\naverage = 1", "no chips"),
        (SIX + "compare_chips = true", "needs payouts"),
        (SIX + "variants = [{ call_scale = 0.7 }]", "needs a name"),
        (SIX + "variants = [{ name = 'A', players = 3 }]", "Unknown key 'players'"),
        (SIX + "variants = [{ name = 'A', call_scale = -1 }]", "variants: 'A'"),
        (SIX + "variants = [{ name = 'A' }, { name = 'A', call_scale = 2 }]", "named 'A'"),
        (NINE + "others = 30", "9,000 solves, which would take 30.0 GB. The limit is 1,200"),
        (NINE + f"antes = {[n / 100 for n in range(20)]}", "20,000 solves"),
        (HEAD + "#" * 2**20, "1 MB"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_is_refused_before_any_work(tmp_path, text, named):
    with pytest.raises(InputError) as refusal:
        make_charts("bluffing", written(tmp_path, text), out=tmp_path / "out")
    assert named in str(refusal.value)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    text = RANGES + '"Régulier" = """22\u201366,\nAK"""\n'
    expected = load_set(str(written(tmp_path, text)))
    (tmp_path / "set.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert load_set(str(tmp_path / "set.toml")) == expected
    assert expected.pushes.ranges == {"Régulier": ("66-22,AKs,AKo", None)}


def test_chips_rankings_and_range_files(tmp_path):
    written(tmp_path, "QQ+", "villain.txt")
    top = "big_blind = 200\nantes = [25]\nbb_antes = [200]\nranking = 'equity'\n"
    found = load_set(
        str(written(tmp_path, f"{HEAD}{top}[call]\ntop = 3\nranges.V = '@villain.txt'"))
    )
    assert found.calls.ranges == {"V": ("QQ+", None), "Top 3%": ("88+", "equity")}
    assert [(blinds.ante, blinds.bb_ante) for blinds in found.calls.blinds] == [(0.125, 0), (0, 1)]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[breakeven]\ntop = [0.1, 0.2]", 'write 10, and for the narrow top write "0.1%"'),
        ("[breakeven]\ntop = { from = 0.5, to = 1, step = 0.25 }", "a share or a percentage"),
        ("[breakeven]\ntop = '0.1%'", "too narrow"),
        ("[[nash]]\nplayers = 3\nstacks = [28, 7, 18]", "spots = [[28, 7, 18]]"),
        ("[[nash]]\nplayers = 3\nstacks = [28, 18, 7]", "stacks = [7, 18, 28]"),
        ("[[nash]]\nstacks = [28, 7, 18]", "depths or one table"),
        ("[[nash]]\nspots = [[1500, 150]]", '"1500bb"'),
        ("big_blind = 200\n[[nash]]\nstacks = [1000, 2000]", "write 10,"),
        ("big_blind = 200\n[[nash]]\nspots = [[1400, 180]]", "write 7,"),
        ("big_blind = 200\n[[nash]]\nstacks = [5, 6]\nothers = 6000", "write 30,"),
        ("big_blind = 200\nbb_antes = [1]\n[call]\ntop = 50", "write 1bb"),
        ("antes = [12.5]\n[call]\ntop = 50", "write 12.5%"),
        ("[[nash]]\nstacks = [5, 6]\npayouts = [100, 100]", "Nothing is at stake"),
        ("[[nash]]\nstacks = [5, 6]\npayouts = '530x9'", "9x530"),
        ("[[nash]]\nstacks = [5, 6]\npayouts = '12.500 8.200'", "12500, 8200"),
        ("[[nash]]\nstacks = [5, 6]\npayouts = [5, 3]\nbounties = '€12,50'", "€12.5"),
    ],
)
@pytest.mark.parametrize("version", [1, 2])
def test_what_may_not_be_meant_is_refused(tmp_path, version, text, named):
    with pytest.raises(InputError) as refusal:
        loaded(tmp_path, f"format_version = {version}\n{text}")
    assert named in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        "[breakeven]\ntop = ['0.5%', '1%']",
        "[breakeven]\ntop = [0.5, 5]",
        "[[nash]]\nplayers = 3\nstacks = [5, 10, 15]",
        "[[nash]]\nplayers = 3\nstacks = [5, 10, 20]",
        "[[nash]]\nstacks = [20, 15, 10, 8]",
        "big_blind = 200\n[[nash]]\nspots = [['1400bb', '180bb']]",
        r'''bluffing.bets = 1 # "@C:\ranges\tight.txt"''',
    ],
)
def test_plain_files_raise_no_doubt(tmp_path, text):
    with warnings.catch_warnings(record=True) as doubts:
        warnings.simplefilter("always")
        loaded(tmp_path, HEAD + text)
    assert not doubts


@pytest.mark.filterwarnings("error")
def test_the_bundled_sets_load_without_a_doubt():
    files = {path.stem for path in EXAMPLE.parent.glob("*.toml")}
    assert files == {*BUNDLED, "example"}
    for name in BUNDLED:
        assert load_set(name).name.lower().replace(" ", "-") == name


def test_every_line_that_the_example_comments_out_is_a_key(tmp_path):
    """With its comment marks gone, the example's last table is valid too."""
    text = EXAMPLE.read_text("utf-8")
    tables = text[text.index("# [[nash]]") :].replace("\n# ", "\n").removeprefix("# ")
    keys = "\n".join(line for line in tables.splitlines() if "=" in line or line.startswith("["))
    assert len(loaded(tmp_path, HEAD + keys).nash) > 4


def test_a_file_name_that_is_not_utf_8_names_a_book(tmp_path):
    try:
        path = written(tmp_path, f"{HEAD}bluffing.bets = 1", os.fsdecode(b"caf\xe9.toml"))
    except (OSError, UnicodeError):
        pytest.skip("this system takes no such name")
    assert tmp_path / "caf" / "caf.pdf" in make_charts(path, out=tmp_path)


def test_openers_in_each_form(tmp_path):
    forms = ["'CO=QQ+'", "{ CO = 'QQ+' }", "['CO=QQ+']"]
    found = {loaded(tmp_path, f"{SIX}open = {form}\nopen_size = 2.5").nash for form in forms}
    [[setting]] = found
    assert (setting.opening.seat, setting.opening.bet, sum(setting.opening.weights)) == (2, 2.5, 3)
    named = loaded(tmp_path, SIX + "limp = { BTN = { tight = '10%', loose = '50%' }, SB = '22+' }")
    assert [setting.opening_text for setting in named.nash] == [
        "BTN limps 10% (tight)",
        "BTN limps 50% (loose)",
        "SB limps 6%",
    ]


def test_variants_share_their_twins(tmp_path):
    text = """payouts = [50, 30, 20]
        compare_chips = true
        average = 20
        variants = [{ name = "Early", left = 50 }, { name = "Late", left = 10 }]"""
    assert [s.variant for s in loaded(tmp_path, SIX + text).nash] == ["Early", "Late", "Chips"]
    text = "variants = [{ name = 'Tight', call_scale = 0.7 }, { name = 'Nit', lock = 'BB:any=5%' }]"
    tight, nit, equilibrium = loaded(tmp_path, SIX + text).nash
    assert (tight.opponents.call_scale, equilibrium.variant) == (0.7, "Equilibrium")
    assert [decision.name for decision, _ in nit.opponents.locks] == [
        f"BB:{seat}" for seat in ("LJ", "HJ", "CO", "BTN", "SB")
    ]
    assert not equilibrium.opponents


def test_a_dead_small_blind(tmp_path):
    [setting] = loaded(tmp_path, SIX + "no_small_blind = true").nash
    assert setting.positions[-3:] == ("CO", "BTN", "BB")
    assert setting.spot(10).table.posted == (0, 0, 0, 0, 0, 1)
