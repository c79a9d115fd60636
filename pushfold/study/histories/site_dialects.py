"""Sites that write a hand in words of their own, and how each line reads in the usual ones.

A rule is a pattern for whole lines, and what takes its place.
"""

import re

Rules = tuple[tuple[str, str], ...]  # compiled when first used: most players use one site

_NAME, _CHIPS = "(.{1,80})", r"([\d,. ]{0,24}\d)"


def reworded(text: str, rules: Rules) -> str:
    for line, usual in rules:
        text = re.sub(line, usual, text)
    return text


def _rules(*pairs: tuple[str, str]) -> Rules:
    return tuple((rf"(?m)^{line}[ \t]*$", usual) for line, usual in pairs)


def _translated(verbs: dict[str, str], to: str, all_in: str) -> Rules:
    """PokerStars' posts and plays in another language."""
    return _rules(
        (rf"{_NAME} {all_in}", r"\1 and is all-in"),
        (rf"(.{{1,100}}\d) {to} (\d.{{0,40}})", r"\1 to \2"),
        *(
            (rf"{_NAME}: (?:{own})((?: [\d\[].{{0,70}})?)", rf"\1: {usual}\2")
            for own, usual in verbs.items()
        ),
    )


# It writes a blind even for a seat whose ante took its last chip.
_NO_BLIND = (
    rf"{_NAME}(: posts ante .* ALLIN(?:\n.*){{0,11}}?)\n\1: posts (?:small|big) blind .*",
    r"\1\2",
)
COINPOKER = _rules(
    *[_NO_BLIND] * 2,
    (rf"{_NAME}: (posts .{{1,40}}) ALLIN", r"\1: \2 and is all-in"),
    (rf"{_NAME}: ALLIN {_CHIPS}", r"\1: allin \2"),
)

_POSTS_ALL = (
    rf" : All-in {_CHIPS}(?=(?s:.*)\*\*\* HOLE CARDS)"  # an ante or a blind, by where it is
)
# Its players are named by their seats, and it shows all their cards a day later.
IGNITION = _rules(
    (r"(.{1,30}?) +\[ME\](.*)", r"\1 [ME]\2"),
    (r"(.+)(?:\n\1)+", r"\1"),  # it may write one action several times
    (r"Card to the table .*", "*** FLOP ***"),
    (rf"{_NAME}( : Ante chip .*\n(?:.*\n){{0,20}}?)\1{_POSTS_ALL}", r"\1\2\1 : Blind \3"),
    (rf"{_NAME}{_POSTS_ALL}(?=(?s:.*)Ante chip)", r"\1 : Ante chip \2"),
    (rf"(.* : Ante chip .*\n){_NAME}{_POSTS_ALL}", r"\1\2 : Ante chip \3"),
    (rf"{_NAME}{_POSTS_ALL}", r"\1 : Blind \2"),
    (r"(Big Blind.*) : Blind (.*)", r"\1 : Big blind \2"),
    (r"(.*) : Blind (.*)", r"\1 : Small blind \2"),
    (rf"{_NAME} : (?:Folds?|Checks)(?: ?\(.*(?i:time|disconnect).*\))", r"\1 has timed out\n\g<0>"),
    (r"(.{1,30} \[ME\]) : Card dealt to a spot (\[.*\])", r"Dealt to \1 \2"),
    (rf"{_NAME} : Ante chip {_CHIPS}", r"\1: posts ante \2"),
    (rf"{_NAME} : (?:Ante/)?Small [Bb]lind {_CHIPS}", r"\1: posts small blind \2"),
    (rf"{_NAME} : Big [Bb]lind(?:/Bring in)? {_CHIPS}", r"\1: posts big blind \2"),
    (rf"{_NAME} : Folds?\b.*", r"\1: folds"),
    (rf"{_NAME} : Checks\b.*", r"\1: checks"),
    (rf"{_NAME} : Calls? ?(?:\(.*\))? {_CHIPS}", r"\1: calls \2"),
    (rf"{_NAME} : Raises ?(?:\(.*\))? {_CHIPS} to {_CHIPS}", r"\1: raises \2 to \3"),
    (rf"{_NAME} : Raises ?(?:\(.*\))? {_CHIPS}", r"\1: raises to \2"),
    (rf"{_NAME} : All-in ?(?:\(.*\))? {_CHIPS}(?: to {_CHIPS})?", r"\1: allin \2"),
)

