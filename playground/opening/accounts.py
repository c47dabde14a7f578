"""What the dialog says about a table and the choices made in it. All of it is plain text."""

from playground.opening.features import short_years
from playground.opening.selection import Outcome, Selection
from playground.opening.wide import FEWEST_TO_SCORE, Survey
from playground.scene import brief, counted
from playground.scene.settings import MAX_POINTS
from playground.tables import Table


def of_table(table: Table) -> str:
    """A table's size, and how it was read. Guesses about a column are told when it is used."""
    rows, columns = table.frame.shape
    of_columns = {guess for name in {*table.labels, *table.assumed} for guess in table.guesses(name)}
    notes = [note for note in table.notes if note not in of_columns]
    return " ".join([f"{counted(rows, 'row')} and {counted(columns, 'column')}.", *notes])


def of_guesses(table: Table, names: tuple[str, ...], day_first: bool | None = None) -> str:
    """The guesses about these columns: the target, and then the features."""
    guesses = [guess for name in names for guess in table.guesses(name)]
    guesses += [guess for name in names[1:] for guess in short_years(table, name, day_first)]
    more = [f"And {len(guesses) - 6:,} more like these."] if len(guesses) > 6 else []
    return " ".join(guesses[:6] + more)


def of_row_numbers(names: list[str]) -> str:
    """Why these columns are not suggested."""
    return " ".join(
        f"“{brief(name)}” counts up by one, so it is taken for a row number. If it is a measurement, "
        "choose it here."
        for name in names[:3]
    )


def of_rows(outcome: Outcome) -> str:
    """Which rows are not used, and why."""
    lines = [
        f"{counted(count, 'row')} left out: {reason}." for reason, count in outcome.left_out.items()
    ]
    lines += [
        f"{counted(count, 'test row')} left out: {why}."
        for why, count in outcome.tests_left_out.items()
    ]
    if outcome.usable > MAX_POINTS:
        lines.append(
            f"A scene holds {MAX_POINTS:,} points: a random sample of the {outcome.usable:,} rows."
        )
    words = "\n".join(lines) or "Every row is used."
    if tested := int(outcome.points.own_test.sum()):
        training = counted(len(outcome.points) - tested, "training point")
        return f"{training}, and {counted(tested, 'test point')} (hollow).\n{words}"
    return words


def of_scores(survey: Survey, selection: Selection, score: float | None) -> str:
    """The held-out score of the chosen features, beside that of all the columns."""
    if survey.score is None:
        cause = (
            f"fewer than {FEWEST_TO_SCORE} rows" if survey.sampled < FEWEST_TO_SCORE else "these rows"
        )
        return f"A model cannot be tested on {cause}, so no scores are given."

    def said(value: float) -> str:
        if selection.classes is not None:
            return f"{min(value, 0.99) if value < 1 else 1:.0%} right"  # 100% means every row
        return f"R²\u00a0=\u00a0{value:.2f}" if value >= 0 else "R² below 0"

    two = "these two" if selection.projection or len(selection.features) == 2 else "this one"
    chosen = "" if score is None else f"{said(score)} with {two}, and "
    words = (
        f"On {survey.tested:,} rows held out from training, a linear model gets {chosen}"
        f"{said(survey.score)} with all {len(survey.columns):,} columns of measurements."
    )
    if survey.sampled < survey.usable:
        words += f" This comes from a sample of {survey.sampled:,} rows."
    if survey.gappy:
        others = f" and {len(survey.gappy) - 1:,} more" if len(survey.gappy) > 1 else ""
        words += f" It does without “{brief(survey.gappy[0])}”{others}, where too much is missing."
    return words
