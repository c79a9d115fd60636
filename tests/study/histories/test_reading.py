"""The samples hold one hand, made up, as each site would write it."""

import random
import re
from pathlib import Path

import pytest
from dealer import dealt, dealt_at_random

import pushfold
from pushfold.study.histories.hand import Move, Unread
from pushfold.study.histories.reading import read_histories
from pushfold.study.histories.splitting import split_hands

SAMPLES = Path(__file__).parent / "samples"
SITES = {
    "pokerstars.txt": "PokerStars",
    "ggpoker.txt": "GGPoker",
    "winamax.txt": "Winamax",
    "partypoker.txt": "partypoker",
    "partypoker-2012.txt": "partypoker",
    "888poker.txt": "888poker",
    "winning.txt": "Winning",
    "HH20160211 T88-G3.txt": "Winning",
}


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


@pytest.fixture
def read(tmp_path):
    def read(text, name="hands.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return list(read_histories([tmp_path / name]))

    return read


def facts(found):
    hand = found.hand
    # Not the showdown, whose lines may be lost.
    return hand.stakes, hand.has_small_blind, hand.names, hand.stacks, hand.cards, found.betting[:2]


def check_the_sample(found):
    hand = found.hand
    assert hand.names == ("Ann: folds", "Bob (2) [x]", "Zoé", "d e", "Eve")
    assert hand.positions == ("HJ", "CO", "BTN", "SB", "BB")
    assert [stack / 100 for stack in hand.stacks] == [24000, 9600, 12000, 30500, 5000]
    assert [amount / 100 for amount in hand.stakes] == [600, 1200, 150, 0]
    assert (hand.cards, hand.tournament) == ({2: "AsTd"}, "88")
    assert [(move, bet / 100) for _, move, bet in found.betting.plays] == [
        (Move.FOLD, 0),
        (Move.RAISE, 9450),
        (Move.RAISE, 11850),
        (Move.FOLD, 600),
        (Move.CALL, 4850),
    ]


@pytest.mark.parametrize("name", SITES)
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [
        ("utf-8", "\n"),
        ("utf-8", "\n "),
        ("utf-8-sig", "\r\n"),
        ("utf-16", "\r\r\n"),
        ("cp1252", " \r"),
    ],
)
def test_every_site_gives_the_same_hand(read, name, encoding, line_end):
    [found] = read(sample(name).replace("\n", line_end), name, encoding)
    check_the_sample(found)
    assert found.hand.site == SITES[name]
    has_bounties = name in ("pokerstars.txt", "winamax.txt")
    assert found.hand.bounties == (490, 735, 490, 101200, 490) * has_bounties


@pytest.mark.parametrize(
    "written", ["{0},{1}", "${0},{1}", "{0}.{1} €", "{0}\u00a0{1}", "{0}.{1},00"]
)
def test_thousands_marks(read, written):
    text = re.sub(r"(\d+) (\d{3})\b", lambda m: written.format(*m.groups()), sample("888poker.txt"))
    check_the_sample(*read(text))


def test_stray_last_bytes(read):
    check_the_sample(*read(sample("partypoker.txt").encode() + b"\0\n"))
    check_the_sample(*read(sample("winning.txt").encode("utf-16") + b"\n"))


def test_utf_16_with_no_mark_is_named(read):
    [refused] = read(sample("winning.txt").encode("utf-16-le"))
    assert refused.reason == "not plain text: if it holds hands, save it again as UTF-8"


def test_spanish_suits(read):
    [found] = read(sample("888poker.txt").replace("As, Td", "Ap, Tt"))
    assert found.hand.cards == {2: "AsTc"}


def test_a_header_that_is_a_level_ahead(read):
    check_the_sample(*read(sample("ggpoker.txt").replace("600/1,200(150)", "700/1,400")))
    ahead, count = re.subn(r"\n.*/.* Blinds", "\n700/1400 Blinds", sample("888poker.txt"))
    assert count == 1
    check_the_sample(*read(ahead))
    [refused] = read(sample("pokerstars.txt").replace("600/1200", "700/1400"))
    assert refused.reason == "'d e' posts a blind of 600, where 700 is due"


