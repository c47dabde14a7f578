"""From a file's bytes to a typed table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

import pandas as pd

from playground.scene import brief, counted
from playground.tables import decoding, libsvm, records, text, weka, workbook
from playground.tables.body import Body
from playground.tables.formats import refuse_other_formats
from playground.tables.header import Header, NoRows, find_header
from playground.tables.limits import LARGEST_FILE, MAX_LINES, TOO_LARGE, TableError, require_at_most
from playground.tables.names import tidy
from playground.tables.table import Table

_HEAD_ROWS = 200
_FENCED_JSON = re.compile(r"\s*+```(?:jsonl?|ndjson)?\n(\s*+[\[{].*)```\s*", re.DOTALL)
"""As it is copied from a Markdown page."""


@dataclass(frozen=True)
class Hints:
    """What a person knows about a file. Whatever is None is worked out.

    With a `separator`, text is read as a plain table, whatever it looks like. `encoding` is for text
    that is not Unicode. `missing` lists more texts that stand for a missing value, such as "-999".
    """

    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    encoding: str | None = None
    sheet: str | None = None
    missing: tuple[str, ...] = ()


def read_table(content: bytes, name: str) -> pd.DataFrame:
    """Delimited text, xlsx, ARFF, LIBSVM or JSON, with numbers as floats and missing cells as NA.

    Raises TableError, which names the cause, for a file that is too large, ambiguous or not a table.
    """
    return load_table(content, name, Hints()).frame.reset_index(drop=True)


def load_table(content: bytes, name: str, hints: Hints) -> Table:
    """`read_table`, with an account of what was left out or assumed."""
    if _is_workbook(content, name):
        return _from_workbook(content, hints)
    notes: list[str] = []
    if (decoded := decoding.unicode_text(content)) is None:
        encoding = hints.encoding or decoding.USUAL_ENCODING
        decoded = decoding.text_in(content, encoding)
        notes.append(f"The text is read as {decoding.ENCODINGS.get(encoding, encoding)}.")
    require_at_most(decoded.count("\n"), MAX_LINES, "lines")
    if fenced := _FENCED_JSON.fullmatch(decoded):
        decoded = fenced[1]
    comments: dict[int, list[str]] = {}
    header, target, separator = None, None, hints.separator
    if not separator and records.is_json(decoded):
        header, rows = records.read(decoded)
        separator = ","  # a list with too many cells has no remarks, but a fault
    elif not separator and weka.is_arff(decoded):
        (header, rows), hints = weka.read(decoded, notes), replace(hints, decimal=".")
    elif not separator and libsvm.is_libsvm(decoded):
        (header, rows), hints = libsvm.read(decoded), replace(hints, decimal=".")
        target = libsvm.LABEL
        notes.append("This is read as a LIBSVM file: a feature that a line leaves out is 0.")
    else:
        separator = separator or text.sniff(decoded)
        rows = text.split(decoded, separator, comments)
    del decoded
    hints = replace(hints, separator=separator)
    table = _typed(rows, header, hints) if header else _from_rows(rows, hints, comments)
    return replace(table, notes=notes + table.notes, target=target)


def needs_encoding(content: bytes, name: str) -> bool:
    """Whether `Hints.encoding` decides how a file is read. A TableError refuses other formats."""
    return not _is_workbook(content, name) and decoding.unicode_text(content) is None


def _is_workbook(content: bytes, name: str) -> bool:
    """Whether a file is xlsx, and not text. A TableError refuses one that can be neither."""
    if len(content) > LARGEST_FILE:
        raise TableError(TOO_LARGE)
    if not content.strip():
        raise TableError("This file is empty.")
    refuse_other_formats(content, name)
    return content.startswith(b"PK\x03\x04") or name.lower().endswith(".xlsx")


def _from_workbook(content: bytes, hints: Hints) -> Table:
    """The chosen sheet, or else the first with numbers, or else the first with a table of words."""
    sheets = workbook.sheets(content)
    refusals, worded = [], []
    for title in [hints.sheet] if hints.sheet in sheets else list(sheets)[:20]:
        notes = sheets[title].notes
        try:
            table = _from_rows(sheets[title].rows, replace(hints, separator=None), {})
        except NoRows as error:
            refusals.append(TableError(" ".join([str(error), *notes])))
            continue
        if len(sheets) > 1:
            notes = [f"This is the sheet “{brief(title)}”, one of {len(sheets)}.", *notes]
        table = replace(table, notes=notes + table.notes, sheets=tuple(sheets))
        if table.numeric:
            return table
        worded.append(table)
    if worded:
        return worded[0]
    raise refusals[0] if refusals else TableError("This workbook has no sheets.")


def _typed(rows: Iterator[list[str]], header: Header, hints: Hints) -> Table:
    return Body.of(rows, header).without(hints.missing).table(hints.separator, hints.decimal)


def _from_rows(rows: Iterator[list[str]], hints: Hints, comments: dict[int, list[str]]) -> Table:
    head = list(islice(rows, _HEAD_ROWS))
    header = find_header(head, hints.header, hints.separator)
    if hints.header is None:
        header = _named_by_comment(header, comments)
    table = _typed(chain(head[header.start :], rows), header, hints)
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
