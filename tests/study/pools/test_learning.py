"""Made-up hands, whose players follow another formula than the one that is fitted."""

import json
import re
from itertools import product
from pathlib import Path

import pytest
from pypdf import PdfReader

import pushfold
from benchmarks import pools
from benchmarks.made_up_pools import POOLS, equilibrium, write_hands
from pushfold.cards import HANDS

CALLS = "big blind against the small blind's all-in"
HAND = """\
PokerStars Hand #{number}: Tournament #7, $10+$1 USD Hold'em No Limit - Level X (50/100) - \
2024/03/02 20:11:05 ET
Table '1 1' 9-max Seat #1 is the button
Seat 1: Ann ({stack} in chips)
Seat 2: Hero ({stack} in chips)
Seat 3: Bob ({stack} in chips)
Hero: posts small blind 50
Bob: posts big blind 100
*** HOLE CARDS ***
Dealt to Hero [7c 2d]
{plays}
*** SUMMARY ***


"""
SHOWN = "\n*** FLOP *** [2c 3d 9h]\n*** SHOW DOWN ***\nAnn: shows [Ah Kh]\nBob: shows [Qc Qd]"
CALLED = "Ann: raises 900 to 1000 and is all-in\nHero: folds\nBob: calls 900 and is all-in"
LIMPED = "Ann: calls 100\nHero: folds\nBob: checks"


@pytest.fixture
def learnt(tmp_path):
    def from_plays(*plays, stack=1000, **options):
        hands = (HAND.format(number=n + 1, stack=stack, plays=p) for n, p in enumerate(plays))
        (tmp_path / "hands.txt").write_text("".join(hands))
        return pushfold.learn_pool(tmp_path / "hands.txt", **options)

    return from_plays


@pytest.fixture(scope="module")
def tight(tmp_path_factory):
    return write_hands(tmp_path_factory.mktemp("pool") / "hands.txt", POOLS["tight"], 2, 1500)


def situation(pool, name):
    return next(each for each in pool.situations if each.name == name)


def test_the_counts_are_those_in_the_file(tight):
    text, pool = tight.read_text(), pushfold.learn_pool(tight)
    answers = re.findall(r"Hero: raises.*\np\w+: (calls|folds)", text)
    assert situation(pool, CALLS).counts == (answers.count("folds"), answers.count("calls"))
    assert pool.decisions == len(re.findall(r"(?m)^p\w+: (calls|folds|raises)", text))
    assert pool.shown == len(re.findall(r"(?m)^p\w+: shows", text))


def test_cards_count_only_for_a_last_turn_and_a_showdown(learnt):
    def seen(plays):
        found = learnt(plays)._learning.seen
        return [
            (HANDS[hand], bool(had_a_say)) if hand >= 0 else None
            for hand, had_a_say in zip(found.hands, found.had_a_say, strict=True)
        ]

    assert seen(CALLED + SHOWN) == [("AKs", False), ("QQ", False)]
    assert seen(LIMPED + SHOWN) == [("AKs", True), ("QQ", True)]
    trap = "Ann: calls 100\nHero: folds\nBob: raises 900 to 1000 and is all-in\nAnn: calls 900"
    assert seen(trap + SHOWN) == [None, ("QQ", False), ("AKs", False)]
    boast = "Ann: raises 100 to 200\nHero: folds\nBob: folds\nAnn: shows [Ah Kh]"
    assert seen(boast) == [None, None]


def test_a_run_of_folds_with_a_free_one_in_it_is_an_absence(learnt):
    steal = "Ann: raises 100 to 200\nHero: folds\nBob: folds"
    pool = learnt(steal, CALLED, steal, LIMPED.replace("checks", "folds"), steal, LIMPED)
    assert (pool.absent, pool.decisions) == (3, 9)


