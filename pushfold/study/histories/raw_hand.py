"""What a hand's text says, before any of it is believed."""

from typing import NamedTuple

from pushfold.errors import quote
from pushfold.study.histories.hand import CHIP, Move, UnreadableError, chips_text
from pushfold.study.histories.sites import Site

# A seat, its move, the chips that it names, the total if it says "to", and if it says "all-in".
RawAction = tuple[int, Move, int, int, bool]


class RawHand(NamedTuple):
    """Seats are numbered clockwise from the lowest chair."""

    site: Site
    names: list[str]
    stacks: list[int]
    after_button: int | None  # the first seat to the left of the button
    excused: list[int]  # marked as sitting out or waiting, so perhaps not dealt in
    blinds: tuple[int, int, int] | None  # the header's small blind, big blind and ante
    says_no_small_blind: bool
    posts: list[RawAction]
    plays: list[RawAction]

    def check_stack(self, seat: int, put_in: int, held: int, all_in: bool) -> None:
        # partypoker's stacks can be a chip over what they go all-in for.
        if put_in > held or (all_in and put_in < held - CHIP):
            verb = "puts in" if put_in > held else "is all-in for"
            raise self.fault(seat, f"{verb} {chips_text(put_in)}, but has {chips_text(held)}")

    def wrong_amount(self, seat: int, verb: str, chips: int, due: int) -> UnreadableError:
        return self.fault(seat, f"{verb} {chips_text(chips)}, where {chips_text(due)} is due")

    def fault(self, seat: int, what: str) -> UnreadableError:
        return UnreadableError(f"{quote(self.names[seat])} {what}")
