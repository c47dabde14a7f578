"""What a class handed in, from a learning platform's files: zip, xlsx, CSV, HTML or text."""

import csv
import io
import re
import time
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest

from playground.scene import brief
from playground.sequences.codes import HandIn, codes_in
from playground.tables import decoding, workbook
from playground.tables.limits import LARGEST_FILE, MAX_COLUMNS, TableError

MOST_FILES = MOST_ROWS = 5000
MOST_LINES = 500_000
SECONDS = 10
"""Of processor time. Only many workbooks take so long."""
_IN_PARTS = "Mark it in parts."
_TOO_LARGE = f"This is over {LARGEST_FILE // 2**20} MB, packed or unpacked. {_IN_PARTS}"
_ADDED_BY_THE_SYSTEM = re.compile(r"(^|/)(__MACOSX/|\.DS_Store$|Thumbs\.db$)")
_ID_HEADING = re.compile(
    r"e-?mail(.add?ress?e?)?|user ?name|login|id number|(sis|sis.user|student|user).?(id|number)",
    re.IGNORECASE,
)
"""A bare "ID" is not among them: in Microsoft Forms it counts responses, and not people."""
_ID_IN_PATH = re.compile(
    r"""_(\d+)_assignsubmission_                               # Moodle
      | (?:^|/) [^_/]+ _ (?:LATE_)? (\d+) _ (?:text\.|\d+_)    # Canvas""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Submission:
    """A row of a table, or a whole file, or pasted text."""

    text: str | None
    """None for a file that is not text."""
    file: str = ""
    """The file's name; within a zip, its path there."""
    line: int = 0
    """The line on which a row begins. It is 0 for what is no row."""
    cells: Sequence[tuple[str, str]] = ()
    """A row's cells, each after its column's heading."""
    student: str = ""
    """The platform's own ID for whoever handed it in, if the row or the file's name gives one."""


def submissions_in(files: Sequence[tuple[str, bytes]]) -> list[Submission]:
    """For files as (name, content), in their order. A ValueError says why they cannot be read."""
    if sum(len(content) for _, content in files) > LARGEST_FILE:
        raise ValueError(_TOO_LARGE)
    unpacked = _unpacked(files)
    if sum(max(map(content.count, (b"\n", b"\r"))) for _, content in unpacked) > MOST_LINES:
        raise ValueError(f"This has over {MOST_LINES:,} lines. {_IN_PARTS}")
    found: list[Submission] = []
    deadline = time.thread_time() + SECONDS
    for name, content in unpacked:
        if time.thread_time() > deadline:
            raise ValueError(f"These files take too long to read. {_IN_PARTS}")
        try:
            found += _in_file(name, content)
        except TableError as error:
            raise ValueError(f"“{brief(name)}” cannot be read. {error}") from None
        if len(found) > MOST_ROWS:
            raise ValueError(f"This has over {MOST_ROWS:,} rows. {_IN_PARTS}")
    return found


def _unpacked(files: Sequence[tuple[str, bytes]]) -> list[tuple[str, bytes]]:
    """The files, with each zip's own in its place. A zip within a zip stays shut."""
    unpacked: list[tuple[str, bytes]] = []
    for name, content in files:
        if name.lower().endswith(".zip"):
            unpacked += _members(name, content, LARGEST_FILE - sum(len(each) for _, each in unpacked))
        else:
            unpacked.append((name, content))
        if len(unpacked) > MOST_FILES:
            raise ValueError(f"This has over {MOST_FILES:,} files. {_IN_PARTS}")
    return unpacked


def _members(name: str, content: bytes, room: int) -> list[tuple[str, bytes]]:
    """The files in a zip, which may unpack to at most `room` bytes."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        parts = [
            part
            for part in archive.infolist()
            if not (part.is_dir() or _ADDED_BY_THE_SYSTEM.search(part.filename))
        ][: MOST_FILES + 1]
        if sum(part.file_size for part in parts) <= room:
            return [(_path_of(part), _content_of(archive, part)) for part in parts]
    except Exception:  # zipfile and zlib raise many kinds
        raise ValueError(
            f"“{brief(name)}” is damaged, needs a password, or is not a plain zip. Download it again, "
            "or unpack it and open the files inside."
        ) from None
    raise ValueError(_TOO_LARGE)


def _content_of(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    """Never more than the size that the part declares. Only these two methods stop there."""
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise NotImplementedError
    with archive.open(part) as opened:
        return opened.read(part.file_size)


def _path_of(part: zipfile.ZipInfo) -> str:
    """Many programs write names in UTF-8 without saying so, and zipfile then takes them for cp437."""
    with suppress(UnicodeError):
        return part.filename.encode("cp437").decode()
    return part.filename


def _in_file(name: str, content: bytes) -> list[Submission]:
    ending = name.lower().rpartition(".")[2]
    if ending == "xlsx":
        sheets = [list(enumerate(sheet.rows, 1)) for sheet in workbook.sheets(content).values()]
        with_codes = [rows for rows in sheets if any(_has_code(cells) for _, cells in rows)]
        return [each for rows in with_codes or sheets[:1] for each in _in_table(name, rows)]
    text = _text_of(content)
    if text is not None and ending in ("csv", "tsv") and (separator := _separator(text)):
        return _in_table(name, list(_rows(text, separator)))
    found = _ID_IN_PATH.search(name)
    return [Submission(text, name, student=found[1] or found[2] if found else "")]


def _text_of(content: bytes) -> str | None:
    text = decoding.unicode_text(content)
    if text is None and b"\0" not in content:  # a code's letters are the same in every such encoding
        return content.decode(decoding.USUAL_ENCODING, errors="replace")
    return text


def _separator(text: str) -> str:
    """The one that parts the first lines most often. It is empty for a file of one column."""
    unquoted = re.sub(r'"[^"]*"|&#?\w+;', "", text[:100_000]).lstrip()
    for line in unquoted.split("\n")[:5]:  # a title may stand over the headings
        if (commonest := max("\t;,", key=line.count)) in line:
            return commonest
    return ""


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with its line. `tables.text.split` would trim cells, and drop rows such as "#7"."""
    rows, line = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True), 1
    try:
        for cells in rows:
            yield line, cells
            line = rows.line_num + 1
    except csv.Error:
        raise TableError(
            f"A cell on line {line:,} is very long, or its quotation mark is not closed. "
            "Paste the file's text instead."
        ) from None


