"""Marking a class's codes. The browser keeps the table, and asks for its cells a few at a time."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from core.work import spend
from playground.experiments.account import own_account
from playground.scene.scene import VERSION
from playground.sequences.answers import marked
from playground.sequences.codes import LONGEST_NAME, MOST_CODES, Damaged, HandIn, codes_in
from playground.sequences.openings import is_personal, plain_name
from playground.sequences.sequence import StepSequence
from playground.sequences.step import Step
from playground.sequences.submissions import Submission
from playground.tables.limits import MAX_COLUMNS
from playground.tables.names import distinct

CELL_WORK = 2000
"""What a cell takes besides its fits, in the units of `core.work`."""
WORK_OF_A_REQUEST = 300_000
"""No further cell is begun after this work. That shares out the server, and changes no mark."""
MOST_PLACES = 3
"""A note names the places of so many other codes."""


@dataclass(frozen=True, eq=False)
class _Found:
    """A code in a submission, or the lack of one. Only a code that can be marked has `answers`."""

    source: Submission
    line: int
    code: HandIn | Damaged | None
    fault: str = ""
    answers: list[Any] | None = None

    @property
    def name(self) -> str:
        return self.code.name if self.code else ""

    @property
    def place(self) -> str:
        line = f"line {self.line}" if self.line else ""
        return " ".join(filter(None, [self.source.file, line]))


def read_codes(sequence: StepSequence, submissions: Sequence[Submission]) -> dict[str, Any]:
    """The table of marks, before any answer is judged: its `columns`, `headings` and `rows`.

    There is a column for each step that asks, and a row for each student. Rows that can be marked
    come first, and have `answers`. A row's `cells` are its source's, under the last of the `headings`.
    """
    if not sequence.columns:
        raise ValueError(
            "No step of your sequence has a question or a task, so there is nothing to mark."
        )
    found = _all_found(sequence, submissions)
    students: dict[object, list[_Found]] = {}
    for each in found:
        students.setdefault((each.source.student or None, _name_if_no_id(each)), []).append(each)
    counted = {_counted(own): own for own in students.values()}
    namesakes: dict[str, list[_Found]] = {}
    for each in counted:
        if each.answers is not None:
            namesakes.setdefault(plain_name(each.name), []).append(each)

    steps = [f"step {name}{part}" for name in sequence.columns for part in ("", " answer")]
    own_headings = ["name", "total", "out of", "note", *steps, "file", "line"]
    cells = {each: _by_heading(each.source, own_headings) for each in counted}
    carried = list(dict.fromkeys(heading for row in cells.values() for heading in row))
    if len(carried) > MAX_COLUMNS:
        raise ValueError(
            f"These tables have over {MAX_COLUMNS:,} columns in all. Mark them one by one."
        )
    rows = []
    for each in sorted(
        (each for each in found if each in counted), key=lambda row: row.answers is None
    ):
        note = _note(each, counted[each], namesakes.get(plain_name(each.name), []))
        row: dict[str, Any] = {"name": each.name, "note": note}
        row |= {"file": each.source.file, "line": each.line or None}
        row["cells"] = [cells[each].get(heading, "") for heading in carried]
        if isinstance(each.code, HandIn) and each.answers is not None:
            row |= {"answers": each.answers, "version": each.code.version}
        rows.append(row)
    columns = [
        {"slide": name, "common": name in sequence.asking and _has_a_picture(step)}
        for name, step in sequence.columns.items()
    ]
    return {"columns": columns, "headings": [*own_headings, *carried], "rows": rows}


def _has_a_picture(step: Step) -> bool:
    """Whether a class's answers can be counted: all had the same points, and none wrote words."""
    takes_a_sentence = step.question and not (step.question.choices or step.numeric)
    return not (takes_a_sentence or is_personal(step))


def _all_found(sequence: StepSequence, submissions: Sequence[Submission]) -> list[_Found]:
    found, count = [], 0
    for source in submissions:
        own = list(islice(_found_in(sequence, source), MOST_CODES + 1))
        if (count := count + len(own)) > MOST_CODES:
            raise ValueError(f"This has over {MOST_CODES:,} codes. Mark it in parts.")
        fault = "There is no code in this."
        if source.text is None:
            fault = "This is not text, HTML, CSV or xlsx. Open it, and copy its code."
        found += own or [_Found(source, source.line, None, fault)]
    if not count:
        raise ValueError(
            "There is no code in this. A code starts with LP1- and ends with -END. Codes are looked "
            "for in text, HTML, CSV and xlsx files, and in a zip of those."
        )
    return found


