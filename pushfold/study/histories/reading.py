"""Every hand in a user's files, once each, the summaries, and what could not be read."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from pushfold.errors import InputError, quote
from pushfold.progress import track
from pushfold.spot.payoffs.summaries import Summary, is_summary, read_summaries
from pushfold.study.histories.hand import Hand, PlayedRound, Unread, UnreadableError
from pushfold.study.histories.ipoker import is_session, split_session
from pushfold.study.histories.parsing import parse_hand
from pushfold.study.histories.pokernow import is_log, split_log
from pushfold.study.histories.sites import SITES
from pushfold.study.histories.sources import Source, find_sources, open_archive
from pushfold.study.histories.splitting import Block, split_hands

_NO_HANDS = "no hand from a site that pushfold reads"
_MOST_REASONS = 5
_QUICK = 5_000_000  # bytes, which need no progress bar


class Found(NamedTuple):
    file: str
    line: int
    hand: Hand
    betting: PlayedRound
    repeated: bool  # it has been found before


def read_histories(
    paths: Iterable[str | os.PathLike[str]], hero: str | None = None
) -> Iterator[Found | Summary | Unread]:
    seen: set[int] = set()
    try:
        sources = find_sources(paths)
        slow = sum(source.size for source in sources if isinstance(source, Source)) > _QUICK
        for source in track(sources, "Reading hands", len(sources)) if slow else sources:
            yield from _read(source, seen, hero) if isinstance(source, Source) else [source]
    finally:
        open_archive.cache_clear()


def _blocks(source: Source, hero: str | None) -> Iterable[Block | Summary | tuple[int, str]]:
    """A pair is a line, and why the hand there cannot be read."""
    pieces = source.pieces()
    first = next(pieces, "")
    if is_session(first):
        return split_session("".join((first, *pieces)))
    if is_log(first):
        return split_log("".join((first, *pieces)), hero)
    if is_summary(first) and not any(site.header.search(first) for site in SITES):
        return read_summaries("".join((first, *pieces)))
    return split_hands(chain([first], pieces))


def _read(source: Source, seen: set[int], hero: str | None) -> Iterator[Found | Summary | Unread]:
    line = 0
    try:
        for block in _blocks(source, hero):
            if not isinstance(block, Block):
                line = 1
                yield block if isinstance(block, Summary) else Unread(source.name, *block)
                continue
            line, site, number, text = block
            try:
                if not site:
                    raise UnreadableError(f"another site, or a damaged header: {quote(text)}")
                hand, betting = parse_hand(site, number, text, source.name)
            except UnreadableError as error:
                yield Unread(source.name, line, str(error))
                continue
            # Not by number alone: converters give every hand the same one, and two players at
            # one table each have their own view of a hand.
            identity = hash((hand.site, hand.id, hand.stacks, *hand.cards.items()))
            yield Found(source.name, line, hand, betting, identity in seen)
            seen.add(identity)
        if not line:
            raise UnreadableError(_NO_HANDS if source.size else "the file is empty")
    except (UnreadableError, InputError) as error:
        yield Unread(source.name, line or 1, str(error))


def nothing_read(unread: list[Unread]) -> InputError:
    firsts = {each.reason: each for each in reversed(unread)}
    shown = [each for each in unread if firsts[each.reason] is each][:_MOST_REASONS]
    lines = [f"{quote(file)}, line {line}: {reason}" for file, line, reason in shown]
    lines += [f"and {len(unread) - len(shown):,} more"] * (len(unread) > len(shown))
    lines = lines or ["The files are tournament summaries. Name the hands' files too."]
    return InputError("\n  ".join(("No hand could be read.", *lines)))
