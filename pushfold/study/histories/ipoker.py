"""iPoker's XML, written out as the usual text, so that it is read and checked as any hand is."""

import re
from collections.abc import Iterator
from itertools import pairwise
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from pushfold.study.histories.hand import UnreadableError
from pushfold.study.histories.sites import IPOKER
from pushfold.study.histories.splitting import Block

_PARTS = re.compile(r"<(?:session|game)\s")
_VERBS = {
    "0": "folds",
    "1": "posts small blind {}",
    "2": "posts big blind {}",
    "3": "calls {}",
    "4": "checks",
    "5": "bets {}",
    "6": "bets {}",
    "7": "allin {}",
    "15": "posts ante {}",
    "23": "raises to {}",
}
_CARD = re.compile(r"([SHDC])(10|[2-9TJQKA])", re.I)


def is_session(text: str) -> bool:
    return text.lstrip().startswith("<") and "<session " in text[:5000]


def split_session(text: str) -> Iterator[Block | tuple[int, str]]:
    """Each hand, or its line and why it is damaged. Parsed apart, one spoils no other."""
    starts = [part.start() for part in _PARTS.finditer(text)]
    _parsed(text[: starts[0]].replace("<root>", "").lstrip() + "<session/>")  # refuses entities
    session, line = None, 1 + text.count("\n", 0, starts[0])
    for start, end in pairwise([*starts, len(text)]):
        part = text[start:end]
        try:
            if part.startswith("<session"):
                session = None
                session = _parsed(f"{part.partition('</session>')[0]}</session>")
            elif session is None:
                raise UnreadableError("its session is damaged")
            else:
                game = _parsed("".join(part.partition("</game>")[:2]))
                yield Block(line, IPOKER, _words(game.get("gamecode")), _as_text(session, game))
        except UnreadableError as error:
            yield line, str(error)
        line += part.count("\n")


def _parsed(text: str) -> Element:
    try:
        return fromstring(text, forbid_dtd=True)
    except DefusedXmlException:
        raise UnreadableError("XML that declares entities or a document type is refused") from None
    except ParseError as error:
        raise UnreadableError(f"damaged XML: {str(error).partition(':')[0]}") from None


def _as_text(session: Element, game: Element) -> str:
    def general(key: str, within: Element = session) -> str:
        return _words(within.findtext(f"general/{key}"))

    number = general("tournamentcode") or _words(session.get("sessioncode"))
    in_table = re.search(r"\d{7,}", general("tablename")[::-1])
    if in_table and not general("tournamentcode"):
        number = in_table[0][::-1]
    is_tournament = session.find("general/tournamentname") is not None
    blinds = f"{general('smallblind', game)}/{general('bigblind', game)}"
    lines = [f"Game {general('gametype')}", f"Blinds {blinds}"]
    lines += [f"Tournament #{number}, {general('tournamentname')}"] * is_tournament
    players = game.findall("general/players/player")
    dealt_in = {each.get("player") for each in game.findall("round/*")} - {"", None}
    lines += [
        f"Seat #{_words(p.get('seat'))} is the button" for p in players if p.get("dealer") == "1"
    ]
    for player in (player for player in players if player.get("name") in dealt_in):
        seat, name, chips = (_words(player.get(key)) for key in ("seat", "name", "chips"))
        lines.append(f"Seat {seat}: {name} ({chips})")
    before_flop = [each for each in game.findall("round") if each.get("no") in ("0", "1")]
    for cards in (cards for each in before_flop for cards in each.findall("cards")):
        name, held = _words(cards.get("player")), _CARD.findall(cards.text or "")
        text = f"[{' '.join(rank.upper() + suit.lower() for suit, rank in held)}]"
        if held and name == general("nickname"):
            lines.append(f"Dealt to {name} {text}")
        elif held:
            lines.append(f"{name}: shows {text}")
    actions = [action for each in before_flop for action in each.findall("action")]
    for action in sorted(actions, key=lambda action: action.get("no", "").zfill(9)):
        verb = _VERBS.get(action.get("type", ""), "does something else with {}")
        lines.append(f"{_words(action.get('player'))}: {verb.format(_words(action.get('sum')))}")
    return "\n".join(lines)


def _words(text: str | None) -> str:
    """On one line, since a line break would start a line of the hand."""
    return " ".join((text or "").split())
