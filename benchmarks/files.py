"""The memory that opening a 20 MB file takes, in every format.

Each file is opened in a new process that has loaded the dialog. The figure is that process's peak.
Set COMPARE_WITH to the folder of another checkout to measure it on the same files.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import openpyxl

from benchmarks.rows import Rows
from scripts.servers import ROOT

SIZE, TARGET_MB, JSON_TARGET_MB = 20_000_000, 340, 500

_OPEN = """
import resource, sys, time
import playground.opening.dialog
from playground.opening import defaults, wide
from playground.opening.selection import select
from playground.tables import Hints, TableError, load_table

content, began = open(sys.argv[1], "rb").read(), time.process_time()
try:
    table = load_table(content, sys.argv[1], Hints())
    guess = defaults.first_guess(table)
    survey = wide.survey(table, guess, defaults.measurements(table, guess.target))
    select(table, wide.with_features(guess, survey, survey.pair) if survey else guess)
    result = "{:,} × {:,}".format(*table.frame.shape)
except TableError:
    result = "refused"
unit = 2**20 if sys.platform == "darwin" else 2**10
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
print(f"{peak:.0f} MB, {time.process_time() - began:.1f} s, {result}")
"""

_RANDOM = Random(0)


def _numbers(count: int, digits: int = 6) -> list[str]:
    return [f"{_RANDOM.gauss(0, 1):.{digits}f}" for _ in range(count)]


def _label() -> str:
    return _RANDOM.choice(["no", "yes"])


def _pixels(count: int) -> str:
    return ",".join(map(str, [*_RANDOM.choices(range(100, 256), k=count), _RANDOM.randrange(10)]))


def _pairs(places: list[int]) -> str:
    pairs = (f"{k}:{value}" for k, value in zip(places, _numbers(len(places)), strict=True))
    return " ".join([_RANDOM.choice(["-1", "+1"]), *pairs])


def _record() -> str:
    return json.dumps(dict(zip("abc", [*map(float, _numbers(2)), _label()], strict=True)))


_ARFF = "@relation r\n@attribute a real\n@attribute b real\n@attribute c {no,yes}\n@data\n"
# The text before the rows, a row, and the text after them.
TEXTS: dict[str, tuple[str, Callable[[], str], str]] = {
    "CSV, 3 columns": ("a,b,c\n", lambda: ",".join([*_numbers(2), _label()]), ""),
    "CSV, 21 columns": ("", lambda: ",".join([*_numbers(20, 4), _label()]), ""),
    "CSV, 65 columns": ("", lambda: _pixels(64), ""),
    "CSV, 1,000 columns": ("", lambda: _pixels(999), ""),
    "Spaces": ("a b c\n", lambda: " ".join([*_numbers(2), _label()]), ""),
    "ARFF": (_ARFF, lambda: ",".join([*_numbers(2), _label()]), ""),
    "LIBSVM, dense": ("", lambda: _pairs([1, 2, 3]), ""),
    "LIBSVM, sparse": ("", lambda: _pairs(sorted(_RANDOM.sample(range(1, 61), 20))), ""),
    "JSON": ("[\n", lambda: _record() + ",", _record() + "]"),
    "JSON Lines": ("", _record, ""),
}


def _write_text(path: Path, head: str, row: Callable[[], str], tail: str) -> None:
    with path.open("w") as file:
        written = file.write(head)
        while written < SIZE - 10_000:
            written += file.write(row() + "\n")
        file.write(tail)


def _write_workbook(path: Path) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for _ in range(13_000):
        sheet.append([*map(float, _numbers(9)), _RANDOM.randrange(2)])
    book.save(path)


def _open(path: Path, checkout: str | Path) -> str:
    command = [sys.executable, "-c", _OPEN, str(path)]
    return subprocess.check_output(command, cwd=checkout, encoding="utf-8").strip()


def memory() -> Rows:
    """Peak memory, processor time, and the table's rows and columns."""
    other = os.environ.get("COMPARE_WITH")
    with TemporaryDirectory() as folder:
        path = Path(folder, "table")
        for name in [*TEXTS, "xlsx, near its limit"]:
            if name in TEXTS:
                _write_text(path, *TEXTS[name])
            else:
                _write_workbook(path)
            result = _open(path, ROOT)
            beside = f" (the other checkout: {_open(path, other)})" if other else ""
            target = JSON_TARGET_MB if name.startswith("JSON") else TARGET_MB
            met = int(result.split()[0]) <= target and "refused" not in result
            yield f"Opening {name}", result + beside, f"≤ {target} MB", met
