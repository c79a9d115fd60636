"""A review's PDF: the mistakes in a list, the costliest on their charts, and then the totals."""

from collections.abc import Sequence
from functools import partial

from pushfold.paper import HEIGHT, WIDTH
from pushfold.report.charts.chart import Chart, Draw, short_hash
from pushfold.report.drawing.canvas import LEADING, LEFT, MUTED, RIGHT, Canvas, Link
from pushfold.report.drawing.cells import INK, action_grid
from pushfold.report.drawing.heatmap import (
    draw_grid,
    draw_heading,
    draw_legend,
    draw_notes,
    notes_height,
)
from pushfold.report.drawing.lettering import shorten, wrap
from pushfold.report.review import wording
from pushfold.report.wording import blinds_line
from pushfold.spot.positions import place_in_words
from pushfold.study.histories.reviewing import Findings
from pushfold.study.histories.verdicts import Verdict

MOST_CHARTS = 30
_MOST_UNREAD = 12
_LONGEST_PATH = 120
_ROW, _SIZE, _LEGEND = 15.0, 9.0, 40.0
_MARK = "#c2261b"

Columns = Sequence[tuple[float, float]]  # each one's edge, and its alignment


def review_charts(findings: Findings) -> list[Chart]:
    pages: list[tuple[str, Draw]] = [("Mistakes", partial(_draw_front, findings))]
    for rank, verdict in enumerate(findings.mistakes[:MOST_CHARTS], 1):
        stack = f"{verdict.situation.effective_stack:.1f} bb"
        title = f"{rank}. {verdict.hand_name}, {verdict.decision.title}, {stack}"
        pages.append((title, partial(_draw_mistake, title, verdict)))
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


def _draw_front(findings: Findings, canvas: Canvas) -> None:
    counts = len(findings.entries), sum(findings.skipped.values()), len(findings.unread)
    account = wording.account(*counts, findings.repeated, findings.solved)
    top = draw_heading(canvas, "Review of your hands", account)
    unit, totals, mistakes = findings.unit, findings.totals, findings.mistakes
    if findings.verdicts:
        said = wording.summary(len(mistakes), findings.loss, len(findings.verdicts), unit)
        top = canvas.lines(0, top + 2, wrap(said, WIDTH, 11, 2, True), 11, bold=True)
        said = wording.leaning(totals.tendency, totals.tight_loss, totals.loose_loss, unit)
        top = canvas.lines(0, top, wrap(said, WIDTH, 10, 2), 10) + 8
    rows = [["Hand", "Stack", "Decision", "Played", "Best", "Loss", "Page"]]
    for page, verdict in enumerate(mistakes[:MOST_CHARTS], 2):
        stack, loss = verdict.situation.effective_stack, wording.figure(verdict.loss, unit)
        title = shorten(verdict.decision.title, 225, _SIZE)
        rows.append(
            [verdict.hand_name, f"{stack:.1f} bb", title, *verdict.actions, loss, str(page)]
        )
        canvas.links.append(Link(0, top + (page - 1) * _ROW, WIDTH, _ROW, page))
    if mistakes:
        columns = [(0, LEFT), (80, RIGHT), (98, LEFT), (330, LEFT), (385, LEFT), (485, RIGHT)]
        top = _draw_table(canvas, rows, [*columns, (WIDTH, RIGHT)], top)
    notes = [("Model", " ".join(findings.notes))] * bool(findings.notes)
    if (more := len(mistakes) - MOST_CHARTS) > 0:
        notes.insert(0, ("More", f"The CSV has {wording.counted(more, 'smaller mistake')} too."))
    draw_notes(canvas, notes, top)


def _draw_mistake(title: str, verdict: Verdict, canvas: Canvas) -> None:
    decision, spot, hand = verdict.decision, verdict.spot, verdict.situation.hand
    table, unit = spot.table, spot.payoffs.unit
    top = draw_heading(canvas, title, wording.choice(*verdict.actions, verdict.loss, unit))
    stacks = ", ".join(f"{p} {s:.1f}" for p, s in zip(table.positions, table.stacks, strict=True))
    seat = place_in_words(table.seats, decision.seat)
    acting, staying_out = decision.action_words
    notes = [
        ("Reading", (
            f"Your hand is framed. Under each hand is its gain, {acting} less {staying_out}, in "
            f"{'big blinds' if unit == 'bb' else 'prize money'}."
        )),
        ("Table", (
            f"You were {seat}. Stacks in big blinds, before posting: {stacks}. "
            f"{blinds_line(table.blinds, table.has_small_blind)} {spot.payoffs.description}"
        )),
        *[("Assumed", " ".join(verdict.assumptions))] * bool(verdict.assumptions),
        ("Hand", (
            f"{hand.site} #{hand.id}: {hand.names[decision.seat]} with {verdict.cards}. "
            f"{wording.place(_end_of(verdict.file), verdict.line)}."
        )),
        ("Command", verdict.command),
    ]  # fmt: skip
    solution = verdict.solution
    grid = action_grid(solution.frequencies[-1], decision.choices, solution.gains[-1])
    height = min(WIDTH, HEIGHT - top - _LEGEND - notes_height(notes))
    draw_grid(canvas, grid.cells, 0, top, WIDTH, height)
    row, column = divmod(verdict.hand_number, 13)
    across, down = WIDTH / 13, height / 13
    canvas.box(column * across, top + row * down, across, down, "none", _MARK, 3.5)
    draw_notes(canvas, notes, draw_legend(canvas, grid, top + height))


