"""From a table and a person's choices to points."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd

from core.arrays import Array
from core.dataset import Dataset
from core.evaluation.screening import Roles, dealt_roles
from core.projections import Projection, discriminants, principal_components
from playground.opening.classes import in_order, name_of, without_empty_classes
from playground.opening.features import CodedColumn, dates_of, feature_of, require_features
from playground.scene import brief
from playground.scene.points import LARGEST, Points
from playground.scene.settings import MAX_CLASSES, MAX_POINTS
from playground.scene.split import ids_with_untested, new_ids
from playground.tables import Table, TableError
from playground.tables.names import MOST_LABELS
from playground.tables.table import on_line

SAMPLE_ROWS, SAMPLE_CELLS = 2000, 500_000
"""The most that work on all the columns looks at."""

Directions: TypeAlias = Literal["principal", "discriminant"]


@dataclass(frozen=True)
class Selection:
    """Which parts of a table to use.

    `classes` are the target's labels to keep, or None if it holds values. `only` is a column and the
    label that a row must have there. `seed` picks the sample, if there are too many rows. Of two
    classes, `positive` gets t = 1. With a `projection`, the features may be many, and are combined
    into two. `day_first` says how to read a date such as 01/02/2024. The features are `suggested`
    if they were picked by how well they serve the target.
    """

    features: tuple[str, ...]
    target: str
    classes: tuple[str, ...] | None
    only: tuple[str, str] | None = None
    seed: int = 1
    positive: str | None = None
    projection: Directions | None = None
    day_first: bool | None = None
    suggested: bool = False

    @property
    def fits_axes(self) -> bool:
        """Whether the targets of some rows shaped the axes, so that those rows are no fair test."""
        return self.projection == "discriminant" if self.projection else self.suggested


@dataclass(frozen=True)
class Outcome:
    """The points, how many rows were `usable` before sampling, and the other rows by reason."""

    points: Points
    usable: int
    left_out: dict[str, int]
    tests_left_out: dict[str, int]


def labels_of(column: pd.Series) -> dict[str, object]:
    """A column's distinct cells by their names as classes, the commonest first; none if too many."""
    if column.iloc[: 2 * MOST_LABELS].nunique() > MOST_LABELS:
        return {}
    cells = column.value_counts().index
    return {} if len(cells) > MOST_LABELS else {name_of(cell): cell for cell in cells}


def select(table: Table, selection: Selection, tests: Table | None = None) -> Outcome:
    """Rows are left out only for faults in the columns in use. A TableError says what to change.

    `tests` holds a person's own test rows, as `own_test_set.matched` gives them.
    """
    _require_sensible(table, selection)
    usable, left_out = usable_rows(table, selection)
    both, offered, tests_left_out = table, usable, dict[str, int]()
    if tests:
        tested, tests_left_out = _usable_test_rows(tests, table, selection)
        both, offered = _joined(table, tests, selection), np.r_[usable, len(table.frame) + tested]
    rows = _at_most(offered, MAX_POINTS, selection.seed)
    t, classes = _targets(table, selection, rows, both)
    features = (
        _projected(table, selection, usable, both, rows)
        if selection.projection
        else _features(both, selection, rows)
    )
    ids = new_ids(t, classes is not None)
    if selection.fits_axes:
        shaping = np.flatnonzero(roles_of(table, selection).shaping)
        ids = ids_with_untested(t, classes is not None, np.isin(rows, shaping))
    points = Points(
        _values(features),
        t,
        ids,
        classes,
        tuple(feature.title for feature in features),
        selection.target,
        own=True,
        private=True,
        ticks=tuple(feature.ticks for feature in features),
        axes_fitted=selection.fits_axes,
        test_ids=tuple(ids[rows >= len(table.frame)].tolist()),
    )
    points = without_empty_classes(points, range(len(classes or ())))
    if points.classes and len(points.classes) == 2 and points.classes[0] == selection.positive:
        points = replace(points, t=1 - points.t, classes=points.classes[::-1])
    return Outcome(points, len(offered), left_out, tests_left_out)