def test_an_all_in_that_is_a_chip_short(read):
    [found] = read(sample("partypoker.txt").replace("(9600)", "(9601)"))
    assert len(found.betting.plays) == 5


def test_an_all_in_seat_that_is_folded_for_sitting_out(read):
    text = dealt([900, 900, 60], "a f", away=[2]).replace("*** SUM", "P2: folds\n*** SUM")
    assert read(text)[0].betting.plays[-1] == (2, Move.FOLD, 6000)
    assert "out of turn" in read(text.replace(" is sitting out", ""))[0].reason


def test_unwritten_blinds_with_the_small_one_dead(read):
    text = sample("partypoker-2012.txt").replace("Seat 5: Newcomer ( 8,000 )\n", "")
    text = re.sub(r".*d e .*\n", "", text)
    [found] = read(text)
    assert found.hand.positions == ("HJ", "CO", "BTN", "BB")
    assert found.hand.names[-1] == "Eve"


def test_antes_of_both_kinds(read):
    [found] = read(dealt([900, 900, 900], "a", ante=10, bb_ante=100))
    assert found.hand.stakes == (5000, 10000, 1000, 10000)


def test_random_legal_hands(read):
    made = [dealt_at_random(seed) for seed in range(1, 1500)]
    found = read("".join(text for text, _, _ in made))
    assert [item for item in found if isinstance(item, Unread)] == []
    for item, (text, stacks, hero) in zip(found, made, strict=True):
        if " blind " in text:  # if the antes leave no blind to post, nothing tells their seats
            assert [stack / 100 for stack in item.hand.stacks] == stacks, text
            assert item.hand.cards == {hero: "Kh9c"}
        assert item.hand.has_small_blind >= ("small blind" in text)
        assert len(item.betting.plays) == len(re.findall(": (folds|checks|calls|raises)", text))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Hold'em No Limit", "Omaha Pot Limit", "not No-Limit Hold'em"),
        ("Hold'em No Limit", "Hold'em Limit", "not No-Limit Hold'em"),
        ("Hold'em No Limit", "6+ Hold'em No Limit", "not No-Limit Hold'em"),
        ("Tournament #88, ", "", "not a tournament hand"),
        ("PokerStars Hand", "Elsewhere Poker Hand", "another site, or a damaged header"),
        ("(9600 in", "(9000 in", "'Bob (2) [x]' puts in 9450, but has 8850"),
        ("(9600 in", "(9900 in", "'Bob (2) [x]' is all-in for 9450, but has 9750"),
        ("(9600 in", "(96,00,0 in", "'96,00,0' is not an amount"),
        ("(30500 in", "(lots in", "gives no stack"),
        ("raises 8250", "raises 8000", "raises by 8000, where 8250 is due"),
        ("calls 3650 and is all-in", "calls 3000", "'Eve' calls 3000, where 3650 is due"),
        ("Zoé: posts the ante 150", "Zoé: posts the ante 15", "an ante of 15, where 150 is due"),
        ("d e: folds\n", "", "'Eve' acts out of turn"),
        ("d e: folds\n", "Gus: folds\n", "'Gus' acts, but has no seat"),
        ("Eve: calls 3650 and is all-in\n", "", "'Eve' has yet to act"),
        ("Seat 6", "Seat 4", "listed twice"),
        ("Zoé [As Td]\nAnn", "Zoé [As As]\nAnn", "not two different cards"),
        ("Zoé [As Td]\nAnn", "Zoé [As Td 2c 3c]\nAnn", "not two different cards"),
    ],
)
def test_a_bad_hand_is_named_and_the_rest_go_on(read, old, new, reason):
    before, after = dealt([900, 900], "a"), dealt([900, 900], "f", number=2)
    first, bad, last = read(before + sample("pokerstars.txt").replace(old, new) + "\n" + after)
    assert (first.hand.id, last.hand.id) == ("1", "2")
    assert reason in bad.reason
    assert (Path(bad.file).name, bad.line) == ("hands.txt", before.count("\n") + 1)


