"""From a file's bytes to a typed table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

import pandas as pd

from playground.scene import brief
from playground.tables import text, workbook
from playground.tables.body import Body
from playground.tables.header import Header, NoRows, find_header
from playground.tables.limits import LARGEST_FILE, TableError
from playground.tables.names import tidy
from playground.tables.table import Table, counted

_HEAD_ROWS = 200


@dataclass(frozen=True)
class Hints:
    """What a person knows about a file. Whatever is None is worked out."""

    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    encoding: str | None = None
    sheet: str | None = None


def read_table(content: bytes, name: str) -> pd.DataFrame:
    """A CSV, TSV, whitespace-separated or xlsx file, with numbers as floats and missing cells as NA.

    Raises TableError, which names the cause, for a file that is too large, ambiguous or not a table.
    """
    return load_table(content, name, Hints()).frame.reset_index(drop=True)


def load_table(content: bytes, name: str, hints: Hints) -> Table:
    """`read_table`, with an account of what was left out or assumed."""
    if len(content) > LARGEST_FILE:
        raise TableError("This file is larger than 20 MB. Save a part of it, and open that.")
    if not content.strip():
        raise TableError("This file is empty.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise TableError("This is an old or password-protected Office file. Save it as xlsx or CSV.")
    if content.startswith(b"PK\x03\x04") or name.lower().endswith(".xlsx"):
        return _from_workbook(content, hints)
    decoded, encoding = text.decode(content, hints.encoding)
    separator = hints.separator or text.sniff(decoded)
    comments: dict[int, list[str]] = {}
    rows = text.split(decoded, separator, comments)
    del decoded
    table = _from_rows(rows, replace(hints, separator=separator), comments)
    guessed = (
        [f"The text is read as {text.CODE_PAGES[encoding]}."] if encoding in text.CODE_PAGES else []
    )
    return replace(table, notes=guessed + table.notes)


def _from_workbook(content: bytes, hints: Hints) -> Table:
    sheets = workbook.sheets(content)
    refusals = []
    for title in [hints.sheet] if hints.sheet in sheets else list(sheets)[:20]:
        try:
            table = _from_rows(sheets[title], replace(hints, separator=None), {})
        except NoRows as error:
            refusals.append(error)
        else:
            which = [f"This is the sheet “{brief(title)}”, one of {len(sheets)}."] * (len(sheets) > 1)
            return replace(table, notes=which + table.notes, sheets=tuple(sheets))
    raise refusals[0] if refusals else TableError("This workbook has no sheets.")


def _from_rows(rows: Iterator[list[str]], hints: Hints, comments: dict[int, list[str]]) -> Table:
    head = list(islice(rows, _HEAD_ROWS))
    aligned = hints.separator == " "
    header = find_header(head, hints.header, aligned)
    if hints.header is None:
        header = _named_by_comment(header, comments)
    table = Body.of(chain(head[header.start :], rows), header).table(hints.separator, hints.decimal)
    notes = [] if any(header.names) else ["No header was found, so the columns are numbered."]
    skipped = {"title line": header.titles, "comment line": len(comments)}
    notes += [f"{counted(count, kind)} skipped." for kind, count in skipped.items() if count]
    return replace(table, notes=notes + table.notes)


def _named_by_comment(header: Header, comments: dict[int, list[str]]) -> Header:
    """`numpy.savetxt` writes the header as a comment."""
    names = [tidy(name) for name in comments.get(header.start, [])]
    if any(header.names) or len(names) != len(header.names) or not all(n[:1].isalpha() for n in names):
        return header
    del comments[header.start]
    return replace(header, names=names)
