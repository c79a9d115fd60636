"""PokerNow's own logs, written out as the usual text, so that they are checked as any hand is.

A log is a CSV with one event on each row, the newest first.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from pushfold.study.histories.hand import UnreadableError, chips_text
from pushfold.study.histories.sites import POKERNOW, read_chips
from pushfold.study.histories.splitting import Block

_HEADING = re.compile(
    r'(?im)^[ ",;\t]*(?:(?:entry|at|order)[ "]*([,;\t])[ "]*){2}(?:entry|at|order)\b'
)
_PLAYER = r'"(.{1,80}? @ [\w-]+)"'  # a name, and the id of a device
_START = re.compile(r"-- starting hand #(\d+) (?:\(id: (\w+)\))?(.*)")
_DEALER = re.compile(rf"\(dealer: {_PLAYER}\)")
_STACK = re.compile(rf"#(\d+) {_PLAYER} \(([\d.]+)\)")
_PLAY = re.compile(rf"{_PLAYER} (.*?)(?: ([\d.]+))?( and go all in)?")
_NEW_BLIND = re.compile(r"The game's (small|big) blind was changed from [\d.]+ to ([\d.]+)\.")
_CARD = re.compile(r"(10|[2-9JQKA])([♠♥♦♣])")
_SUITS = dict(zip("♠♥♦♣", "shdc", strict=True))


@dataclass
class _Hand:
    line: int
    id: str
    title: str
    blinds: dict[str, str]  # as far as the log has said
    seats: list[tuple[str, str, str]] = field(default_factory=list)  # chair, player and stack
    dealt: list[str] = field(default_factory=list)  # to whoever downloaded the log
    shown: dict[str, list[str]] = field(default_factory=dict)
    plays: list[re.Match[str]] = field(default_factory=list)  # before the flop
    is_open: bool = True


def is_log(text: str) -> bool:
    return bool(_HEADING.search(text, 0, 1000))


def split_log(text: str, hero: str | None) -> Iterator[Block | tuple[int, str]]:
    """Each hand, or its line and why it is damaged. `hero` settles whose log it is, if need be."""
    hands = _hands(text)
    owner = _owner(hands, hero)
    for hand in hands:
        try:
            yield Block(hand.line, POKERNOW, hand.id, _as_text(hand, hands[0].id, owner))
        except UnreadableError as error:
            yield hand.line, str(error)


def _entries(text: str) -> list[tuple[int, str]]:
    """With their lines, the oldest first."""
    heading = _HEADING.search(text)
    assert heading
    above, table = text.count("\n", 0, heading.start()), io.StringIO(text[heading.start() :])
    reader = csv.reader(table, delimiter=heading[1], skipinitialspace=True)
    try:
        names = [name.strip().lower() for name in next(reader)]
        named = (dict(zip(names, row, strict=False)) for row in reader)
        rows = [
            (above + reader.line_num, r["entry"], r.get("at", "")) for r in named if r.get("entry")
        ]
    except csv.Error as error:
        raise UnreadableError(f"a damaged log: {error}") from None
    entries = [(line, " ".join(entry.replace("\u2019", "'").split())) for line, entry, _ in rows]
    return entries if rows and rows[0][2] < rows[-1][2] else entries[::-1]


def _hands(text: str) -> list[_Hand]:
    hands: list[_Hand] = []
    blinds: dict[str, str] = {}
    for line, entry in _entries(text):
        if changed := _NEW_BLIND.fullmatch(entry):
            blinds = blinds | {changed[1]: changed[2]}
        elif start := _START.fullmatch(entry):
            hands.append(_Hand(line, start[2] or start[1], start[3], blinds))
        elif not hands:
            continue
        elif entry.startswith("Player stacks:"):
            hands[-1].seats = _STACK.findall(entry)
        elif entry.startswith("Your hand is"):
            hands[-1].dealt = _cards(entry)
        elif entry.startswith(("Flop", "-- ending hand")):
            hands[-1].is_open = False
        elif (play := _PLAY.fullmatch(entry)) and play[2].startswith("shows "):
            hands[-1].shown[_name(play[1])] = _cards(play[2])
        elif play and hands[-1].is_open:
            hands[-1].plays.append(play)
    return hands


def _owner(hands: list[_Hand], hero: str | None) -> str | None:
    """The log never names the player whose cards it gives, but only one may have held them all."""
    votes = Counter(
        name
        for hand in hands
        for name, cards in hand.shown.items()
        if cards and set(cards) <= set(hand.dealt)
    )
    if votes:
        return votes.most_common(1)[0][0]
    possible = {_name(seat[1]) for hand in hands for seat in hand.seats}
    for hand in (hand for hand in hands if hand.dealt and hand.seats):
        possible &= {_name(seat[1]) for seat in hand.seats} - hand.shown.keys()
    return possible.pop() if len(possible) == 1 else hero if hero in possible else None


def _as_text(hand: _Hand, game: str, owner: str | None) -> str:
    # Two players may choose one name. Only then do they keep their ids.
    namesakes = Counter(_name(player) for _, player, _ in hand.seats)
    names = {p: _name(p) if namesakes[_name(p)] == 1 else p for _, p, _ in hand.seats}
    lines = [f"Game {hand.title.partition('(dealer')[0]}", f"Tournament #{game}"]
    if len(hand.blinds) == 2:
        lines.append(f"Blinds {hand.blinds['small']}/{hand.blinds['big']}")
    dealer = _DEALER.findall(hand.title)
    lines += [f"Seat #{chair} is the button" for chair, p, _ in hand.seats if p in dealer]
    lines += [f"Seat {chair}: {names[player]} ({stack})" for chair, player, stack in hand.seats]
    if hand.dealt and owner in names.values():
        lines.append(f"Dealt to {owner} [{' '.join(hand.dealt)}]")
    bets: dict[str, int] = {}
    for player, verb, amount, all_in in (play.groups("") for play in hand.plays):
        if amount and "ante" not in verb:  # each amount is the whole bet, even a call's
            before, bets[player] = bets.get(player, 0), read_chips(amount)
            amount = amount if verb == "raises to" else chips_text(bets[player] - before)
        words = (verb, amount, "and is all-in" * bool(all_in))
        lines.append(f"{names.get(player, player)}: {' '.join(filter(None, words))}")
    lines += (f"{name}: shows [{' '.join(cards)}]" for name, cards in hand.shown.items())
    return "\n".join(lines)


def _name(player: str) -> str:
    return player.rpartition(" @ ")[0]


def _cards(text: str) -> list[str]:
    return [rank + _SUITS[suit] for rank, suit in _CARD.findall(text)]
