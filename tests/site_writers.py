"""One of the dealer's hands as each site writes it, line by line from its PokerStars text."""

import re
from xml.sax.saxutils import quoteattr

BLINDS = (("small", 50), ("big", 100))


def parts(text):
    """Its number, its button, its seats as (chair, name, stack), the hero, and the actions."""
    seats = re.findall(r"Seat (\d+): (.*) \((\d+) in chips", text)
    actions = re.findall(
        r"\n(.*): (?:posts (?:the )?)?(ante|small|big|folds|checks|calls|raises)(?: blind)?"
        r"(?: (\d+))?(?: to (\d+))?( and is all-in)?",
        text,
    )
    bets, rows = {}, []
    for name, verb, chips, total, all_in in actions:
        added = int(total) - bets.get(name, 0) if total else int(chips or 0)
        bets[name] = bets.get(name, 0) + added * (verb != "ante")
        words = {"n": name, "by": chips, "add": added, "to": bets[name]}
        rows.append((verb, bool(all_in), words))
    hero = re.search(r"Dealt to (.*) \[(.*)\]", text).groups()
    return re.search(r"#(\d+)", text)[1], re.search(r"Seat #(\d+)", text)[1], seats, hero, rows


def lines(rows, wording, all_in=""):
    """The posts and the plays. `wording` is for ante, small, big, folds, checks, calls, raises."""
    verbs = ("ante", "small", "big", "folds", "checks", "calls", "raises")
    wording = dict(zip(verbs, wording.split("|"), strict=True))
    found = [], []
    for verb, is_all_in, words in rows:
        is_play = verbs.index(verb) > 2
        form = wording[verb] + all_in * is_all_in if "{" not in all_in else wording[verb]
        found[is_play].append((all_in if is_all_in and "{" in all_in else form).format(**words))
    return found


def coinpoker(text):
    number, button, seats, (hero, cards), rows = parts(text)
    wording = "{n}: posts ante {add}|{n}: posts small blind {add}|{n}: posts big blind {add}|"
    wording += "{n}: folds|{n}: checks|{n}: calls {add}|{n}: raises {by} to {to}"
    return [
        f"CoinPoker Hand #{number}: NLH (50/100) 2026/03/09 20:15:02 CET",
        f"Tournament '₮3 Turbo' '55' 9-max Seat #{button} is the button",
        *(f"Seat {chair}: {name} ({int(stack):,} in chips)" for chair, name, stack in seats),
        *lines(rows, wording, " ALLIN")[0],
        f"*** HOLE CARDS ***\nDealt to {hero} [{cards}]",
        *lines(rows, wording, "{n}: ALLIN {add:,}")[1],
        "*** SHOWDOWN ***",
    ]


def betclic(text):
    number, button, seats, (hero, cards), rows = parts(text)
    verbs = "Posts Ante {add}|Posts SB {add}|Posts BB {add}|Folds|Checks|Calls {add}|Raises to {to}"
    wording = "|".join(f"19:02:11 - {{n}}: {verb}" for verb in verbs.split("|"))
    posts, plays = lines(rows, wording, " and is all-in")
    return [
        "*** HEADER ***\nSite: Betclic.fr\nGame Mode: Spin\nGame Type: NL Texas Hold'em",
        f"Game ID: 01GAME\nBuy In: 4.00€\nHand ID: {number}\nBlinds: 50/100\n*** PLAYERS ***",
        *(f"Seat {c}: {name} ({stack}){' [BTN]' * (c == button)}" for c, name, stack in seats),
        f"*** HOLE CARDS ***\n{hero}: [{cards}]\n*** PRE-FLOP ***",
        *posts,
        *plays,
        "*** SUMMARY ***\n------------",
    ]


def unibet(text):
    number, button, seats, (hero, cards), rows = parts(text)
    wording = "{n} posts the ante {add}|{n} posts small blind {add}|{n} posts big blind {add}|"
    wording += "{n} folds|{n} checks|{n} calls {add}|{n} raises {add} to {to}"
    posts, plays = lines(rows, wording, ", and is all-in")
    return [
        f"Unibet Hand #{number}, Tournament #5, €1.86 + €0.14 - 50.00/100.00 - No Limit Hold'Em - "
        'Total prize €6 - UTC 19:02:11 2026/04/12\nTable "9" 9-max\n*** Seated players ***',
        *(f"Seat {chair}: {name} ({stack})" for chair, name, stack in seats),
        "*** Blinds and button ***",
        *(f"{name} has the button" for chair, name, _ in seats if chair == button),
        *posts,
        f"*** Hole cards ***\nDealt to {hero} [{cards}]\n*** Preflop ***",
        *plays,
        "*** Summary ***",
    ]


def spanish(text):
    number, button, seats, (hero, cards), rows = parts(text)
    wording = "{n}: pone el ante {add}|{n}: pone la ciega pequeña {add}|{n}: pone la ciega grande "
    wording += "{add}|{n}: se retira|{n}: pasa|{n}: iguala {add}|{n}: sube {by} a {to}"
    posts, plays = lines(rows, wording, " y está all-in")
    return [
        f"Mano n.º {number} de PokerStars: Torneo n.º 55, 1.80 €+0.20 € EUR Hold'em No Limit - "
        "Nivel V (50/100) - 12-04-2026 19:02:11 CET",
        f'Mesa "55 1" 9-max El asiento n.º {button} es el botón',
        *(f"Asiento {chair}: {name} ({stack} en fichas)" for chair, name, stack in seats),
        *posts,
        f"*** CARTAS DE MANO ***\nRepartidas a {hero} [{cards}]",
        *plays,
        "*** RESUMEN ***",
    ]


