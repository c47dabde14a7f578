"""Rows from the sheets of an xlsx workbook."""

import io
import re
import time
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import openpyxl

from playground.scene import counted
from playground.tables.cells import as_text
from playground.tables.formats import refusal
from playground.tables.limits import LARGEST_FILE, TableError

MAX_ELEMENTS = 320_000
"""XML elements, of which a cell takes two or three. openpyxl spends about 7 µs on each."""
SECONDS = 3
"""Of processor time, for a workbook that makes openpyxl read one part again and again."""

_DEARER = 12
"""How many times more an element costs if it is not part of a cell: a style, a name, a sheet."""
_NOT_OF_A_CELL = re.compile(rb"<(?!/|(?:\w+:)?(?:c|v|f|t|is|si|row)[ >/])")
_STRICT = b"http://purl.oclc.org/ooxml/spreadsheetml/main"
# A formula with no value after it. One that gave empty text is marked t="str".
_UNCALCULATED = re.compile(
    rb'<(?:\w+:)?c\b(?![^<>]*t="str")[^<>]*+>\s*+<(?:\w+:)?f\b[^<>]*+>[^<]*+(?:</(?:\w+:)?f>\s*+)?'
    rb"(?:<(?:\w+:)?v ?/>|<(?:\w+:)?v></(?:\w+:)?v>)?\s*+</(?:\w+:)?c>"
)
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')
_TOO_MUCH = "This workbook holds too much to read quickly. Save the sheet as CSV, and open that."

warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which go unused


@dataclass(frozen=True)
class Sheet:
    """Its rows are read when they are asked for."""

    rows: Iterator[list[str]]
    notes: list[str]


def sheets(content: bytes) -> dict[str, Sheet]:
    """Each visible sheet, by its title."""
    deadline = time.thread_time() + SECONDS

    class Rationed(io.BytesIO):
        def read(self, size: int | None = -1) -> bytes:
            if time.thread_time() > deadline:
                raise TableError(_TOO_MUCH)
            return super().read(size)

    with _naming_damage():
        uncalculated = _inspect(zipfile.ZipFile(io.BytesIO(content)))
        book = openpyxl.load_workbook(
            Rationed(content), read_only=True, data_only=True, keep_links=False
        )

    def rows(title: str) -> Iterator[list[str]]:
        with _naming_damage():
            book[title].reset_dimensions()  # a sheet may declare a wrong size
            for row in book[title].iter_rows():
                if time.thread_time() > deadline:
                    raise TableError(_TOO_MUCH)
                yield ["" if cell.value is None else _text(cell) for cell in row]

    def notes(sheet: Any) -> list[str]:
        if not (count := uncalculated.get(sheet._worksheet_path)):
            return []
        return [
            f"No value is stored for {counted(count, 'formula')}, so those cells are empty. To fill "
            "them, open the workbook in a spreadsheet program and save it again."
        ]

    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return {sheet.title: Sheet(rows(sheet.title), notes(sheet)) for sheet in visible}


def _inspect(archive: zipfile.ZipFile) -> dict[str, int]:
    """Refuse what openpyxl cannot read, or not quickly. Count each part's formulas with no value."""
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > LARGEST_FILE or len(parts) > 2000:
        raise TableError(
            "This workbook unpacks to more than 20 MB. Save the sheet as CSV, and open that."
        )
    work, uncalculated = 0, {}
    for part in parts:
        with archive.open(part) as opened:
            xml = opened.read(part.file_size)
        if xml.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<"):
            if part.filename.endswith("workbook.xml") and _STRICT in xml:
                raise refusal("a Strict Open XML workbook")
            work += xml.count(b"<") - xml.count(b"</")
            if (
                work > MAX_ELEMENTS
                or (work := work + _DEARER * len(_NOT_OF_A_CELL.findall(xml))) > MAX_ELEMENTS
            ):
                raise TableError(_TOO_MUCH)
            uncalculated[part.filename] = len(_UNCALCULATED.findall(xml))
    return uncalculated


def _text(cell: Any) -> str:
    """A cell that is shown as 12% stores 0.12. It is read as shown, as it would be from a CSV file."""
    if type(cell.value) in (int, float) and "%" in _LITERAL.sub("", cell.number_format):
        return as_text(float(f"{100 * cell.value:.15g}")) + "%"
    return as_text(cell.value)


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except TableError:
        raise
    except Exception as error:  # zipfile, zlib, expat and openpyxl each raise their own kinds
        raise TableError("This is not an xlsx workbook, or it is damaged or cut short.") from error