def test_thin_evidence_gives_nearly_the_equilibrium_and_says_so(learnt):
    pool = learnt(CALLED + SHOWN, LIMPED)
    answer = pushfold.solve_nash([10] * 3, pool=pool)
    assert pool.differences == ()
    assert "too thin" in " ".join(pool.notes)
    assert all(abs(each.percent - each.equilibrium_percent) < 2 for each in answer.decisions)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"stack": 9000}, "no decision by an opponent at 30 bb or less"),
        ({"player": "Anne"}, "'Anne' is in none of the hands.*'Ann'"),
        ({"hero": "Nobody"}, "'Nobody' is in none of the hands"),
    ],
)
def test_refusals(learnt, options, cause):
    with pytest.raises(pushfold.InputError, match=cause):
        learnt(LIMPED, **options)


def test_one_player_is_told_from_the_pool(tmp_path):
    file = write_hands(tmp_path / "hands.txt", POOLS["tight"], 3, 600, odd=POOLS["wild"])
    text, name = file.read_text(), "first in before the blinds"
    firsts = re.findall(r"Dealt to.*\nOdd: (folds|raises)", text)
    odd = situation(pushfold.learn_pool(file, player="Odd"), name)
    assert odd.pool[-1] == pytest.approx(100 * firsts.count("raises") / len(firsts), abs=6)
    assert odd.pool[-1] > situation(pushfold.learn_pool(file), name).pool[-1] + 8


@pytest.mark.slow
@pytest.mark.parametrize(("name", "seed"), list(product((*POOLS, "equilibrium"), (1, 2))))
def test_6000_hands_win_most_of_what_could_be_won(tmp_path, monkeypatch, name, seed):
    monkeypatch.setattr(pools, "WORK", tmp_path)
    strategy = POOLS.get(name, equilibrium)
    pool = pushfold.learn_pool(write_hands(tmp_path / "hands.txt", strategy, 2, 6000, seed=seed))
    won, most = pools.winnings_by(pool._learning, strategy, 2)
    assert won >= (0.9 * most if name in POOLS else -0.003)


@pytest.mark.slow
def test_a_few_hands_of_the_equilibrium_at_six_seats_are_not_taken_for_a_habit(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(pools, "WORK", tmp_path)
    pool = pushfold.learn_pool(write_hands(tmp_path / "hands.txt", equilibrium, 6, 600))
    assert pools.winnings_by(pool._learning, equilibrium, 6)[0] >= -0.003


@pytest.mark.slow
def test_one_command_gives_a_report_charts_and_a_file_that_names_nobody(cli, tight):
    keys = set()
    run = cli("pool", tight, "--out", "mine", "--json")
    json.loads(run.out, object_hook=keys.update)
    page = (Path(__file__).parents[3] / "docs" / "formats.md").read_text("utf-8")
    assert {key for key in keys if f"`{key}`" not in page} == set()
    [pdf], text = Path("mine").glob("*.pdf"), Path("mine/pool.toml").read_text()
    pages = [page.extract_text() for page in PdfReader(pdf).pages]
    assert "They call your small-blind shove with" in pages[0]
    assert "Shove any two" in pages[0]
    assert "Deepest stack at which pushing beats folding" in pages[-1]
    assert not re.search(r"Hero|p\d+_\d|PokerStars|hands\.txt", text)
    asked = cli("nash", "--stack", 10, "--pool", "mine/pool.toml", "--json").json
    same = pushfold.solve_nash([10, 10], pool=pushfold.learn_pool(tight))
    assert asked["decisions"][0]["gain"] == pytest.approx(same.decisions[0].gain)


@pytest.mark.slow
def test_a_review_marks_the_verdicts_that_the_pool_changes(tight):
    plain, own = (pushfold.review_hands(tight, pool=pool) for pool in (None, "own"))
    pairs = [
        (before.decisions[0], after.decisions[0])
        for before, after in zip(plain.hands, own.hands, strict=True)
        if after.decisions
    ]
    assert all(a.pool_changes_verdict for b, a in pairs if a.mistake != b.mistake)
    assert all(a.equilibrium_mistake == b.mistake for b, a in pairs)
    # These opponents shove tight and call tight: fold more to them, and shove more at them.
    changed = {(a.decision, a.played, a.mistake) for b, a in pairs if a.mistake != b.mistake}
    assert {("BB:SB", "fold", False), ("SB", "fold", True)} <= changed
