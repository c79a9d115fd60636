"""Range files, which hold one range or several with names. `FILE#NAME` picks one of several."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from pushfold.errors import InputError, located, quote
from pushfold.files import named_file, read_text
from pushfold.ranges.notation import Ranking, parse
from pushfold.ranges.range import Range

_Entry = tuple[str, str]  # a name, with / after each folder, and a range's text

_MOST_LISTED = 100
_EQUILAB = re.compile(r"(?P<depth>\.++)(?P<name>[^{]*)(?:\{(?P<text>[^{}]*)\}|(?P<open>\{.*))?")
_NAMED_LINE = re.compile(r"[^:=\t{,;]+(?P<separator>[:=\t{,;])")
_TITLE, _RANGE = "title", "range"
# How a range can begin. Such a line is never a name, so a slip in it is not passed over.
_RANGE_START = re.compile(
    r"""[\W_]* (?: (?:10|[2-9TJQKA]) (?:10|[2-9TJQKAx]|[cdhs](?:10|[2-9TJQKA])) (?!\ ?bb|[a-z]{3})
                 | \d[\d.,]* \ ? (?:[%:\]-](?!max)|$) | [2-9TJQKA][^\x00-\x7f\w] | top\ ?\d
                 | \w\w[so]\b | \w{2,3}\+(?!\ ?\d) (?<!UTG\+)
                 | (?:random|any\ ?two|any|all|atc|xx|none) \W*$ | (?:and|or)\b )""",
    re.IGNORECASE | re.VERBOSE,
)


def read_file(reference: str, folder: Path, ranking: Ranking) -> Range:
    """The range that `FILE` or `FILE#NAME` means. A relative path starts from `folder`."""
    file, wanted = _split_reference(reference, folder)
    content = read_text(named_file(file, folder))
    with located(quote(file)):
        try:
            whole = parse(content, ranking)
        except InputError:
            if not (named := _named_ranges(content)):
                raise
        else:
            if wanted:
                raise InputError(
                    f"It holds one range with no name. Leave out {quote(f'#{wanted}')}."
                )
            return whole
        name = _pick(list(named), wanted)
        with located(quote(name)):
            return parse(named[name], ranking)


def _split_reference(reference: str, folder: Path) -> tuple[str, str]:
    """A # may also be a part of the path or of the name, so the longest path that exists wins."""
    for cut in (
        len(reference),
        *(at for at in range(len(reference))[::-1] if reference[at] == "#"),
    ):
        try:
            if named_file(reference[:cut], folder).is_file():
                return reference[:cut], reference[cut + 1 :].strip()
        except (OSError, ValueError, RuntimeError):  # reading it says why
            continue
    return reference, ""


def _named_ranges(content: str) -> dict[str, str]:
    """Empty if the text is no list of named ranges. A name that comes again gets a number."""
    lines = [line for line in map(str.strip, content.splitlines()) if line.strip(",;")]
    seen: Counter[str] = Counter()
    named = {}
    for name, text in _from_json(content) or _from_equilab(lines) or _from_lines(lines):
        seen[folded := name.casefold()] += 1
        named[name if seen[folded] == 1 else f"{name} ({seen[folded]})"] = text
    return named


def _from_json(content: str) -> list[_Entry]:
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        return []
    entries = list(document.items()) if isinstance(document, dict) else []
    named = all(isinstance(text, str) and not _RANGE_START.match(name) for name, text in entries)
    return entries if named else []


def _from_equilab(lines: list[str]) -> list[_Entry]:
    """Equilab's tree, in which the dots before a line give its depth: `...BU {22+,A2s+}`."""
    entries = []
    path: dict[int, str] = {}  # by depth
    for match in filter(None, map(_EQUILAB.fullmatch, lines)):
        depth = len(match["depth"])
        path = {n: name for n, name in path.items() if n < depth} | {depth: match["name"].strip()}
        if (text := match["open"] or match["text"]) is not None:
            entries.append(("/".join(path.values()), text or "none"))
    return entries


def _from_lines(lines: list[str]) -> list[_Entry]:
    """Each name stands before its range, on the same line or on the one above."""
    kinds = [_kind(line) for line in lines]
    # The commonest layout is the file's. A line in another is a part of a range, or a slip in one.
    layouts = Counter(separator for separator in kinds if separator not in (_TITLE, _RANGE))
    layouts[_TITLE] = sum(pair == (_TITLE, _RANGE) for pair in pairwise(kinds))
    layout = layouts.most_common(1)[0][0]
    entries: list[tuple[str, list[str]]] = []
    first = kinds.index(_RANGE if layout == _TITLE else layout) if layouts[layout] else 0
    for number, (line, separator) in enumerate(zip(lines, kinds, strict=True)):
        if separator == _TITLE or (separator not in (layout, _RANGE) and number < first):
            entries.append((line, []))
        elif separator == layout:
            name, _, text = line.partition(separator)
            entries.append((name, [separator + text if separator == "{" else text]))
        elif entries:
            entries[-1][1].append(line)
        else:
            return []
    if not entries or not entries[-1][1]:
        return []
    return [(name.strip(" #[]:=\"'"), "\n".join(text)) for name, text in entries if text]


def _kind(line: str) -> str:
    """What parts this line's name from its range, unless it is all title or all range."""
    if not line.startswith("#") and _RANGE_START.match(line):
        return _RANGE
    named = _NAMED_LINE.match(line)
    return named["separator"] if named and _RANGE_START.match(line, named.end()) else _TITLE


def _pick(names: list[str], wanted: str) -> str:
    """A whole name, or as much of its end as tells it from the others."""
    folded = wanted.casefold()
    whole = [name for name in names if name.casefold() == folded]
    ending = [name for name in names if name.casefold().endswith(f"/{folded}")]
    found = (whole or ending) if wanted else names
    if len(found) == 1:
        return found[0]
    if not wanted:
        problem = f"It holds {len(names)} ranges."
    elif found:
        problem = f"{len(found)} ranges are named {quote(wanted)}."
    else:
        problem = f"No range is named {quote(wanted)}."
    listed = found or [name for name in names if folded in name.casefold()] or names
    example = quote(f"#{listed[0]}")
    raise InputError(f"{problem} Pick one by adding, say, {example} to the path.{_listing(listed)}")


def _listing(names: list[str]) -> str:
    """A line for each folder."""

    def shown(texts: Iterable[str]) -> str:
        return ", ".join(quote(text)[1:-1] for text in texts)

    folders = defaultdict(list)
    for name in names[:_MOST_LISTED]:
        folder, slash, last = name.rpartition("/")
        folders[folder + slash].append(last)
    lines = [f"{shown([folder])} {shown(last)}".strip() for folder, last in folders.items()]
    if len(names) > _MOST_LISTED:
        lines.append(f"and {len(names) - _MOST_LISTED} more: give a part of a name to list fewer")
    return "".join(f"\n  {line}" for line in lines)
