"""A setting: the question that one run of charts answers, and where a whole round lies in it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from pushfold.cards import HAND_CHANCE
from pushfold.pool.model import Pool
from pushfold.spot.decisions import Decision, Kind
from pushfold.spot.payoffs.bounties import with_heads_moved
from pushfold.spot.payoffs.protocol import Chips, Payoffs
from pushfold.spot.positions import moved, positions_at
from pushfold.spot.spot import Opening, Spot
from pushfold.spot.table import Blinds, Table

MOST_FACED = 2  # all-ins


class Swept(StrEnum):
    """Whose stack a chart's depth is, where the other seats hold a stack of their own."""

    OWN = "own"  # the seat that decides
    PUSHER = "pusher"  # the first seat to go all-in


@dataclass(frozen=True)
class Opponents:
    """How the opponents are taken to play, where that is not the equilibrium."""

    locks: tuple[tuple[Decision, str], ...] = ()  # each with its range's canonical text
    call_scale: float | None = None
    label: str = field(default="", compare=False)  # a few words for a title
    description: str = field(default="", compare=False)  # sentences
    pool: Pool | None = None  # in place of locks and a scale

    @classmethod
    def of(cls, pool: Pool) -> "Opponents":
        return cls(label=pool.label, description=pool.description, pool=pool)

    def __bool__(self) -> bool:
        return bool(self.locks or self.pool) or self.call_scale is not None

    def fixes(self, decision: Decision) -> bool:
        scaled = self.call_scale is not None and decision.kind is Kind.CALL
        return scaled or decision in dict(self.locks)


@dataclass(frozen=True)
class Setting:
    """One kind of table at a run of depths, or one table of unequal `stacks`."""

    players: int
    depths: tuple[float, ...]  # rising; a table of unequal stacks has one, its shortest
    blinds: Blinds
    payoffs: Payoffs = field(default_factory=Chips)
    has_small_blind: bool = True
    stacks: tuple[float, ...] | None = None
    others: float | None = None  # what every seat holds but the one whose stack is swept
    swept: Swept = Swept.OWN
    seats: tuple[int, ...] | None = None  # with `others`: the seats swept, if not all
    opening: Opening | None = None
    opponents: Opponents = Opponents()
    simple: bool = False  # whether to find the chart to learn
    # The rest change only the drawing.
    name: str = ""  # tells this game from the set's others
    variant: str = ""  # tells this from the game's others, such as "On the bubble"
    opening_name: str = ""  # such as "tight"
    sheets: tuple[float, ...] = ()  # the depths that get a sheet of their own
    starting_bounty: float | None = None  # the unit in which pages give a bounty

    @property
    def question(self) -> "Setting":
        """Without what only the drawing needs: equal questions have equal solutions."""
        return replace(self, name="", variant="", opening_name="", sheets=(), starting_bounty=None)

    @property
    def game(self) -> "Setting":
        """The question at any depths."""
        return replace(self.question, depths=(), simple=False)

    @property
    def positions(self) -> tuple[str, ...]:
        return positions_at(self.players, self.has_small_blind, bool(self.blinds.straddle))

    @property
    def table_count(self) -> int:
        """How many tables it has solved."""
        swept = 1 if self.others is None else len(self.seats or range(self.players))
        return len(self.depths) * swept

    def swept_seat(self, decision: Decision) -> int | None:
        """The one seat that holds the depth in this decision's chart. None if all do."""
        if self.others is None:
            return None
        by_pusher = self.swept is Swept.PUSHER and decision.faces
        return decision.faces[0] if by_pusher else decision.seat

    def charts(self, decision: Decision) -> bool:
        """Whether the decision is kept. The rest are solved all the same."""
        swept = self.seats is None or self.swept_seat(decision) in self.seats
        return swept and len(decision.faces) <= MOST_FACED

    def spot(self, depth: float, swept_seat: int | None = None) -> Spot:
        stacks = self.stacks or tuple(
            depth if self.others is None or seat == swept_seat else self.others
            for seat in range(self.players)
        )
        return Spot(Table(stacks, self.blinds, self.has_small_blind), self.payoffs, self.opening)

    @property
    def full_spot(self) -> Spot:
        """A table with every decision that the setting has at any depth."""
        bet = self.opening.bet if self.opening else self.blinds.price
        return replace(self, others=None).spot(1 + bet + self.blinds.ante + self.blinds.bb_ante)

    @property
    def seats_text(self) -> str:
        """Such as `heads-up` or `8 seats, no small blind`."""
        seats = "heads-up" if self.players == 2 else f"{self.players} seats"
        return seats if self.has_small_blind else f"{seats}, no small blind"

    @property
    def stacks_text(self) -> str:
        """Such as `others 30 bb` or `stacks 28/7/18`. Equal stacks need none."""
        if self.stacks:
            return "stacks " + "/".join(
                f"{x:.4g}" for x in moved(self.stacks, -bool(self.blinds.straddle))
            )
        if self.others is None:
            return ""
        return f"{'others' if self.swept is Swept.OWN else 'callers'} {self.others:g} bb"

    @property
    def payoffs_text(self) -> str:
        """With any bounties in the order of `stacks_text`."""
        return str(with_heads_moved(self.payoffs, -bool(self.blinds.straddle)).label)

    @property
    def opening_text(self) -> str:
        """Such as `CO opens 24% to 2 bb (tight)` or `SB limps 50%`."""
        if not (opening := self.opening):
            return ""
        width = f"{HAND_CHANCE @ opening.weights:.0%}"
        action = f"limps {width}" if opening.is_limp else f"opens {width} to {opening.bet:g} bb"
        name = self.opening_name and f" ({self.opening_name})"
        return f"{self.positions[opening.seat]} {action}{name}"

    @property
    def label(self) -> str:
        """All that tells it from the set's others. Titles use it, and files are named after it."""
        return ", ".join(self.label_parts())

    def label_parts(self, stakes: str | None = None) -> list[str]:
        """`stakes` stands in for the payoffs' own label. The antes come last."""
        stakes = self.variant or (self.payoffs_text if stakes is None else stakes)
        parts = (self.name, self.seats_text, stakes, self.stacks_text, self.opening_text)
        rest = ("" if self.variant else self.opponents.label, self.blinds.antes_text)
        return list(filter(None, (*parts, *rest)))


@dataclass(frozen=True)
class RoundPlace:
    setting: Setting
    depth: float
    # In an orbit, how many hands after the table as it was written. With `others`, the short stack
    # is taken to have been first to act.
    hand: int | None = None
    by_opener: bool = False  # whether its book has a page for each seat's raise

    @property
    def spot(self) -> Spot:
        spot = replace(self.setting.spot(self.depth, 0), opening=None)
        if not self.hand:
            return spot
        table = replace(spot.table, stacks=moved(spot.table.stacks, self.hand))
        if self.setting.others is not None:  # any bounties stay with their seats
            return replace(spot, table=table)
        return Spot(table, with_heads_moved(spot.payoffs, self.hand))

    def seat_of(self, player: int) -> int:
        """Players are numbered as they sat in the first hand."""
        return (player - (self.hand or 0)) % self.setting.players

    @property
    def label(self) -> str:
        """All that tells it from the set's others."""
        setting = self.setting
        if setting.stacks:
            return replace(setting, stacks=self.spot.table.stacks).label
        whose = "" if setting.others is None else f"{setting.positions[self.seat_of(0)]} "
        return f"{setting.label}, {whose}{self.depth:g} bb"
