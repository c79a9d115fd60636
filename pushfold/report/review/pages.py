"""A review's PDF: a list, the leaks and the costliest mistakes on their charts, and the totals."""

from collections.abc import Sequence
from functools import partial

from pushfold.paper import HEIGHT, WIDTH
from pushfold.report.charts.chart import Chart, Draw, short_hash
from pushfold.report.charts.node_grids import decision_grid
from pushfold.report.drawing.canvas import LEADING, LEFT, RIGHT, Canvas, Link
from pushfold.report.drawing.heatmap import (
    Notes,
    draw_grid,
    draw_heading,
    draw_legend,
    draw_notes,
    notes_height,
)
from pushfold.report.drawing.lettering import shorten, wrap
from pushfold.report.drawing.panels import COLUMN_ROW, draw_columns
from pushfold.report.prize_wording import stakes_sentences
from pushfold.report.review import wording
from pushfold.report.wording import blinds_line
from pushfold.spot.positions import place_in_words
from pushfold.study.histories.leaks import Leak
from pushfold.study.histories.reviewing import Findings
from pushfold.study.histories.verdicts import Verdict

MOST_CHARTS = 30
_FEWEST_CHARTS = 5  # with fewer mistakes, the closest decisions make up the number
_LEAST_GRID = 330.0  # points: with room for one so tall, the front page shows the first hand
_MOST_UNREAD = 12
_LONGEST_PATH = 120
_SIZE, _LEGEND = 9.0, 40.0
_MARK = "#c2261b"


def review_charts(findings: Findings) -> list[Chart]:
    pages: list[tuple[str, Draw]] = [("Summary", partial(_draw_front, findings))]
    for leak in findings.leaks:
        pages.append((leak.habit, partial(_draw_leak, leak, findings.unit)))
    for rank, verdict in enumerate(_charted(findings), 1):
        title = wording.heading(rank, verdict)
        pages.append((title, partial(_draw_hand, title, verdict, findings.unit)))
    if findings.excused:
        pages.append((wording.EXCUSED, partial(_draw_excused, findings)))
    if findings.doubts:
        pages.append((wording.DOUBTS, partial(_draw_doubts, findings)))
    if findings.verdicts:
        pages.append(("Totals", partial(_draw_totals, findings)))
    if findings.skipped or findings.unread:
        pages.append(("Hands not judged", partial(_draw_left_out, findings)))
    hands = short_hash(
        " ".join(f"{entry.hand.id} {entry.hand.stacks}" for entry in findings.entries)
    )
    asked = findings.rules, findings.solved, hands
    return [
        Chart("review", title, draw=draw, as_picture=False, question=asked) for title, draw in pages
    ]


def _charted(findings: Findings) -> list[Verdict]:
    mistakes = findings.mistakes[:MOST_CHARTS]
    return mistakes + findings.instructive[: max(_FEWEST_CHARTS - len(mistakes), 0)]


def _draw_front(findings: Findings, canvas: Canvas) -> None:
    counts = len(findings.entries), sum(findings.skipped.values()), len(findings.unread)
    account = wording.account(*counts, findings.repeated, findings.solved)
    top = draw_heading(canvas, "Review of your hands", account)
    unit, mistakes = findings.unit, findings.mistakes
    if findings.verdicts:
        said = wording.summary(len(mistakes), findings.loss, len(findings.verdicts), unit)
        top = canvas.lines(0, top + 2, wrap(said, WIDTH, 11, 2, True), 11, bold=True)
        top = canvas.lines(0, top, wrap(_leaning(findings), WIDTH, 10, 2), 10) + 8
    for page, leak in enumerate(findings.leaks, 2):
        canvas.links.append(Link(0, top, WIDTH, COLUMN_ROW, page))
        said = f"{wording.habit(leak, unit)} See page {page}."
        top = canvas.lines(0, top, wrap(said, WIDTH, 10, 2, True), 10, bold=True) + 3
    numbered = list(enumerate(_charted(findings), 2 + len(findings.leaks)))
    top = _draw_list(canvas, top + 6, [each for each in numbered if each[1].is_mistake], unit)
    if close := [each for each in numbered if not each[1].is_mistake]:
        top = canvas.lines(0, top, [wording.CLOSEST], 10, bold=True)
        top = _draw_list(canvas, top, close, unit)
    notes = [("Model", " ".join(findings.notes))] * bool(findings.notes)
    if (more := len(mistakes) - MOST_CHARTS) > 0:
        notes.insert(0, ("More", f"The CSV has {wording.counted(more, 'smaller mistake')} too."))
    if numbered and HEIGHT - top - _LEGEND - notes_height(notes) > _LEAST_GRID:
        first = numbered[0][1]
        top = canvas.lines(
            0, top, [shorten(wording.heading(1, first), WIDTH, 10, True)], 10, bold=True
        )
        _draw_framed(canvas, top + 2, first, [first], notes)
    else:
        draw_notes(canvas, notes, top)