def _draw_doubts(findings: Findings, canvas: Canvas) -> None:
    unit, doubts = findings.unit, findings.doubts
    top = draw_heading(canvas, wording.DOUBTS, "These are not counted as mistakes.")
    rows = [["Hand", "Stack", "Decision", "Played", "Loss", "Bounty"]]
    for verdict, break_even in doubts[:MOST_CHARTS]:
        stack, title = f"{verdict.situation.effective_stack:.1f} bb", verdict.decision.title
        figures = (wording.figure(amount, unit) for amount in (verdict.loss, break_even))
        rows.append(
            [verdict.hand_name, stack, shorten(title, 225, _SIZE), verdict.actions[0], *figures]
        )
    columns = [(0, LEFT), (80, RIGHT), (98, LEFT), (330, LEFT), (440, RIGHT), (WIDTH, RIGHT)]
    counted_in = "big blinds" if unit == "bb" else "prize money"
    notes = [
        ("Loss", f"What the play loses if there is no bounty, in {counted_in}."),
        ("Bounty", f"The play breaks even if a knockout is worth this much, in {counted_in}."),
        *[("More", f"The CSV has {len(doubts) - MOST_CHARTS} more.")] * (len(doubts) > MOST_CHARTS),
    ]
    draw_notes(canvas, notes, _draw_table(canvas, rows, columns, top))


def _draw_totals(findings: Findings, canvas: Canvas) -> None:
    unit, totals = findings.unit, findings.totals
    said = wording.leaning(totals.tendency, totals.tight_loss, totals.loose_loss, unit)
    top = draw_heading(canvas, "Totals", said or "No mistakes.")
    columns = [(0, LEFT), *((WIDTH - 100 * place, RIGHT) for place in (3, 2, 1, 0))]
    groups = {"Seat": totals.by_seat, "Depth": totals.by_depth, "Kind": totals.by_kind}
    for heading, group in groups.items():
        top = _draw_table(canvas, wording.totals_rows(heading, group, unit), columns, top + 4)
    notes = [
        ("Tight", "Mistakes in which you folded or checked."),
        ("Loose", "Mistakes in which you went all-in or called one."),
        ("Loss", f"In {'big blinds' if unit == 'bb' else 'prize money'}, over all the decisions."),
    ]
    draw_notes(canvas, notes, top)


def _draw_left_out(findings: Findings, canvas: Canvas) -> None:
    top = draw_heading(canvas, "Hands not judged", "The CSV names each one.")
    if findings.skipped:
        rows = [[reason, f"{count:,}"] for reason, count in findings.skipped.items()]
        rows.insert(0, ["Skipped because", "Hands"])
        top = _draw_table(canvas, rows, [(0, LEFT), (WIDTH, RIGHT)], top)
    if findings.unread:
        top = _draw_table(canvas, [["Could not be read"]], [(0, LEFT)], top) - _ROW / 2
    ends = ((_end_of(file), line, reason) for file, line, reason in findings.unread)
    for line in wording.unread_lines(ends, _MOST_UNREAD):
        top = canvas.lines(0, top, wrap(line, WIDTH, 8, 3), 8) + 8 * (LEADING - 1)


def _draw_table(canvas: Canvas, rows: list[list[str]], columns: Columns, top: float) -> float:
    """The first row is the headings."""
    for number, row in enumerate(rows):
        middle = top + (number + 0.5) * _ROW
        for text, (edge, align) in zip(row, columns, strict=True):
            ink = INK if number else MUTED
            canvas.text(edge, middle, str(text), _SIZE, ink, bold=not number, align=align)
    canvas.rule(top + _ROW)
    return top + (len(rows) + 1) * _ROW


def _end_of(file: str) -> str:
    return file if len(file) <= _LONGEST_PATH else f"...{file[-_LONGEST_PATH:]}"
