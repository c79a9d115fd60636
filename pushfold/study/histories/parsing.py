"""One hand's text, to a `Hand`. `betting` and `checks` refuse one that does not add up."""

import re
import sys
from bisect import bisect_right
from contextlib import suppress
from operator import itemgetter
from pathlib import PurePath
from typing import NamedTuple

from pushfold.errors import quote
from pushfold.spot.decisions import Seats
from pushfold.spot.payoffs.knockouts import Evidence
from pushfold.spot.positions import MOST_SEATS
from pushfold.study.histories import sites
from pushfold.study.histories.betting import play_out
from pushfold.study.histories.checks import check_other_lines, check_total
from pushfold.study.histories.hand import CHIP, Hand, Move, PlayedRound, UnreadableError
from pushfold.study.histories.raw_hand import RawAction, RawHand
from pushfold.study.histories.site_dialects import reworded
from pushfold.study.histories.sites import Site, read_chips

_SEAT_LINES = re.compile(r"(?:\nSeat .*)+")
_BEFORE_A_NAME = re.compile(r"^(?:Seat \d+: |\*?Player )")
_POSTS = {
    "ante": Move.ANTE,
    "big blind ante": Move.ANTE,
    "small blind": Move.SMALL_BLIND,
    "big blind": Move.BIG_BLIND,
}
_MOVES = {
    "straddle": Move.STRADDLE,
    "folds": Move.FOLD,
    "checks": Move.CHECK,
    "calls": Move.CALL,
}  # any other verb bets more chips
_SPANISH_SUITS = str.maketrans("ptc", "sch")  # picas, tréboles, corazones


class _Seats(NamedTuple):
    """Clockwise."""

    chairs: list[int]
    names: list[str]
    stacks: list[int]
    bounties: tuple[str, ...]
    remarks: tuple[str, ...]  # the rest of each line


def parse_hand(site: Site, number: str, text: str, file: str) -> tuple[Hand, PlayedRound]:
    as_written = sites.INDENT.sub("\n", text)
    text = reworded(as_written, site.rules)
    end = sites.FLOP_OR_END.search(text)
    whole, text = text, (text[: end.start()] if end else text) + "\n"
    if not (first_seat := sites.SEAT_START.search(text)):
        raise UnreadableError("the hand is cut short: it lists no seats")
    head, body = text[: first_seat.start()], text[first_seat.start() :]
    if not site.game.search(head):
        raise UnreadableError("not No-Limit Hold'em")
    tournament = _tournament(site, head, file)
    chairs, names, stacks, bounties, remarks = _seats(body, site)
    button = site.button.search(as_written) if site.button else sites.BUTTON.search(head)
    after_button = _after_button(button[1], chairs, names) if button else None
    excused = [n for n, remark in enumerate(remarks) if remark and sites.EXCUSED.search(remark)]
    blinds, (posts, plays, rest) = _blinds(site, head, body), _lines(site, body, names)
    check_other_lines(site, rest, names)
    is_dead = "\nThere is no Small Blind" in rest
    written = RawHand(site, names, stacks, after_button, excused, blinds, is_dead, posts, plays)
    deal, played = play_out(written)
    in_order = itemgetter(*deal.order)
    seated = in_order(names)
    check_total(whole, deal, in_order(stacks), played)
    away = [
        seated.index(names[n])
        for n in excused
        if n in deal.order and f"\n{names[n]} has returned" not in body
    ]
    heads = tuple(read_chips(b or "0") for b in in_order(bounties)) if any(bounties) else ()
    buy_in = sites.BUY_IN.search(head)
    marked = site.hero and site.hero.search(as_written)
    timed_out, left = _absences(site, body, seated)
    finishes = sites.FINISH.findall(whole) if " finished " in whole else ()
    hand = Hand(
        site=site.name,
        id=number,
        tournament=tournament,
        stakes=deal.stakes,
        has_small_blind=deal.has_small_blind,
        names=seated,
        stacks=in_order(stacks),
        bounties=heads,
        evidence=_evidence(site, head, file, buy_in, whole, bool(heads)),
        buy_in=sys.intern("+".join(filter(None, buy_in.groups()))) if buy_in else "",
        entry=_entry(site, head, buy_in),
        away=tuple(sorted({*away, *left})),
        timed_out=timed_out,
        finishes=tuple((name, int(place)) for name, place in finishes if name in seated),
        cards=(cards := _cards(site, body, seated)),
        hero=seated.index(marked[1]) if marked and marked[1] in seated else None,
    )
    return hand, PlayedRound(deal.all_in_bets, played, _shown(whole, seated) | cards)