def _draw_list(
    canvas: Canvas, top: float, numbered: Sequence[tuple[int, Verdict]], unit: str
) -> float:
    """Of mistakes or else of close decisions, each with its page."""
    if not numbered:
        return top
    last = ["Best", "Loss"] if numbered[0][1].is_mistake else ["Or else", "Lead"]
    rows = [["Hand", "Stack", "Decision", "Played", *last, "Page"]]
    for page, each in numbered:
        canvas.links.append(Link(0, top + len(rows) * COLUMN_ROW, WIDTH, COLUMN_ROW, page))
        other, by = (each.best, each.loss) if each.is_mistake else (each.runner_up, each.lead)
        rows.append([*_row(each), each.play(other).word, wording.figure(by, unit), str(page)])
    columns = [(0, LEFT), (80, RIGHT), (98, LEFT), (330, LEFT), (385, LEFT), (485, RIGHT)]
    return draw_columns(canvas, rows, [*columns, (WIDTH, RIGHT)], top)


def _row(verdict: Verdict) -> list[str]:
    stack, title = f"{verdict.effective_stack:.1f} bb", shorten(verdict.title, 225, _SIZE)
    return [verdict.hand_name, stack, title, verdict.play(verdict.played).word]


def _draw_leak(leak: Leak, unit: str, canvas: Canvas) -> None:
    typical, count = leak.typical, wording.counted(len(leak.mistakes), "hand")
    top = draw_heading(canvas, leak.habit, f"{count}, {wording.cost(leak.loss, unit)}")
    chart = (
        f"The best play in one of them: {typical.title}, {typical.effective_stack:.1f} bb. The "
        "others had their own stacks, so a framed hand may have played differently there."
    )
    notes = [("Yours", wording.hands_of(leak)), ("Chart", chart)]
    _draw_chart(canvas, top, typical, leak.mistakes, notes)


def _draw_hand(title: str, verdict: Verdict, unit: str, canvas: Canvas) -> None:
    case, hand, hero = verdict.case, verdict.case.situation.hand, verdict.case.situation.hero
    top = draw_heading(canvas, title, wording.outcome(verdict, unit))
    where = wording.place(_end_of(case.file), case.line)
    whose = f"{hand.site} #{hand.id}: {hand.names[hero]} with {hand.cards[hero]}. {where}."
    _draw_chart(
        canvas, top, verdict, [verdict], [("Plays", wording.plays(verdict, unit)), ("Hand", whose)]
    )


def _draw_chart(
    canvas: Canvas, top: float, verdict: Verdict, framed: Sequence[Verdict], first: Notes
) -> None:
    table = verdict.betting.table
    stacks = ", ".join(f"{p} {s:.1f}" for p, s in zip(table.positions, table.stacks, strict=True))
    prizes = stakes_sentences(verdict.case.spot.payoffs, table.positions)
    notes = [
        *first,
        ("Reading", (
            "Your cards are framed. Each hand has its usual play, and what that gains over staying "
            "out, in big blinds' worth. Under a fold or check is the best other play's number."
        )),
        ("Table", (
            f"You were {place_in_words(table.seats, verdict.betting.seat)}. Stacks in big blinds, "
            f"before posting: {stacks}. {blinds_line(table.blinds, table.has_small_blind)} {prizes}"
        )),
        *[("Assumed", " ".join(verdict.assumptions))] * bool(verdict.assumptions),
        ("Command", verdict.command),
    ]  # fmt: skip
    _draw_framed(canvas, top, verdict, framed, notes)


def _draw_framed(
    canvas: Canvas, top: float, verdict: Verdict, framed: Sequence[Verdict], notes: Notes
) -> None:
    grid = decision_grid(verdict.node, every_hand=True)
    height = min(WIDTH, HEIGHT - top - _LEGEND - notes_height(notes))
    draw_grid(canvas, grid.cells, 0, top, WIDTH, height)
    across, down = WIDTH / 13, height / 13
    for row, column in sorted({divmod(each.case.hand_number, 13) for each in framed}):
        canvas.box(column * across, top + row * down, across, down, "none", _MARK, 3.5)
    draw_notes(canvas, notes, draw_legend(canvas, grid, top + height))