def _usable_test_rows(tests: Table, table: Table, selection: Selection) -> tuple[Array, dict[str, int]]:
    """`usable_rows` for test rows. One of a class that no training row has is left out, by name."""
    cells, left_out = tests.frame[selection.target], dict(tests.left_out)
    is_new = np.zeros(len(cells), bool)
    if selection.classes is not None:
        is_new = (cells.notna() & ~cells.isin(table.frame[selection.target].unique())).to_numpy()
        for label, count in cells[is_new].value_counts().iloc[:MAX_CLASSES].items():
            left_out[f"no training row has the class “{brief(name_of(label))}”"] = count
    known = replace(tests, frame=tests.frame[~is_new], left_out=left_out)
    # Here it matters only that a cell is a date. The training rows help to settle the order later.
    day_first = selection.day_first is not False
    try:
        rows, left_out = usable_rows(known, replace(selection, day_first=day_first))
    except TableError as error:
        raise TableError(f"The test rows cannot be used. {error}") from None
    return np.flatnonzero(~is_new)[rows], left_out


def _joined(table: Table, tests: Table, selection: Selection) -> Table:
    """The training rows and then the test rows, so that dates and words get one coding."""
    names = [*selection.features, selection.target]
    parts = [table.frame[names], tests.frame[names]]
    return Table(pd.concat(parts, ignore_index=True), {}, {}, [])


def usable_rows(table: Table, selection: Selection) -> tuple[Array, dict[str, int]]:
    """The places of the rows that can be used, and a count of the others by reason."""
    frame, target = table.frame, selection.target
    kept, left_out = np.ones(len(frame), bool), dict(table.left_out)

    def leave_out(rows: "Array | pd.Series[bool]", reason: str, locate: bool = True) -> None:
        if (lost := np.asarray(rows) & kept).any():
            lines = frame.index[lost]
            left_out[f"{reason} {on_line(lines)}" if locate else reason] = len(lines)
            kept[lost] = False

    if selection.only:
        name, label = selection.only
        other = frame[name] != labels_of(frame[name]).get(label)
        leave_out(other, f"“{brief(name)}” is not “{brief(label)}”", locate=False)
    named = selection.features if len(selection.features) <= 2 else ()
    for name in (*named, target):
        if name in table.slips:
            slipped = frame.index.isin(table.slips[name].index) & kept
            if slipped.any():
                word = table.slips[name][frame.index[slipped][0]]
                leave_out(slipped, f"“{brief(name)}” holds “{brief(word)}”, not a number")
        leave_out(frame[name].isna(), f"“{brief(name)}” is missing")
        if name != target and name in table.date_formats:
            undated = np.isnat(dates_of(table, name, selection.day_first))
            leave_out(undated, f"“{brief(name)}” is not a date, or is written in another way")
        if name in table.numeric and (name != target or selection.classes is None):
            leave_out(frame[name].abs() > LARGEST, f"“{brief(name)}” is beyond ±{LARGEST:g}")
    if len(selection.features) > 2:
        whole = np.ones(len(frame), bool)
        for name in selection.features:
            whole &= np.abs(frame[name].to_numpy()) <= LARGEST
        leave_out(~whole, "one of the combined columns has no usable number")
    if selection.classes is not None:
        chosen = frame[target].isin(_class_cells(table, selection))
        leave_out(~chosen, "the class was not chosen", locate=False)
    if not kept.any():
        raise TableError(
            f"No row is left. For most, the reason is: {max(left_out, key=left_out.__getitem__)}."
        )
    return np.flatnonzero(kept), left_out


def roles_of(table: Table, selection: Selection) -> Roles:
    """The role of each row of the table. It depends on the target, and on no choice of features."""
    rows = usable_rows(table, replace(selection, features=()))[0]
    dealt = dealt_roles(_targets(table, selection, rows)[0])
    roles = Roles(np.zeros(len(table.frame), bool), np.zeros(len(table.frame), bool))
    roles.shaping[rows], roles.tested[rows] = dealt.shaping, dealt.tested
    return roles