def _after_button(button: str, chairs: list[int], names: list[str]) -> int | None:
    """The button may be at an empty chair. The first seat after it is what counts."""
    if button.isdecimal() and len(button) < 3:
        return bisect_right(chairs, int(button)) % len(chairs)
    return (names.index(button) + 1) % len(names) if button in names else None


def _entry(site: Site, head: str, buy_in: re.Match[str] | None) -> int:
    """What a buy-in adds to the prizes and bounties, in cents, or 0."""
    whole = site.entry and site.entry.search(head)
    parts = buy_in.group("prize", "bounty") if buy_in else whole.groups() if whole else ()
    with suppress(UnreadableError):
        return sum(map(read_chips, filter(None, parts)))
    return 0


def _tournament(site: Site, head: str, file: str) -> str:
    """Its number, or nothing if the site gives none."""
    in_name = site.in_file_name and site.in_file_name.search(file)
    if found := in_name or site.tournament.search(head):
        return sys.intern(found[1]) if found.lastindex else ""
    if site.in_file_name:
        raise UnreadableError("not a tournament hand, by its header and its file's name")
    raise UnreadableError("not a tournament hand")


def _evidence(
    site: Site, head: str, file: str, buy_in: re.Match[str] | None, whole: str, on_seats: bool
) -> Evidence:
    prize, bounty = map(_money, buy_in.group("prize", "bounty") if buy_in else (None, None))
    paid = sites.KNOCKOUT_PAID.search(whole) if "bounty" in whole or "BOUNTY" in whole else None
    return Evidence.of_name(head + f" {PurePath(file).name}" * site.named_in_file)._replace(
        prize_part=prize,
        bounty_part=bounty,
        on_seats=on_seats or (False if site.shows_growing_bounties else None),
        paid=_money(paid["whole"]) if paid else None,
    )


def _money(written: str | None) -> float:
    with suppress(UnreadableError):
        return read_chips(written or "0") / CHIP
    return 0.0


def _absences(site: Site, body: str, names: tuple[str, ...]) -> tuple[Seats, Seats]:
    """The seats that ran out of time before their first play, and those that sat out before it."""
    if not any(words in body for words in ("timed out", "in time", "is sitting out")):
        return (), ()
    first_plays: dict[str, int] = {}
    for play in site.plays.finditer(body):
        if play["verb"] not in _POSTS:
            first_plays.setdefault(play["name"], play.start())
    timed_out, left = [], []
    for notice in sites.ABSENT.finditer(body):
        name = notice[1].removesuffix(":")
        turn = first_plays.get(name, 0)
        if name in names and notice.start() < turn:
            if notice[2]:
                timed_out.append(names.index(name))
            elif f"\n{name} has returned" not in body[notice.end() : turn]:
                left.append(names.index(name))
    return tuple(timed_out), tuple(left)


def _seats(body: str, site: Site) -> _Seats:
    seats = sites.SEAT.findall(body)
    if len(seats) < body.count("\nSeat "):
        for line in sites.SEAT_START.findall(body):
            if not sites.SEAT.match(line) and not sites.EXCUSED.search(line):
                raise UnreadableError(f"{quote(line.strip())} gives no stack")
    if not 2 <= len(seats) <= MOST_SEATS:
        raise UnreadableError(f"a table has 2 to {MOST_SEATS} seats, and this lists {len(seats)}")
    if site.chairs:
        numbers = {name: str(chair) for chair, name in enumerate(site.chairs)}
        seats = [(numbers.get(seat[1].removesuffix(" [ME]"), "99"), *seat[1:]) for seat in seats]
    seats.sort(key=lambda seat: int(seat[0]))
    chairs, names, stacks, bounties, remarks = zip(*seats, strict=True)
    if not len(set(chairs)) == len(set(names)) == len(seats):
        raise UnreadableError("a seat or a name is listed twice")
    shared = list(map(sys.intern, names))  # the same few names come up in thousands of hands
    return _Seats(list(map(int, chairs)), shared, list(map(read_chips, stacks)), bounties, remarks)


