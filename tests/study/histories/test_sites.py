"""Seeded hands, written out in each site's words and read back."""

import random
import re

import pytest
from dealer import dealt, dealt_at_random
from site_writers import WRITERS, coinpoker, ignition, ipoker

from pushfold.study.histories.hand import Unread
from pushfold.study.histories.reading import read_histories

# With both blinds posted, and no big-blind ante, which Ignition does not have.
HANDS = [
    text
    for text, _, _ in map(dealt_at_random, range(1, 500))
    if re.search(r"small blind.*\n.*big blind.*\n\*\*\* HOLE", text)
]


@pytest.fixture
def read(tmp_path):
    def read(*texts):
        (tmp_path / "hands.txt").write_text("\n\n".join(texts) + "\n", "utf-8")
        return list(read_histories([tmp_path / "hands.txt"]))

    return read


def written(writer, text):
    return "\n".join(writer(text))


def facts(found):
    hand = found.hand
    return hand.stakes, hand.has_small_blind, hand.stacks, hand.cards, found.betting[:2]


@pytest.mark.parametrize("writer", WRITERS)
def test_a_hand_written_out_and_read_back_is_the_same(read, writer):
    assert len(HANDS) > 150
    texts = [written(writer, text) for text in HANDS]
    for found, known, text in zip(read(*texts), read(*HANDS), texts, strict=True):
        assert not isinstance(found, Unread), (found.reason, text)
        assert (found.hand.id, facts(found)) == (known.hand.id, facts(known)), text


@pytest.mark.parametrize("writer", WRITERS)
def test_a_damaged_hand_is_listed_and_never_misread(read, writer):
    """A post or a play is lost, or has another amount, or the hand is cut off."""
    chance, refused = random.Random(writer.__name__), 0
    sound = dealt([700, 800], "a", number=9000)
    for text in HANDS[:120]:
        [known], rows = read(text), writer(text)
        first = max(n for n, row in enumerate(rows) if re.match("Seat|Asiento|Lugar|<player ", row))
        row = chance.randrange(first + 1, len(rows) - 1)
        rows[row : row + 1 if chance.random() < 0.7 else None] = chance.choice(
            [[], [re.sub(r'(?<=[ "])(\d+)(?![:\d]|" player)', r"7\1", rows[row])]]
        )
        found, after = read("\n".join(rows), written(writer, sound))
        assert after.hand.id == "9000"
        refused += isinstance(found, Unread)
        if not isinstance(found, Unread) and found.hand.cards:
            assert facts(found) == facts(known), "\n".join(rows)
    assert refused > 70


def test_coinpoker_writes_a_blind_for_a_seat_with_no_chips_left(read):
    text = dealt([900, 7, 900], "a", ante=10)
    extra = written(coinpoker, text).replace(
        "P2: posts big", "P1: posts small blind 50\nP2: posts big"
    )
    assert facts(*read(extra)) == facts(*read(text))


def test_ignition_may_repeat_a_line_and_says_who_timed_out(read):
    text = dealt([900, 900, 900], "f 300 f")
    odd = re.sub("(.*Raises.*\n)", r"\1\1\1", written(ignition, text))
    [found] = read(odd.replace("[ME] : Folds", "[ME] : Folds(timeout)"))
    assert (facts(found), found.hand.timed_out) == (facts(*read(text)), (0,))


@pytest.mark.parametrize("entity", ['"Zed"', 'SYSTEM "secret.txt"'])
def test_xml_with_entities_is_refused(read, entity):
    text = written(ipoker, dealt([900, 900], "a")).replace("P1", "&e;")
    [refused] = read(f'<?xml version="1.0"?>\n<!DOCTYPE session [<!ENTITY e {entity}>]>\n{text}')
    assert "entities" in refused.reason


def test_a_name_in_xml_cannot_add_a_line(read):
    text = written(ipoker, dealt([900, 900], "a")).replace("P1", "x&#10;P0: folds")
    assert read(text)[0].hand.names == ("P0", "x P0: folds")