def _has_code(cells: Sequence[str]) -> bool:
    return any(isinstance(code, HandIn) for _, code in codes_in("\n".join(cells)))


def _in_table(name: str, lines: Sequence[tuple[int, list[str]]]) -> list[Submission]:
    """The rows under the headings, which are the fullest row before the first code."""
    rows = [(line, cells) for line, cells in lines if any(map(str.strip, cells))][: 2 * MOST_ROWS]
    width = max((len(cells) for _, cells in rows), default=0)
    if width > MAX_COLUMNS:
        raise TableError(f"It has over {MAX_COLUMNS:,} columns.")
    first_code = next((i for i, (_, cells) in enumerate(rows) if _has_code(cells)), len(rows))
    top = max(range(first_code), key=lambda i: sum(map(bool, rows[i][1])), default=-1)
    given = rows[top][1] if top >= 0 else []
    headings = [each or f"column {i + 1}" for i, each in zip_longest(range(width), given)]
    id_columns = [i for i, heading in enumerate(headings) if _ID_HEADING.fullmatch(heading.strip())]
    found = []
    for line, cells in rows[top + 1 :]:
        ids = [cells[i].strip().casefold() for i in id_columns if i < len(cells)]
        student = " ".join(each for each in ids if each not in ("", "-", "anonymous"))
        text = "\n".join(cells)
        if student or not id_columns or any(codes_in(text)):  # not a row such as "Overall average"
            found.append(
                Submission(text, name, line, list(zip(headings, cells, strict=False)), student)
            )
    return found