BETCLIC = _rules(
    (r"\d\d:\d\d:\d\d - (.*?)(?: \(all-in\))?", r"\1"),
    (rf"{_NAME}: (\[.{{3,30}}\])", r"Dealt to \1 \2"),
    (r"(Seat \d+: .*\)) \[[A-Za-z +\d]{0,30}\]", r"\1"),
    (rf"{_NAME}: (?:Sits out|Disconnected)", r"\1 is sitting out"),
    (rf"{_NAME}: (?:Sits in|Sits back|Reconnected|Connected)", r"\1 has returned"),
    *(
        (rf"{_NAME}: {own}((?: .{{1,40}})?)", rf"\1: {usual}\2")
        for own, usual in {
            "Posts Ante": "posts ante",
            "Posts SB": "posts small blind",
            "Posts BB": "posts big blind",
            "Folds": "folds",
            "Checks": "checks",
            "Calls": "calls",
            "Raises to": "raises to",
            "Bets": "bets",
        }.items()
    ),
)

UNIBET = _rules(
    (r"(.*\d),? and is all-in", r"\1 and is all-in"),
    (r"(.*) (folds|checks) +\((?:timed out|disconnect\w*)\)", r"\1 has timed out\n\1 \2"),
    (r"(.*) (folds|checks) +\(sitting out\)", r"\1 is sitting out\n\1 \2"),
)

SPANISH = _translated(
    {
        "pone (?:el ante|ante|la apuesta inicial)(?: de)?": "posts the ante",
        "pone la ciega pequeña": "posts small blind",
        "pone la ciega grande": "posts big blind",
        "se retira": "folds",
        "pasa": "checks",
        "iguala|ve": "calls",
        "apuesta": "bets",
        "sube": "raises",
    },
    to="a",
    all_in="y está all-in",
) + _rules(
    (r"Asiento (\d+: .*) en fichas(.*)", r"Seat \1 in chips\2"),
    (
        r"(Seat .* in chips), (?:recompensa de )?(.{1,20}?)(?: de recompensa)?\)(.*)",
        r"\1, \2 bounty)\3",
    ),
    (r"Mesa .* El asiento n\.º (\d+) es el botón", r"Seat #\1 is the button"),
    (r"Repartidas a (.*)", r"Dealt to \1"),
    (rf"{_NAME} ha agotado su tiempo.*", r"\1 has timed out"),
    (r"(.*) está ausente", r"\1 is sitting out"),
    (r"(.*) ha vuelto", r"\1 has returned"),
    (r"(Seat .*\)) (?:está )?fuera de la mano.*", r"\1 out of hand"),
    (r"\*\*\* (?:RESUMEN|MOSTRAR CARTAS|CONFRONTACIÓN) \*\*\*", "*** SUMMARY ***"),
)

PORTUGUESE = _translated(
    {
        "(?:coloca|paga) (?:o )?ante": "posts the ante",
        "paga o small blind": "posts small blind",
        "paga o big blind": "posts big blind",
        "desiste": "folds",
        "passa": "checks",
        "iguala": "calls",
        "aposta": "bets",
        "aumenta": "raises",
    },
    to="para",
    all_in="e está all-in",
) + _rules(
    (r"Lugar (\d+: .*) em fichas(.*)", r"Seat \1 in chips\2"),
    (
        r"(Seat .* in chips), (?:(?i:bounty) de )?(\S{1,3}) ?([\d,.]+)(?: (?:de )?bounty)?\)(.*)",
        r"\1, \2\3 bounty)\4",
    ),
    (r"Mesa .* Lugar #(\d+) é o botão", r"Seat #\1 is the button"),
    (rf"{_NAME} recebe (\[.*\])", r"Dealt to \1 \2"),
    (rf"{_NAME} gastou o tempo.*", r"\1 has timed out"),
    (r"(.*) está sit out", r"\1 is sitting out"),
    (r"(.*) voltou", r"\1 has returned"),
    (r"(Seat .*\)) (?:está )?fora da mão.*", r"\1 out of hand"),
    (r"(.*) (?:terminou|Acabou) o torneio em (\d+).*", r"\1 finished in \2"),
    (r"\*\*\* SUMÁRIO \*\*\*", "*** SUMMARY ***"),
)
