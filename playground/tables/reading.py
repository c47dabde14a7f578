"""From a file's bytes to a typed table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np
import pandas as pd

from core.arrays import Array
from playground.scene import brief
from playground.tables import text, workbook
from playground.tables.cells import Column, distinct, labels, tidy
from playground.tables.header import Header, NoRows, find_header
from playground.tables.limits import (
    LARGEST_FILE,
    MAX_CELLS,
    MAX_LINES,
    TableError,
    require_at_most,
)
from playground.tables.table import Table, counted, on_line

_HEAD_ROWS = 200
_SUMMARY = r"(grand |sub)?totals?:?|sum:?|summe|gesamt|average:?|mean:?"


@dataclass(frozen=True)
class Hints:
    """What a person knows about a file. Whatever is None is worked out."""

    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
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
    decoded = text.decode(content)
    separator = hints.separator or text.sniff(decoded)
    comments: dict[int, list[str]] = {}
    rows = text.split(decoded, separator, comments)
    del decoded
    return _from_rows(rows, replace(hints, separator=separator), comments)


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
    cells, lengths = _gather(chain(head[header.start :], rows), header)
    columns = [Column.of(cells.pop(0)) for _ in header.names]
    numeric = [column.is_numeric() for column in columns]
    kept, left_out = _sort_rows(columns, numeric, lengths, aligned)
    if not any(numeric) or not kept.any():
        raise TableError("No column of this table holds numbers.")

    notes = [] if any(header.names) else ["No header was found, so the columns are numbered."]
    skipped = {"title line": header.titles, "comment line": len(comments)}
    notes += [f"{counted(count, kind)} skipped." for kind, count in skipped.items() if count]
    lead = sum(column.lead for column, is_numeric in zip(columns, numeric, strict=True) if is_numeric)
    used = [k for k, column in enumerate(columns) if header.names[k] or not column.missing[kept].all()]
    names = distinct([header.names[k] or f"column {place}" for place, k in enumerate(used, 1)])
    data, slips, marks = {}, {}, set()
    for name, k in zip(names, used, strict=True):
        column = columns[k]
        if numeric[k]:
            marks.add(mark := hints.decimal or _decimal_mark(name, column, lead, hints.separator))
            values = column.numbers(mark)
            data[name] = pd.Series(values, column.cells.index, copy=False)[kept]
            slips[name] = column.cells[kept & np.isnan(values) & (column.is_word | column.is_number)]
        else:
            data[name], respelt = labels(column.cells.mask(column.missing)[kept])
            notes += [
                f"In “{brief(name)}”, “{brief(old)}” counts as “{brief(new)}”."
                for old, new in islice(respelt.items(), 3)
            ]
    notes += ["Commas in numbers are read as decimal marks."] * ("," in marks)
    unnamed = frozenset(name for name, k in zip(names, used, strict=True) if not header.names[k])
    return Table(pd.DataFrame(data, copy=False), slips, left_out, notes[:8], unnamed)


def _named_by_comment(header: Header, comments: dict[int, list[str]]) -> Header:
    """`numpy.savetxt` writes the header as a comment."""
    names = [tidy(name) for name in comments.get(header.start, [])]
    if any(header.names) or len(names) != len(header.names) or not all(n[:1].isalpha() for n in names):
        return header
    del comments[header.start]
    return replace(header, names=names)


def _gather(rows: Iterator[list[str]], header: Header) -> tuple[list[pd.Series], Array]:
    """The cells of each column by line number, and each row's length without any empty end."""
    width = len(header.names)
    parts, lengths, cells = [], [], 0
    while True:
        flat: list[str] = []
        sizes = []
        for row in islice(rows, 100_000 // width):
            size = len(row)
            if size != width:
                cells += max(0, size - width - 1)
                require_at_most(cells, MAX_CELLS, "cells")
                size = size if size < width or "".join(row[width:]).strip() else width
                row = (row + [""] * width)[:width]
            flat += row
            sizes.append(size)
        if not sizes:
            break
        cells += len(flat)
        require_at_most(cells, MAX_CELLS, "cells")
        parts.append(pd.Series(flat, dtype="str"))
        lengths.append(np.array(sizes, dtype=np.int32))
        require_at_most(sum(map(len, lengths)), MAX_LINES, "lines")
    if not parts:
        raise TableError("This table has a header but no rows.")
    whole = pd.concat(parts, ignore_index=True)
    lines = pd.RangeIndex(len(whole) // width) + header.start + 1
    return [whole[k::width].set_axis(lines) for k in range(width)], np.concatenate(lengths)


def _sort_rows(
    columns: list[Column], numeric: list[bool], lengths: Array, aligned: bool
) -> tuple[Array, dict[str, int]]:
    """Which rows are data, and a count of the others by reason. Blank ones need no reason."""
    filled, summary = np.zeros(len(lengths), np.int16), np.zeros(len(lengths), bool)
    numbers, words = summary.copy(), summary.copy()
    for column, is_numeric in zip(columns, numeric, strict=True):
        if is_numeric:
            numbers |= column.is_number
            words |= column.is_word
        filled += (column.cells != "").to_numpy()
    for column in columns[:3]:
        # A word that is also used higher up is a label.
        last = column.cells[filled > 0][-3:]
        for line, cell in last[last.str.lower().str.fullmatch(_SUMMARY)].items():
            summary |= (column.cells.index == line) & ((column.cells == cell).sum() == 1)
    faults = {
        "more cells than the table has columns": lengths > len(columns),
        "text in place of numbers": ~numbers & (words | (filled == 1) & (lengths == 1)),
        "too few cells to tell which is missing": aligned & (filled < len(columns)),
        "a total or an average of other rows": summary,
    }
    kept, left_out = (filled > 0) | (lengths > len(columns)), {}
    for reason, rows in faults.items():
        if len(lines := columns[0].cells.index[rows & kept]):
            left_out[f"{reason} {on_line(lines)}"] = len(lines)
        kept &= ~rows
    return kept, left_out


def _decimal_mark(name: str, column: Column, table_lead: int, separator: str | None) -> str:
    """Go by the column's own cells, or else by the other columns', or else by the separator."""
    commas = column.cells[column.is_number & column.cells.str.contains(",", regex=False)]
    if column.lead:
        return "." if column.lead > 0 else ","
    if table_lead:
        return "." if table_lead > 0 else ","
    if commas.empty or separator == ";":
        return "." if commas.empty else ","
    raise TableError(
        f"In “{brief(commas.iloc[0])}” (column “{brief(name)}”, line {commas.index[0]:,}) the "
        "comma could mark decimals or thousands. Choose the decimal mark, or save plain numbers."
    )