def portuguese(text):
    number, button, seats, (hero, cards), rows = parts(text)
    wording = "{n}: coloca ante {add}|{n}: paga o small blind {add}|{n}: paga o big blind {add}|"
    wording += "{n}: desiste|{n}: passa|{n}: iguala {add}|{n}: aumenta {by} para {to}"
    posts, plays = lines(rows, wording, " e está all-in")
    return [
        f"Mão PokerStars #{number}: Torneio #55, $ 0.42+$ 0.08 USD Hold'em No Limit - Nível V "
        "(50/100) - 2026/05/15 19:01:22 ET",
        f"Mesa '55 1' 9-max Lugar #{button} é o botão",
        *(f"Lugar {chair}: {name} ({stack} em fichas)" for chair, name, stack in seats),
        *posts,
        f"*** CARTAS DA MÃO ***\n{hero} recebe [{cards}]",
        *plays,
        "*** SUMÁRIO ***",
    ]


def ignition(text):
    """Its players are named by their seats, and the chairs are their numbers in the field."""
    count, dead = len(parts(text)[2]), "small blind" not in text
    last = ["Dealer", *["Small Blind"] * (count > 2 and not dead), "Big Blind"]
    names = ["UTG", *(f"UTG+{n}" for n in range(1, 9))][: count - len(last)] + last
    names[int(parts(text)[3][0][1:])] += " [ME]"
    number, _, seats, (hero, cards), rows = parts(
        re.sub(r"\bP(\d)", lambda m: names[int(m[1])], text)
    )
    wording = "{n} : Ante chip {add}|{n} : Small blind {add}|{n} : Big blind/Bring in {add}|"
    wording += "{n} : Folds|{n} : Checks|{n} : Call {add}|{n} : Raises {add} to {to}"
    posts, plays = lines(rows, wording, "{n} : All-in {add}")
    return [
        f"Bovada Hand #{number}: HOLDEM Tournament #55 TBL#1, Normal- Level 6 (50/100) - 2025",
        *(
            f"Seat {int(c) * 37 % 101}: {name} ({int(stack):,} in chips)"
            for c, name, stack in seats
        ),
        *posts,
        "*** HOLE CARDS ***",
        *(
            f"{name} : Card dealt to a spot [{cards if name == hero else '2c 2d'}]"
            for name in names
        ),
        *plays,
        "*** SUMMARY ***",
    ]


def ipoker(text):
    number, button, seats, (hero, cards), rows = parts(text)
    kinds = {"ante": 15, "small": 1, "big": 2, "folds": 0, "checks": 4, "calls": 3, "raises": 23}
    rounds = [], []
    for order, (verb, all_in, words) in enumerate(rows, 1):
        kind = 7 if all_in and verb == "calls" else kinds[verb]
        chips = words["to" if kind == 23 else "add"]
        action = (
            f'<action no="{order}" player={quoteattr(words["n"])} type="{kind}" sum="{chips:,}"/>'
        )
        rounds[kind not in (15, 1, 2)].insert(0, action)  # the file's order is not that of play
    held = " ".join(card[1].upper() + card[0].replace("T", "10") for card in cards.split())
    return [
        '<session sessioncode="55"><general><gametype>Holdem NL</gametype>'
        f"<nickname>{hero}</nickname><tournamentname>Twister</tournamentname></general>",
        f'<game gamecode="{number}"><general>',
        "<smallblind>50</smallblind><bigblind>100</bigblind><players>",
        *(
            f'<player seat="{c}" name={quoteattr(n)} chips="{stack}" dealer="{int(c == button)}"/>'
            for c, n, stack in seats
        ),
        '</players></general><round no="0">',
        *rounds[0],
        f'</round><round no="1"><cards type="Pocket" player={quoteattr(hero)}>{held}</cards>',
        *(
            f'<cards type="Pocket" player={quoteattr(n)}>X X</cards>'
            for _, n, _ in seats
            if n != hero
        ),
        *rounds[1],
        "</round></game></session>",
    ]


WRITERS = (coinpoker, betclic, unibet, spanish, portuguese, ignition, ipoker)


def pokernow(texts, *later):
    """One log of those hands, with any `later` entries. Its amounts are whole bets."""
    entries = [f"The game's {size} blind was changed from 1 to {n}." for size, n in BLINDS]
    for text in texts:
        number, button, seats, (_, cards), rows = parts(text)
        [dealer] = (name for chair, name, _ in seats if chair == button)
        wording = "posts an ante of {add}|posts a small blind of {add}|posts a big blind of {add}|"
        wording += "folds|checks|calls {to}|raises to {to}"
        wording = "|".join(f'"{{n}} @ id" {words}' for words in wording.split("|"))
        posts, plays = lines(rows, wording, " and go all in")
        entries += [
            f"-- starting hand #{number} (id: h{number})  (No Limit Texas Hold'em) "
            f'(dealer: "{dealer} @ id") --',
            "Player stacks: " + " | ".join(f'#{c} "{name} @ id" ({n})' for c, name, n in seats),
            "Your hand is " + cards.replace(" ", ", ").translate(str.maketrans("shdc", "♠♥♦♣")),
            *posts,
            *plays,
            f"-- ending hand #{number} --",
        ]
    rows = (
        '"{}",2026-01-01T00:00:00.000Z,{}'.format(entry.replace('"', '""'), order)
        for order, entry in enumerate([*entries, *later])
    )
    return "\n".join(["entry,at,order", *reversed(list(rows))])