def _draw_excused(findings: Findings, canvas: Canvas) -> None:
    top = draw_heading(canvas, wording.EXCUSED, "With what each would lose to the equilibrium.")
    rows = [["Hand", "Stack", "Decision", "Played", "Loss"]]
    for verdict in findings.excused[:MOST_CHARTS]:
        assert verdict.at_equilibrium
        rows.append([*_row(verdict), wording.figure(verdict.at_equilibrium.loss, findings.unit)])
    columns = [(0, LEFT), (80, RIGHT), (98, LEFT), (330, LEFT), (WIDTH, RIGHT)]
    notes = [("More", "The CSV has the rest.")] * (len(findings.excused) > MOST_CHARTS)
    draw_notes(canvas, notes, draw_columns(canvas, rows, columns, top))


def _draw_doubts(findings: Findings, canvas: Canvas) -> None:
    unit, doubts = findings.unit, findings.doubts
    top = draw_heading(canvas, wording.DOUBTS, "These are not counted as mistakes.")
    rows = [["Hand", "Stack", "Decision", "Played", "Loss", "Bounty"]]
    for verdict, break_even in doubts[:MOST_CHARTS]:
        rows.append(
            [*_row(verdict), *(wording.figure(x, unit) for x in (verdict.loss, break_even))]
        )
    columns = [(0, LEFT), (80, RIGHT), (98, LEFT), (330, LEFT), (440, RIGHT), (WIDTH, RIGHT)]
    counted_in = "big blinds" if unit == "bb" else "prize money"
    notes = [
        ("Loss", f"What the play loses if there is no bounty, in {counted_in}."),
        ("Bounty", f"The play breaks even if a knockout is worth this much, in {counted_in}."),
        *[("More", f"The CSV has {len(doubts) - MOST_CHARTS} more.")] * (len(doubts) > MOST_CHARTS),
    ]
    draw_notes(canvas, notes, draw_columns(canvas, rows, columns, top))


def _leaning(findings: Findings) -> str:
    totals, mistakes = findings.totals, len(findings.mistakes)
    losses = totals.tight_loss, totals.loose_loss
    return wording.leaning(totals.tendency, mistakes, *losses, findings.unit)


def _draw_totals(findings: Findings, canvas: Canvas) -> None:
    unit, totals = findings.unit, findings.totals
    said = _leaning(findings) or "No mistakes." * (not findings.mistakes)
    top = draw_heading(canvas, "Totals", said)
    columns = [(0, LEFT), *((WIDTH - 85 * place, RIGHT) for place in (4, 3, 2, 1, 0))]
    groups = {"Seat": totals.by_seat, "Depth": totals.by_depth, "Kind": totals.by_kind}
    for heading, group in groups.items():
        top = draw_columns(canvas, wording.totals_rows(heading, group, unit), columns, top + 4)
    notes = [
        ("Tight", "Mistakes in which you folded or checked."),
        ("Loose", "Mistakes in which you should have."),
        (
            "Other",
            "Mistakes in which you came in the wrong way, as by a call in place of an all-in.",
        ),
        ("Loss", f"In {'big blinds' if unit == 'bb' else 'prize money'}, over all the decisions."),
    ]
    draw_notes(canvas, notes, top)


def _draw_left_out(findings: Findings, canvas: Canvas) -> None:
    top = draw_heading(canvas, "Hands not judged", "The CSV names each one.")
    if findings.skipped:
        rows = [[reason, f"{count:,}"] for reason, count in findings.skipped.items()]
        rows.insert(0, ["Skipped because", "Hands"])
        top = draw_columns(canvas, rows, [(0, LEFT), (WIDTH, RIGHT)], top)
    if findings.unread:
        top = draw_columns(canvas, [["Could not be read"]], [(0, LEFT)], top) - COLUMN_ROW / 2
    ends = ((_end_of(file), line, reason) for file, line, reason in findings.unread)
    for line in wording.unread_lines(ends, _MOST_UNREAD):
        top = canvas.lines(0, top, wrap(line, WIDTH, 8, 3), 8) + 8 * (LEADING - 1)


def _end_of(file: str) -> str:
    return file if len(file) <= _LONGEST_PATH else f"...{file[-_LONGEST_PATH:]}"
