"""What real files hold, in made-up hands: each is read as it was played, or refused."""

import json
import re
from pathlib import Path

import pytest
from dealer import dealt, dealt_at_random
from site_writers import betclic, ignition, pokernow, spanish, unibet

import pushfold
from pushfold.spot.payoffs.summaries import Summary
from pushfold.study.histories.hand import Unread
from pushfold.study.histories.reading import read_histories
from pushfold.study.histories.situations import Skip

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def read(tmp_path):
    def read(text, name="hands.txt", hero=None):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return list(read_histories([tmp_path / name], hero))

    return read


@pytest.fixture
def listed(tmp_path):
    def listed(lines, **options):
        (tmp_path / "hands.txt").write_text("\n".join(lines), "utf-8")
        return pushfold.review_hands(tmp_path / "hands.txt", list=True, **options).hands

    return listed


def facts(found):
    hand = found.hand
    return hand.stakes, hand.has_small_blind, hand.stacks, hand.cards, found.betting


def test_a_converter_that_counts_the_ante_in_an_all_in(read):
    text = dealt([700, 900, 1500], "a f c", ante=25)
    converted = text.replace("posts the ante", "posts an ante of").replace("calls 575", "calls 600")
    converted = converted.replace("raises 575 to 675", "raises to 700")
    assert "raises to 700" in converted and "calls 600" in converted
    assert facts(*read(converted)) == facts(*read(text))


@pytest.mark.parametrize("words", ["antes up 25", "puts in $25 as the ante", "paie l'ante de 0.25"])
def test_a_line_with_an_amount_that_is_not_understood_refuses_the_hand(read, words):
    [refused] = read(dealt([700, 900], "f", ante=25).replace("posts the ante 25", words))
    assert words in refused.reason and "holds an amount, and is not understood" in refused.reason


@pytest.mark.parametrize(
    "line",
    [
        'Player 7 said, "raise 300"',
        "88 is connected",
        "Player 7 has timed out",
        "x9 leaves the table",
    ],
)
def test_chat_and_names_with_numbers_do_not(read, line):
    text = dealt([700, 900], "a", names=["Player 7", "Al"])
    assert facts(*read(text.replace("*** HOLE", f"{line}\n*** HOLE"))) == facts(*read(text))


@pytest.mark.parametrize(
    ("plays", "total", "is_read"),
    [
        ("a", 30 + 250, True),
        ("a", 30 + 690 + 150, True),  # with the bet that nobody called
        ("a", 250, False),
        ("a f c", 30 + 690 * 2 + 50, True),
        ("a f c", 2000, False),
        ("200 f c", 900, True),  # there is more betting on the flop
        ("200 f c", 450, False),
    ],
)
def test_a_hands_own_total_pot_is_checked(read, plays, total, is_read):
    text = dealt([700, 900, 900], plays, ante=10).rstrip() + f"\nTotal pot {total} | Rake 0\n"
    [found] = read(text)
    assert isinstance(found, Unread) != is_read
    assert is_read or f"its total pot is {total}" in found.reason


@pytest.mark.parametrize("damage", [b"\xe2\x82", b"\xff", b"\x81\n"])
def test_one_damaged_byte_at_the_end_loses_no_hand(read, damage):
    text = (SAMPLES / "winamax.txt").read_bytes()
    [found] = read(text + damage)
    assert (found.hand.names, facts(found)) == (read(text)[0].hand.names, facts(*read(text)))


def test_in_another_language_what_follows_the_last_play_need_not_be_understood(read):
    *lines, end = spanish(dealt([700, 900], "a"))
    [found] = read("\n".join([*lines, "P0 se lleva 200 del bote", end]))
    assert found.hand.stacks == (70_000, 90_000)


PARTY = """***** Hand History for Game 1 *****
NL Texas Hold'em  Trny: 8 Level: 5  Blinds(100/200) - Sunday, March 08, 19:10:22 EDT 2026
Seat 3 is the button
Seat 1: A ( 2,900 )
Seat 2: B ( 3,100 )
Seat 3: C ( 1,800 )
Seat 4: D ( 5,200 )
Seat 5: E ( 4,400 )
"""


def test_partypoker_writes_a_fold_when_it_is_clicked(read):
    plays = ["A folds", "B folds", "C is all-In  [1,800]", "D folds", "E calls [1,600]"]

    def in_order(*numbers):
        return read(PARTY + "".join(f"{plays[number]}\n" for number in numbers))[0]

    for order in ((1, 0, 2, 3, 4), (0, 3, 1, 2, 4), (0, 2, 1, 3, 4)):
        assert facts(in_order(*order)) == facts(in_order(0, 1, 2, 3, 4))
    assert isinstance(in_order(0, 1, 4, 2, 3), Unread)  # a call before the bet
    assert isinstance(in_order(1, 2, 3, 4), Unread)


def test_but_a_dead_small_blind_is_not_taken_for_that(read):
    [found] = read(PARTY + "E folds\nA raises [600]\nB folds\nC folds\nD folds\n")
    assert (found.hand.names[-1], found.hand.has_small_blind) == ("D", False)


def test_other_rooms_of_a_network(read):
    text = (SAMPLES / "ggpoker.txt").read_text("utf-8")
    club = re.sub(r"#[A-Z]+(?=\d)", "#tour_", text).replace("Hold'em No", "NLH No")
    assert (read(club)[0].hand.site, facts(*read(club))) == ("ClubGG", facts(*read(text)))
    text = "\n".join(ignition(dealt([700, 900, 900], "a")))
    bodog = re.sub("Ignition|Bovada", "Bodog.eu", text)
    assert (read(bodog)[0].hand.site, facts(*read(bodog))) == ("Bodog", facts(*read(text)))