def test_only_the_files_name_may_say_that_it_is_a_tournament(read):
    [refused] = read(sample("HH20160211 T88-G3.txt"), "renamed.txt")
    assert "its file's name" in refused.reason


@pytest.mark.parametrize("name", SITES)
def test_a_lost_line_or_a_cut_never_changes_a_hand(read, name):
    text, lines = sample(name), sample(name).splitlines(keepends=True)
    [whole] = read(text, name)
    damaged = ["".join(lines[:n] + lines[n + 1 :]) for n in range(len(lines))]
    damaged += [text[:end] for end in range(1, len(text), 7)]
    refused = 0
    for copy in damaged:
        [found] = read(copy, name)
        refused += isinstance(found, Unread)
        if not isinstance(found, Unread) and found.hand.cards:
            assert facts(found) == facts(whole), copy
    assert refused > len(damaged) / 2


@pytest.mark.parametrize("name", SITES)
def test_any_wrong_digit_in_a_post_or_bet_is_refused(read, name):
    text = sample(name)
    amounts = re.finditer(r"(?:ante|blind|calls|raises|allin|all-In| to) +[\[(]?(\d)", text)
    places = [amount.start(1) for amount in amounts]
    assert len(places) >= 8
    for place in places:
        copy = text[:place] + str(int(text[place]) % 9 + 1) + text[place + 1 :]
        assert isinstance(read(copy, name)[0], Unread), copy


def test_random_damage_is_survived_and_spares_the_neighbours(tmp_path):
    chance = random.Random(5)
    texts = [sample(name) for name in SITES] + [dealt_at_random(seed)[0] for seed in range(20, 60)]
    parts = []
    for number in range(1500):
        text = chance.choice(texts)
        for _ in range(chance.randint(1, 3)):
            start = chance.randrange(len(text))
            other = chance.choice(
                [*"0\n (,:\0²", "", "9" * 30, chance.choice(text.splitlines(True))]
            )
            text = text[:start] + other + text[start + chance.choice([0, 1, 1, 40]) :]
        parts += [text, "\n\n", dealt([700, 800], "a", number=9000 + number, names=["Kit", "Lou"])]
    (tmp_path / "HH T88-G3.txt").write_text("".join(parts), "utf-8")
    review = pushfold.review_hands(tmp_path, list=True)
    assert sum(hand.player == "Kit" for hand in review.hands) == 1500
    assert len(review.unread) > 500
    assert all(unread.reason.isprintable() for unread in review.unread)


def test_a_header_in_the_middle_of_a_line(read):
    text = dealt([900, 900], "a")
    cut, whole = read(text[: text.index("raises")] + dealt([500, 900], "a", number=2))
    assert "cut short" in cut.reason
    assert (whole.hand.id, whole.line) == ("2", 9)


@pytest.mark.parametrize("size", [1, 50, 997])
def test_hands_are_the_same_however_the_text_comes_in_pieces(size):
    text = "\n".join(sample(name) for name in SITES)
    pieces = [text[start : start + size] for start in range(0, len(text), size)]
    assert list(split_hands(pieces)) == list(split_hands([text]))
    assert len(list(split_hands([text]))) == len(SITES)


def test_a_hand_seen_twice_counts_once(tmp_path):
    hand = dealt([900, 900], "a")
    (tmp_path / "a.txt").write_text(hand + hand)
    (tmp_path / "b.txt").write_text(hand + dealt([900, 700], "a"), "utf-16")
    review = pushfold.review_hands([tmp_path, tmp_path / "a.txt"], list=True)
    assert [hand.seats[1].stack for hand in review.hands] == [9, 7]
    assert review.repeated == 4