def _found_in(sequence: StepSequence, source: Submission) -> Iterator[_Found]:
    for line, code in codes_in(source.text or ""):
        fault, answers = "", None
        if isinstance(code, Damaged):
            fault = "This code is damaged or cut short."
        elif (answers := sequence.answers_by_column(code.stamp, code.answers)) is None:
            fault = "This code is for other homework. Open the file that was saved with its link."
        elif not 2 <= code.version <= VERSION:
            fault = "This code is from a newer release of the app."
        elif not plain_name(code.name):
            fault = "This code has no name."
        yield _Found(source, source.line or line, code, fault, None if fault else answers)


def _name_if_no_id(found: _Found) -> object:
    """What tells students apart where the platform does not. With no name either, each stands alone."""
    return None if found.source.student else plain_name(found.name) or found


def _counted(own: Sequence[_Found]) -> _Found:
    """A student's last code that can be marked; failing that, his last code of any kind."""
    return max(reversed(own), key=lambda each: (each.answers is not None, each.code is not None))


def _note(counted: _Found, own: Sequence[_Found], namesakes: Sequence[_Found]) -> str:
    codes = [each for each in own if each.code]
    if counted.answers is None:
        return counted.fault
    notes = []
    if len(codes) > 1:
        which = "last" if counted is codes[-1] else "last that can be marked"
        others = _places(codes, but=counted)
        notes.append(f"Handed in {len(codes)} codes, and the {which} counts. Left out: {others}.")
    if len(namesakes) > 1:
        notes.append(f"Another student's code has this name too: {_places(namesakes, but=counted)}.")
    return " ".join(notes)


def _places(found: Sequence[_Found], but: _Found) -> str:
    places = [each.place for each in found[: MOST_PLACES + 2] if each is not but]
    return ", ".join(places[:MOST_PLACES]) + (" and more" if len(places) > MOST_PLACES else "")


def _by_heading(source: Submission, taken: Sequence[str]) -> dict[str, str]:
    """A row's cells. A heading that the table has already gets a number, as in "name (2)"."""
    headings = distinct([*taken, *(heading for heading, _ in source.cells)])[len(taken) :]
    return {heading: cell for heading, (_, cell) in zip(headings, source.cells, strict=True)}


def mark_some(sequence: StepSequence, cells: Sequence[Sequence[Any]]) -> list[dict[str, Any]]:
    """The results of the first few cells. A cell is (step, name, answer, the answer's version)."""
    results: list[dict[str, Any]] = []
    with own_account() as account:
        for cell in cells:
            spend(CELL_WORK)
            results.append(_result(sequence, *cell))
            if account.total > WORK_OF_A_REQUEST:
                break
    return results


def _result(
    sequence: StepSequence, column: int | str, name: str, answer: object, version: int
) -> dict[str, Any]:
    try:
        return marked(sequence.columns[column], name[:LONGEST_NAME], answer, version)
    except Exception:  # one answer that defeats the maths must not stop the others
        logging.getLogger(__name__).exception("Could not mark step %s", column)
        return {"mark": 0, "note": "These settings could not be worked out."}


def whole_table(
    sequence: StepSequence, submissions: Sequence[Submission]
) -> tuple[list[str], list[list[Any]]]:
    """The headings and the rows of the marks, all at once. web/ui/marks.js saves the same as CSV."""
    table, lines = read_codes(sequence, submissions), []
    for row in table["rows"]:
        totals: list[int | None] = [None, None]
        steps = [None, ""] * len(sequence.columns)
        if "answers" in row:
            results = [
                _result(sequence, column, row["name"], answer, row["version"])
                for column, answer in zip(sequence.columns, row["answers"], strict=True)
            ]
            given = [each["mark"] for each in results if each["mark"] is not None]
            totals = [sum(given), len(given)]
            steps = [each[part] for each in results for part in ("mark", "note")]
        lines.append(
            [row["name"], *totals, row["note"], *steps, row["file"], row["line"], *row["cells"]]
        )
    return table["headings"], lines
