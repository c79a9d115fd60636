"""The options that commands share. Amounts stay text here: the API reads them as people type."""

from pathlib import Path
from typing import Annotated

from typer import Option

DEFAULT_RANKING = "sklansky-chubukov"
PAYOUTS = "The prizes: 1000,600,3-5:250, @FILE from a lobby, or typical."

Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Out = Annotated[
    Path | None, Option(metavar="DIR", help="Also write the result there as PNG, CSV and PDF.")
]
Title = Annotated[str | None, Option(metavar="TEXT", help="With --out, a title for the handout.")]
Full = Annotated[bool, Option("--full", help="With --out, add a page for each decision.")]
Paper = Annotated[str | None, Option(metavar="a4|letter", help="The paper for PDFs. [default: a4]")]
Ranking = Annotated[
    str,
    Option(metavar="NAME", help="The order behind top x%: sklansky-chubukov, equity or opening."),
]
TableRanking = Annotated[
    str | None,
    Option(
        metavar="NAME", help="One order for every top x%: sklansky-chubukov, equity or opening."
    ),
]
Format = Annotated[
    str | None,
    Option(metavar="NAME", help="Write ranges for a tool: plain, pio, flopzilla or equilab."),
]
Stacks = Annotated[
    str | None, Option(metavar="LIST", help="In order of action, the big blind last: 14,6,9.")
]
Players = Annotated[str | None, Option(metavar="N", help="2 to 10, with --stack. [default: 2]")]
Stack = Annotated[str | None, Option(metavar="S", help="Every seat's stack.")]
NoSmallBlind = Annotated[
    bool, Option("--no-small-blind", help="It is dead: the button acts before the big blind.")
]
Seat = Annotated[str | None, Option("--seat", metavar="SEAT", help="Show this seat's decision.")]
Hand = Annotated[str | None, Option("--hand", metavar="HAND", help="Answer for one hand.")]
Ante = Annotated[str | None, Option(metavar="A", help="An ante from every seat: 0.125 or 12.5%.")]
BbAnte = Annotated[str | None, Option(metavar="A", help="An ante from the big blind alone.")]
SmallBlind = Annotated[str | None, Option(metavar="B", help="If it is not half the big blind.")]
BigBlind = Annotated[
    str | None,
    Option(metavar="CHIPS", help="Says that stacks, antes and the small blind are in chips."),
]
Straddle = Annotated[
    str | None, Option(metavar="B", help="The first seat posts this, and acts last: 2.")
]
Rake = Annotated[str | None, Option(metavar="SHARE", help="Taken from a pot that sees a flop: 5%.")]
RakeCap = Annotated[str | None, Option(metavar="BB", help="The most rake from one pot.")]
Board = Annotated[str, Option(metavar="CARDS", help="A flop, turn or river: Kc9c8d.")]
Seed = Annotated[str, Option(metavar="N", help="Where random deals start from.")]

Payouts = Annotated[str | None, Option(metavar="LIST", help=PAYOUTS)]
Entrants = Annotated[str | None, Option(metavar="N", help="For --payouts typical.")]
BuyIn = Annotated[
    str | None,
    Option(
        metavar="AMOUNT",
        help="Less the fee. For typical payouts, the part for the prizes; to price bounties, all.",
    ),
]
StartingStack = Annotated[
    str | None, Option(metavar="CHIPS", help="With --buy-in, prices bounties with no payouts.")
]
Mystery = Annotated[
    str | None, Option(metavar="LIST", help="The envelopes that are left: 5000,3x1000,20x100.")
]
Field = Annotated[str | None, Option(metavar="LIST", help="The stacks at the other tables.")]
Left = Annotated[str | None, Option(metavar="N", help="Players left, this table included.")]
Average = Annotated[str | None, Option(metavar="S", help="With --left: their average stack.")]
Bounties = Annotated[
    str | None,
    Option(
        metavar="LIST", help="The whole bounty on each head, or one for all. With no payouts: 4bb."
    ),
]
FieldBounty = Annotated[
    str | None, Option(metavar="B", help="The mean bounty at other tables. [default: this table's]")
]
Cluster = Annotated[
    str | None, Option(metavar="ADDRESS", help="Solve on a Dask cluster: tcp://host:8786.")
]
Future = Annotated[
    str | None,
    Option(metavar="N", help="Play so many later hands before ICM: 0 to 6. [default: 0]"),
]
BlindsRise = Annotated[
    str | None,
    Option(metavar="FACTOR", help="With --future: the blinds become so many times as large."),
]
InHands = Annotated[
    str | None, Option(metavar="K", help="With --blinds-rise: from which later hand on.")
]
Button = Annotated[
    str | None,
    Option(metavar="RULE", help="With --future, when a blind is out: moving, or dead."),
]
BountyCash = Annotated[
    str | None, Option(metavar="SHARE", help="What a knockout pays at once. [default: 50%]")
]


PoolName = Annotated[
    str | None,
    Option(metavar="FILE|NAME", help="The opponents play as this pool: a file, or low-stakes."),
]
Trust = Annotated[
    str | None,
    Option(
        metavar="SHARE", help="How far to believe the pool: 0 to 100%. [default: by its evidence]"
    ),
]