def test_the_marked_hero_is_known_when_an_opponents_cards_are_shown_too(listed):
    text = "\n".join(betclic(dealt([700, 900], "a c"))).replace("[BTN]", "[BTN SB Hero]")
    [hand] = listed([text.replace("*** PRE", "P1: [Ks Qs]\n*** PRE")])
    assert (hand.cards, hand.skipped) == ("Ad5d", None)
    text = "\n".join(unibet(dealt([700, 900], "a c", names=["Al[Unibet_0b7]", "Bo"])))
    [hand] = listed([text.replace("*** Pre", "Dealt to Bo [Ks Qs]\n*** Pre")])
    assert (hand.cards, hand.skipped) == ("Ad5d", None)


def test_betclic_says_who_sits_out_and_who_finishes_where(listed):
    text = "\n".join(betclic(dealt([700, 900, 900], "f a c")))
    away = text.replace("P0: Folds", "P0: Sits out\n19:02:12 - P0: Folds")
    assert listed([away])[0].skipped == Skip.AWAY
    out = text.replace("-" * 12, "P1 finished 212th")
    assert listed([out], payouts="50,30,20")[0].skipped == Skip.OTHER_TABLES


@pytest.mark.parametrize(
    ("why", "skipped"),
    [("timed out", Skip.TIMED_OUT), ("disconnect", Skip.TIMED_OUT), ("sitting out", Skip.AWAY)],
)
def test_unibet_says_why_it_folded_for_a_player(listed, why, skipped):
    text = "\n".join(unibet(dealt([700, 900], "f"))).replace("folds", f"folds  ({why})")
    assert listed([text])[0].skipped == skipped


UNIBET_SUMMARY = """=== TOURNAMENT SUMMARIES ===

Unibet Tournament #5, No Limit Holdem
Buy-In: €1.86 + €0.14
3 players
Total Prize Pool: €6.00
1: Unibet_0b7 finished €6.00
2: Bo finished
3: 4471 finished
"""


def test_unibets_summaries_follow_its_hands_in_one_file(read):
    hand, summary = read("\n".join([*unibet(dealt([700, 900], "a")), "", UNIBET_SUMMARY]))
    assert (hand.hand.site, hand.hand.tournament) == (summary.site, summary.tournament)
    assert (summary.entrants, summary.prizes, summary.places["4471"]) == (3, (6,), 3)


def test_the_winning_networks_summary_is_json(read, tmp_path):
    rows = [
        {"player_name": name, "finish_position": place, "prize": prize, "ticket_value": ticket}
        for name, place, prize, ticket in (("c", 3, 0, 0), ("a", 1, 9, 30), ("b", 2, 21, 0))
    ]
    text = json.dumps(
        {"tournament_number": "T#88", "prize_pool": 60, "tournament_finishes_and_winnings": rows}
    )
    [summary] = read(text, "x.ots")
    assert isinstance(summary, Summary) and (summary.site, summary.tournament) == ("Winning", "88")
    assert pushfold.icm_equities([3, 2, 1], f"@{tmp_path / 'x.ots'}").payouts == (39, 21, 0)
    assert "damaged" in read(text[:-9], "x.ots")[0].reason


def test_pokernows_log_gives_the_hands_that_were_written_to_it(read):
    made = (dealt_at_random(seed)[0] for seed in range(1, 400))
    texts = [t for t in made if re.search(r"small blind.*\n.*big blind.*\n\*\*\* HOLE", t)]
    assert len(texts) > 100
    for text in texts:
        [known] = read(text)
        [found] = read(pokernow([text]), hero=known.hand.names[next(iter(known.hand.cards))])
        assert facts(found) == facts(known), text


def test_a_logs_cards_are_those_of_the_player_who_shows_them(read):
    hands = [dealt([700, 900, 900], "a c", 1, number=number) for number in (1, 2)]
    assert [found.hand.cards for found in read(pokernow(hands))] == [{}, {}]
    shown = read(pokernow(hands, '"P1 @ id" shows a 5♦, A♦.'), hero="P0")
    assert [(found.hand.id, found.hand.cards) for found in shown] == [
        ("h1", {1: "Ad5d"}),
        ("h2", {1: "Ad5d"}),
    ]


def test_a_video_is_neither_decoded_nor_counted_against_the_limit(tmp_path):
    (tmp_path / "a.txt").write_text(dealt([900, 900], "a"))
    with (tmp_path / "session.mkv").open("wb") as video:
        video.write(bytes(range(256)) * 99)
        video.truncate(600_000_000)
    review = pushfold.review_hands(tmp_path, list=True)
    assert (len(review.hands), "not plain text" in review.unread[0].reason) == (1, True)


def test_a_pattern_that_the_shell_has_not_expanded(tmp_path):
    for number, name in enumerate(("[x] b.txt", "[x] a.txt", "c.txt")):
        (tmp_path / name).write_text(dealt([900, 900], "a", number=number))
    review = pushfold.review_hands(f"{tmp_path}/[x] *.txt", list=True)
    assert [hand.id for hand in review.hands] == ["1", "0"]
    with pytest.raises(pushfold.InputError, match="Cannot read"):
        pushfold.review_hands(f"{tmp_path}/*.zip")
