"""The viewer's reader of ranges, held to the Python's."""

import random
import warnings

import pytest
import range_texts

from pushfold import InputError, read_range
from pushfold.cards import HANDS
from pushfold.ranges.formats import FORMATS, format_range

pytestmark = pytest.mark.slow


READ = """async (texts) => {
  const [{ readRange }, { Unreadable }] =
    await Promise.all([import("ranges/reading.js"), import("ranges/parts.js")]);
  return texts.map((text) => {
    try { return readRange(text); }
    catch (error) { if (error instanceof Unreadable) return error.message; throw error; }
  });
}"""
COMMON = [
    *("66+,AT+,A8s+", "22+ A2s+ kqo", "QQ-77; AQs-A9s", "T9s-54s", "A5s \u2013 A2s", "Ax,Kxs"),
    *("A10s+,1010", "AK:0.5,QQ:25%", "77:0.355", "22+,55:0", "[50]AKs,AQs[/50],JJ+", "AA,\nKK,"),
    *("15%", "12.5 %", "top 20%,76s", "random", "none", "100%", "KA", "AKs+", "55"),
    *("Ax+", "Kxs+", "Qx-Kx", "any two", "Any two cards.", "ATC", "TT+ and AK.", "QQ+/AKs|AKo"),
    *(
        "22+ Tx+",
        "{JJ+,AK}",
        '"99+, AQ"',
        "22 to 66",
        "AA@50",
        "5%-10%",
        "0.9% KK+",
        "T9s+,JTs-AKs",
    ),
]
REFUSED = {
    "AA,AhAh": "AhAh",
    "AA,Zq": "Zq",
    "AAs": "AAs",
    "AA:2": "AA:2",
    "AA:0,55": "AA:0,55",
    "150:AA,83:44": "150:",
    "AKs-Q9s": "AKs-Q9s",
    "T9s+": "T9s+",
    "A5s+ Tx+": "Tx+",
    "9% AA": "9%",
    "AA 50%": "50%",
    "22,5%": "22,5%",
    "120%": "120%",
    "25": "25",
    "[50]AA": "[50]",
    "AA@0.5": "AA@0.5",
}


def python_weights(text):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        hands = read_range(text).hands
    return [hands.get(hand, 0) for hand in HANDS]


def read_alike(viewer, texts):
    """How many both read. They must refuse the same ones too."""
    count = 0
    for text, weights in zip(texts, viewer.open().page.evaluate(READ, texts), strict=True):
        try:
            expected = python_weights(text)
        except InputError:
            assert isinstance(weights, str), text
        else:
            assert weights == pytest.approx(expected), text
            count += 1
    return count


def test_it_reads_what_the_command_line_reads(viewer):
    # MonkerSolver's files need their lines, which a field does not keep.
    texts = [*COMMON, *(text for text in range_texts.READ if not text.startswith("AA\n"))]
    assert read_alike(viewer, texts) == len(texts)


def test_it_refuses_what_the_command_line_refuses_and_names_it(viewer):
    assert read_alike(viewer, [*REFUSED, *range_texts.REFUSED]) == 0
    messages = viewer.page.evaluate(READ, list(REFUSED))
    assert [message.split("”")[0][1:] for message in messages] == list(REFUSED.values())


def test_it_reads_what_we_write_for_other_tools(viewer):
    mixed = "QQ+,77:0.75,44:0.83,AKs,AhQh:0.25,KsQd"
    texts = [format_range(mixed, name) for name in FORMATS]
    assert read_alike(viewer, texts) == len(texts)


def test_random_ranges_are_read_alike(viewer):
    pick = random.Random(17).choice

    def shape():
        high, low = pick("AKQT9652"), pick("AKJT9532x")
        return pick([high + low + pick(["", "s", "o"])] * 5 + [f"{high}h{low}{pick('hd♠')}"])

    def item():
        part = pick([shape(), shape(), f"{shape()}+", f"{shape()}-{shape()}", "top 9%", "30%"])
        rarer = ["any two", "5%-9%", "7,5%", f"{shape()} to {shape()}", "T9s+", "JTs-AKs"]
        part = pick([part] * 12 + [f"{pick('AKT')}x{pick(['', 's', 'o'])}+"] * 3 + rarer)
        weights = [":0.5", ":35%", ":0", ":1", ": .25", ":44", " 5%", "@40", ":0,5"]
        weighted = part + pick([""] * 12 + weights)
        return pick([weighted] * 12 + [f"[40]{weighted}[/40]", f"83:{weighted}"])

    texts = [
        pick([",", ", ", " ", ";", "\n", "/", " and ", " or "]).join(
            item() for _ in range(pick([1, 2, 3]))
        )
        + pick(["", "", "."])
        for _ in range(3000)
    ]
    assert 500 < read_alike(viewer, texts) < 2500


def test_scraps_are_read_alike(viewer):
    scraps = random.Random(5)
    texts = [
        "".join(scraps.choices(range_texts.PIECES, k=scraps.randint(1, 6))) for _ in range(5000)
    ]
    assert read_alike(viewer, texts) > 50
