"""The viewer's reader of ranges, held to the Python's."""

import random
import warnings

import pytest

from pushfold import InputError, read_range
from pushfold.cards import HANDS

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
    "AA,AhKh": "AhKh",
    "AA,Zq": "Zq",
    "AAs": "AAs",
    "AA:2": "AA:2",
    "AA:0,5": ":0,5",
    "100:AA,83:44": "100:AA",
    "AKs-Q9s": "AKs-Q9s",
    "T9s+": "T9s+",
    "A5s+ Tx+": "Tx+",
    "9% AA": "9%",
    "AA 50%": "50%",
    "12,5%": "12,5%",
    "120%": "120%",
    "25": "25",
    "[50]AA": "[50]AA",
    "AA@0.5": "AA@0.5",
}


def python_weights(text):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        hands = read_range(text).hands
    return [hands.get(hand, 0) for hand in HANDS]


def test_the_common_notation(viewer):
    for text, weights in zip(COMMON, viewer.open().page.evaluate(READ, COMMON), strict=True):
        assert weights == pytest.approx(python_weights(text)), text


def test_the_rest_is_refused_by_name(viewer):
    messages = viewer.open().page.evaluate(READ, list(REFUSED))
    assert [message.split("”")[0][1:] for message in messages] == list(REFUSED.values())


def test_whatever_it_reads_the_python_reads_alike(viewer):
    pick = random.Random(17).choice

    def shape():
        return pick("AKQT9652") + pick("AKJT9532x") + pick(["", "s", "o"])

    def item():
        part = pick([shape(), shape(), f"{shape()}+", f"{shape()}-{shape()}", "top 9%", "30%"])
        part = pick(
            [part] * 9 + ["any two", "5%-9%", f"{pick('AKT')}x+", f"{shape()} to {shape()}"]
        )
        weighted = part + pick(
            [""] * 6 + [":0.5", ":35%", ":0", ":1", ": .25", ":44", " 5%", "@40"]
        )
        return pick([weighted] * 9 + [f"[40]{weighted}[/40]"])

    texts = [
        pick([",", ", ", " ", ";", "\n", "/", " and "]).join(item() for _ in range(pick([1, 2, 3])))
        + pick(["", "", "."])
        for _ in range(2000)
    ]
    read = zip(texts, viewer.open().page.evaluate(READ, texts), strict=True)
    accepted = {text: weights for text, weights in read if isinstance(weights, list)}
    assert 300 < len(accepted) < 1700
    for text, weights in accepted.items():
        try:
            assert weights == pytest.approx(python_weights(text)), text
        except (InputError, Warning) as doubt:
            pytest.fail(f"The viewer reads {text!r}, but: {doubt}")


def test_whole_hands_that_the_python_reads_are_read(viewer):
    pick = random.Random(5).choice
    parts = [
        "Ax+",
        "Kxs+",
        "Txo+",
        "Qx",
        "any two",
        "77+",
        "T9s+",
        "AJ+",
        "KQ",
        "A2s-A5s",
        "JTs-AKs",
    ]
    texts = [
        pick([", ", " and ", "/", " or "]).join(pick(parts) for _ in range(pick([1, 2, 3])))
        + pick(["", "."])
        for _ in range(400)
    ]
    for text, weights in zip(texts, viewer.open().page.evaluate(READ, texts), strict=True):
        try:
            expected = python_weights(text)
        except InputError:
            assert isinstance(weights, str), text
        else:
            assert weights == expected, text
