"""Rows from the sheets of an xlsx workbook."""

import io
import re
import time
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

import openpyxl

from playground.tables.limits import LARGEST_FILE, TableError

MAX_ELEMENTS = 320_000
"""XML elements, of which a cell takes two or three. openpyxl spends about 7 µs on each."""
SECONDS = 3
"""Of processor time, for a workbook that makes openpyxl read one part again and again."""

_DEARER = 12
"""How many times more an element costs if it is not part of a cell: a style, a name, a sheet."""
_NOT_OF_A_CELL = re.compile(rb"<(?!/|(?:\w+:)?(?:c|v|f|t|is|si|row)[ >/])")
_TOO_MUCH = "This workbook holds too much to read quickly. Save the sheet as CSV, and open that."

warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which go unused


def sheets(content: bytes) -> dict[str, Iterator[list[str]]]:
    """The rows of each visible sheet, by its title. They are read when they are asked for."""
    deadline = time.thread_time() + SECONDS

    class Rationed(io.BytesIO):
        def read(self, size: int | None = -1) -> bytes:
            if time.thread_time() > deadline:
                raise TableError(_TOO_MUCH)
            return super().read(size)

    with _naming_damage():
        _require_small(zipfile.ZipFile(io.BytesIO(content)))
        book = openpyxl.load_workbook(
            Rationed(content), read_only=True, data_only=True, keep_links=False
        )

    def rows(title: str) -> Iterator[list[str]]:
        with _naming_damage():
            book[title].reset_dimensions()  # a sheet may declare a wrong size
            for row in book[title].iter_rows(values_only=True):
                if time.thread_time() > deadline:
                    raise TableError(_TOO_MUCH)
                yield ["" if value is None else _text(value) for value in row]

    return {
        sheet.title: rows(sheet.title) for sheet in book.worksheets if sheet.sheet_state == "visible"
    }


def _require_small(archive: zipfile.ZipFile) -> None:
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > LARGEST_FILE or len(parts) > 2000:
        raise TableError(
            "This workbook unpacks to more than 20 MB. Save the sheet as CSV, and open that."
        )
    work = 0
    for part in parts:
        with archive.open(part) as opened:
            xml = opened.read(part.file_size)
        if xml.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<"):
            work += xml.count(b"<") - xml.count(b"</")
            if (
                work > MAX_ELEMENTS
                or (work := work + _DEARER * len(_NOT_OF_A_CELL.findall(xml))) > MAX_ELEMENTS
            ):
                raise TableError(_TOO_MUCH)


def _text(value: object) -> str:
    """A cell as text. With a fourth decimal, a stored 1.234 cannot be taken for thousands."""
    text = str(value)
    return text + "0" if isinstance(value, float) and text[-4:-3] == "." and "e" not in text else text


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except TableError:
        raise
    except Exception as error:  # zipfile, zlib, expat and openpyxl each raise their own kinds
        raise TableError("This is not an xlsx workbook, or it is damaged or cut short.") from error