def sample(rows: Array, columns: int) -> Array:
    """As many of the rows as work on so many columns can afford."""
    return _at_most(rows, min(SAMPLE_ROWS, SAMPLE_CELLS // columns), seed=0)


def examples(table: Table, selection: Selection, rows: Array) -> Dataset:
    """Some of the usable rows, with all the selection's features."""
    return Dataset(_values(_features(table, selection, rows)), *_targets(table, selection, rows))


def projection_of(table: Table, selection: Selection, usable: Array) -> Projection:
    """The selection's two directions. A TableError says why there are none."""
    rows = sample(usable, len(selection.features))
    if not selection.fits_axes:
        return principal_components(examples(table, selection, rows).x)
    data = examples(table, selection, rows[roles_of(table, selection).shaping[rows]])
    if data.classes is None or data.shortfall():
        raise TableError("Discriminant directions need several rows of at least two classes.")
    return discriminants(data)


def _at_most(rows: Array, most: int, seed: int) -> Array:
    if len(rows) <= most:
        return rows
    return np.sort(np.random.RandomState(seed).choice(rows, most, replace=False))


def _features(table: Table, selection: Selection, rows: Array) -> list[CodedColumn]:
    return [feature_of(table, name, rows, selection.day_first) for name in selection.features]


def _values(features: list[CodedColumn]) -> Array:
    return np.column_stack([feature.values for feature in features])


def _targets(
    table: Table, selection: Selection, rows: Array, both: Table | None = None
) -> tuple[Array, tuple[str, ...] | None]:
    """The targets and the table's classes. If `both` adds test rows to it, `rows` count those too."""
    t = (both or table).frame[selection.target].iloc[rows].to_numpy()
    if selection.classes is None:
        return t, None
    cells = _class_cells(table, selection)
    classes = tuple(map(name_of, cells))
    if len(classes) == 1:  # a second class to draw with
        classes += (f"not {classes[0]}",)
    return pd.Index(cells).get_indexer(pd.Index(t)), classes


def _projected(
    table: Table, selection: Selection, usable: Array, both: Table, rows: Array
) -> list[CodedColumn]:
    """The two new features of some `rows` of `both`. Only the training `table` decides them."""
    projection = projection_of(table, selection, usable)
    blocks = np.array_split(rows, 1 + len(rows) * len(selection.features) // SAMPLE_CELLS)
    x = np.vstack([projection.apply(_values(_features(both, selection, block))) for block in blocks])
    if not (np.abs(x) <= LARGEST).all():
        raise TableError("Some rows lie too far from the others to be combined. Choose two columns.")
    x[:, np.ptp(x, axis=0) < 1e-9] = 0  # where the columns span only a line, the rest is rounding
    if selection.projection == "principal":
        titles = "Principal component 1", "Principal component 2"
    elif table.frame[selection.target].iloc[usable].nunique() == 2:
        titles = "Discriminant direction", "Principal component of the rest"
    else:
        titles = "Discriminant direction 1", "Discriminant direction 2"
    return [CodedColumn(values, title) for values, title in zip(x.T, titles, strict=True)]


def _class_cells(table: Table, selection: Selection) -> list[object]:
    """The cells of the chosen classes, in their order."""
    known = labels_of(table.frame[selection.target])
    return in_order(known[name] for name in selection.classes or () if name in known)


def _require_sensible(table: Table, selection: Selection) -> None:
    if selection.target in selection.features:
        raise TableError(f"“{brief(selection.target)}” is the target, so it cannot be a feature too.")
    require_features(table, selection.features, selection.target)
    if selection.projection:
        if len(selection.features) < 2 or not set(selection.features) <= set(table.numeric):
            raise TableError("Choose at least two columns of numbers to combine.")
    elif len(selection.features) not in (1, 2):
        raise TableError("Choose one or two columns as features.")
    if selection.classes is None and selection.target not in table.numeric:
        raise TableError(f"“{brief(selection.target)}” holds text, not numbers.")
    require_classes(table, selection)


def require_classes(table: Table, selection: Selection) -> None:
    """Raise a TableError if a scene cannot hold the chosen classes."""
    if selection.classes is not None and not 1 <= len(selection.classes) <= MAX_CLASSES:
        if not labels_of(table.frame[selection.target]):
            raise TableError(
                f"“{brief(selection.target)}” is empty, or has over {MOST_LABELS:,} different entries, "
                "so it cannot hold classes. Choose another target."
            )
        raise TableError(f"Choose from 1 to {MAX_CLASSES} classes.")
