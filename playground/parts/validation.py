"""Choosing a model honestly: by cross-validation, with the test error revealed last."""

from dataclasses import replace

import numpy as np

from core.arrays import Array
from core.evaluation.cross_validation import FOLDS
from playground.charts.sweep import VALIDATION_COLOR, error_curves, validation_marks
from playground.experiments.sweeps import Validated
from playground.scene import counted
from playground.scene.kinds import Flag, Integer, Number
from playground.scene.split import FEWEST_TO_SPLIT
from playground.stage.controls import Button
from playground.stage.layout import Block
from playground.stage.marks import Changes, Mark
from playground.stage.text import Offer, Tagged, Toned, Words, number
from playground.tabs.fits import SceneFit

REVEAL = Flag("reveal", "Test error", False, role="look", tied_to=("points",), omit_default=True)
"""Whether the error on the test points is on show."""
HELP = (
    f"Cross-validation deals the training points into {FOLDS} groups, called folds. It fits a model to "
    "all folds but one, and measures its error on that one. Each fold gets a turn. The line is the "
    "error over all the folds together, and the band is their spread: one standard deviation each way."
)


def is_revealed(fit: SceneFit) -> bool:
    """Whether there are test points, and their error may be shown."""
    return fit.scene[REVEAL] and bool(fit.experiment.is_test.any())


def reveal_button(fit: SceneFit) -> Block | None:
    """Shows the test error, or hides it again."""
    if not fit.experiment.is_test.any():
        return None
    if fit.scene[REVEAL]:
        return Button("Hide the test error", {REVEAL: None}, name="reveal", help="Put it away again.")
    about = "Do this last. The test is fair only if it played no part in your choice."
    return Button("Reveal the test error", {REVEAL: True}, name="reveal", help=about, primary=True)


def advice(fit: SceneFit, is_validated: bool) -> str:
    """What to do next, or to beware of. `is_validated` says whether cross-validation is on show."""
    if fit.experiment.is_test.any():
        if fit.scene[REVEAL]:
            return " If you now choose by the test error, it is no longer a fair test."
        choose = "Choose by cross-validation" if is_validated else "Make your choice first"
        return f" {choose}, and reveal the test error last."
    if (lacking := FEWEST_TO_SPLIT - len(fit.points)) > 0:
        more = counted(lacking, "more point")
        return f" Add {more}: none is kept for testing until there are {FEWEST_TO_SPLIT}."
    change = "Raise the" if fit.experiment.test_share else "Set a"
    return f" {change} test share, under Data, to try your choice on new points."


class ErrorCurves:
    """The errors of exact fits as one `setting` varies: the degree, or else α on a logarithmic axis.

    `errors` is (k, 2), for training and for testing, at the values `at`. They are drawn in a `unit`.
    """

    def __init__(
        self,
        fit: SceneFit,
        setting: Integer | Number,
        at: Array,
        errors: Array,
        validated: Validated | str,
        unit: float = 1,
    ) -> None:
        self.setting, self.at, self.validated, self.unit = setting, at, validated, unit
        self.by_degree = isinstance(setting, Integer)
        self.errors = unit * errors[:, : 1 + is_revealed(fit)]
        self.best = None
        """Which of the validated values has the lowest error. In a tie, it is the simplest model."""
        if not isinstance(validated, str):
            self.best = validated.errors.best(0 if self.by_degree else -1)

    @property
    def curves(self) -> list[Array]:
        """The heights of the lines on show."""
        pooled = [] if isinstance(self.validated, str) else [self.unit * self.validated.errors.pooled]
        return [*self.errors.T, *pooled]

    def along(self, values: Array) -> Array:
        """Where values of the setting stand on the axis."""
        return values if self.by_degree else np.log10(values)

    def marks(self, dotted: bool) -> list[Mark]:
        """The band, the curves, and a star."""
        drawn = error_curves(self.along(self.at), self.errors, dotted)
        if isinstance(self.validated, str) or self.best is None:
            return drawn
        scaled = replace(self.validated.errors, errors=self.unit * self.validated.errors.errors)
        band, *line = validation_marks(self.along(self.validated.at), scaled, self.best)
        return [band, *drawn, *line]

    def words(self, also: Changes | None = None) -> Words:
        """What the star means, with words that choose it and `also` make these changes."""
        if isinstance(self.validated, str):
            return self.validated
        best = float(self.validated.at[self.best])
        what, value = ("degree ", int(best)) if self.by_degree else ("‹α› = ", float(f"{best:.2g}"))
        choose = Offer(
            [what, Tagged("lowest", number(value, 2))], {self.setting: value, **(also or {})}
        )
        return [
            "The ",
            Toned(VALIDATION_COLOR, "star"),
            " marks the lowest cross-validation error, at ",
            choose,
            ".",
        ]