def _blinds(site: Site, head: str, body: str) -> tuple[int, int, int] | None:
    """The small blind, big blind and ante, as far as the header says."""
    found = (site.new_blinds and site.new_blinds.search(body)) or site.blinds.search(head)
    if not found:
        return None
    ante = found.groupdict().get("ante") or "0"
    return read_chips(found["small"]), read_chips(found["big"]), read_chips(ante)


def _lines(site: Site, body: str, names: list[str]) -> tuple[list[RawAction], list[RawAction], str]:
    """The posts, the plays, and the other lines that list no seat."""
    parts, step = site.plays.split(body), site.plays.groups + 1
    seat_of = {name: seat for seat, name in enumerate(names)}
    posts: list[RawAction] = []
    plays: list[RawAction] = []
    for start in range(1, len(parts), step):
        name, free, by, to, verb, added, all_in = parts[start : start + step - 1]
        if (seat := seat_of.get(name)) is None:
            # Chat may end as a play does, and so may a name at the end of a notice.
            if name.startswith(("Dealt to ", "Uncalled bet ", *(f"{n}:" for n in names))):
                continue
            raise UnreadableError(f"{quote(name)} acts, but has no seat")
        if free == "is all-In":  # of the line before
            if plays and plays[-1][0] == seat:
                plays[-1] = (*plays[-1][:4], True)
        elif free:
            plays.append((seat, _MOVES[free], 0, 0, False))
        elif to:
            plays.append((seat, Move.RAISE, read_chips(by or "0"), read_chips(to), bool(all_in)))
        elif verb in _POSTS:
            posts.append((seat, _POSTS[verb], read_chips(added), 0, bool(all_in)))
        else:
            is_all_in = bool(all_in) or verb in ("allin", "is all-In")
            plays.append((seat, _MOVES.get(verb, Move.RAISE), read_chips(added), 0, is_all_in))
    others = parts[: -1 if site.is_translated else None : step]
    return posts, plays, _SEAT_LINES.sub("", "".join(others))


def _shown(text: str, names: tuple[str, ...]) -> dict[int, str]:
    """Chat can look like such a line, so a name must start it, or follow only its seat."""
    shown = {}
    for cards in sites.HOLE_CARDS.finditer(text):
        line = sites.SHOWS.fullmatch(text, text.rfind("\n", 0, cards.start()) + 1, cards.start())
        name = line and (line[1] if line[1] in names else _BEFORE_A_NAME.sub("", line[1]))
        if name in names and (both := _both(cards))[:2] != both[2:]:
            shown[names.index(name)] = both
    return shown


def _both(cards: re.Match[str]) -> str:
    both = "".join(cards.groups()).replace("10", "T")
    return both.translate(_SPANISH_SUITS) if "p" in both or "t" in both else both


def _cards(site: Site, body: str, names: tuple[str, ...]) -> dict[int, str]:
    dealt: dict[str, str] = {}
    for name, text in site.dealt.findall(body):
        # GGPoker lists the other seats with no cards, and a name may end in brackets.
        if f"{name} [{text}]" not in names:
            # Winning deals one card to each seat to place the button, before the real deal.
            dealt[name] = text if len(text) > 3 else f"{dealt.get(name, '')} {text}"
    cards = {}
    for name, text in dealt.items():
        if match := sites.TWO_CARDS.fullmatch(text):
            if name not in names:
                raise UnreadableError(f"{quote(name)} is dealt cards, but is not in the hand")
            if (both := _both(match))[:2] != both[2:]:
                cards[names.index(name)] = both
                continue
        if not sites.ONE_CARD.fullmatch(text) or len(dealt) == 1:
            raise UnreadableError(f"{quote(text.strip())} is not two different cards")
    return cards
