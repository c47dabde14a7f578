"""Overfitting: the errors against the polynomial's degree."""

import numpy as np

from core.arrays import LiveArray
from core.features import MAX_DEGREE
from core.sweeps import Sweep
from pages.regression.fit import Regression
from pages.regression.screen import USED, feature_fold, screen, solvable
from pages.regression.swept_errors import HELP, SweptErrors
from playground.charts.bars import penalised_weight_bars
from playground.charts.sweep import degree_axis, sweep_panel
from playground.experiments.sweeps import Validated, degree_sweep, validated_degrees
from playground.formulas.formula import POINTER, lift
from playground.parts import toolbars
from playground.parts.validation import REVEAL, is_revealed
from playground.scene import Scene
from playground.scene.settings import BIAS, DEGREE, PHI, STANDARDIZE, TEST
from playground.stage.controls import live, slider
from playground.stage.layout import Axis, Block, Caption, Table, View, card, column, text
from playground.stage.text import Words, number
from playground.tabs.extra_panels import is_open, panel_button
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

TITLE = "Error vs degree"


def view(scene: Scene) -> View:
    """The exact fit at the chosen degree, beside the errors at every degree."""
    fit, sweep = Regression(scene, exact=True), degree_sweep(scene)
    hint = "Drag the purple line to change the degree."
    controls = [slider(scene, DEGREE), toolbars.penalty_fold(fit), feature_fold(fit, STANDARDIZE)]
    if isinstance(sweep, str):
        return screen(fit, [card("degrees", TITLE, [text(sweep)], 1.75, HELP)], hint, controls)
    # Features that a link ticks have no degree.
    now = lift(np.nan) if scene.has(PHI) else live(scene, DEGREE)
    question = "How do they change with the degree?"
    errors = SweptErrors(fit, DEGREE, sweep, validated_degrees(scene, sweep))
    numbers = column(
        _table(fit, sweep, errors.validated, now) if is_open(scene, "scores") else None,
        penalised_weight_bars("sizes", fit, question),
        grow=0.8,
        whole=True,
    )
    beside = [_errors(fit, errors, now), numbers]
    table = panel_button(scene, "scores", "the table", "The errors at each degree, in numbers.")
    return screen(fit, beside, hint, [*controls, table], is_validated=errors.best is not None)


def _errors(fit: Regression, errors: SweptErrors, now: LiveArray) -> Block:
    return sweep_panel(
        "degrees",
        errors.marks(dotted=True),
        (0.8, errors.at[-1] + 0.2, 0, 1.15 * errors.top),
        (degree_axis(len(errors.at)), Axis("error (RMS)")),
        now,
        "Degree",
        title=TITLE,
        subject=fit.subject,
        drag={DEGREE: np.clip(np.rint(POINTER[0]), 1, errors.at[-1])},
        caption=Caption(errors.words(), "Does it move if you add points, or a penalty?", HELP),
        key=True,
        width=18,
    )


def _table(fit: Regression, sweep: Sweep, validated: Validated | str, now: LiveArray) -> Block:
    columns: dict[str, list[Words]] = {
        "degree": [f"{degree:g}" for degree in sweep.at],
        "train": list(map(number, sweep.rms_errors[:, 0])),
    }
    if not isinstance(validated, str):
        errors_and_spreads = zip(validated.errors.pooled, validated.errors.spread, strict=True)
        columns["cross-validation"] = [
            [number(error), " ± ", number(spread, 2)] for error, spread in errors_and_spreads
        ]
    if is_revealed(fit):
        columns["test"] = list(map(number, sweep.rms_errors[:, 1]))
    head, rows = list(columns), list(zip(*columns.values(), strict=True))
    about = "The error of the best fit at each degree. After ± stands the spread over the five folds."
    return card("scores", "Error at each degree", [Table("degrees", head, rows, now - 1)], 0, about)


def _overfitting_degree(scene: Scene) -> int:
    """A degree with nearly as many weights as the built-in data has training points."""
    if scene.has(PHI):
        return 1
    return MAX_DEGREE if scene.points.inputs == 1 else 3


TAB = Tab(
    "degree",
    "Overfitting and cross-validation",
    view,
    help="A curve that bends more fits the training points better, but may predict new ones worse.",
    accepts=solvable,
    fit=lambda scene: Regression(scene, exact=True),
    uses=(*USED, REVEAL),
    defaults={TEST: 0.6, STANDARDIZE: True, DEGREE: _overfitting_degree},
    from_links=[PHI, BIAS],
    topics=[
        Topic(
            "polynomial-degree",
            "Underfitting and overfitting",
            "A curve can bend too little, or so much that it follows the noise.",
            group="judging",
            place=50,
            lesson="validation",
            words="polynomial regression, degree, model complexity, capacity, curve fitting",
        ),
    ],
)
