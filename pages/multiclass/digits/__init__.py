"""The tab on which softmax regression reads handwritten digits. It has its own data."""

from core.arrays import Array, with_ones
from core.evaluation.progress import errors, mean_losses, scores_of_each
from core.handwriting.pictures import CLASSES, PIXELS, TESTING, TRAINING
from core.losses import LOSSES
from core.models import Model
from pages.multiclass.digits import panels
from pages.multiclass.digits.mistakes import Mistakes
from pages.multiclass.digits.reader import CODING, DIGIT, SHIFT, STROKES, WEIGHED, Reader
from playground.charts.progress import Traced, curves_panel
from playground.experiments.history import Curves
from playground.formulas.formula import lift
from playground.parts.confusion import CELL
from playground.parts.progress import NAME, with_progress_panel
from playground.parts.readouts import cost_readout
from playground.scene import Scene
from playground.scene.settings import ALPHA, PENALTY, STEP
from playground.scene.viewing import MEASURE
from playground.stage.controls import fold, playbar, segmented, slider
from playground.stage.layout import Block, Curve, Panel, PlayBar, Readout, View, column, row
from playground.stage.text import number
from playground.tabs.extra_panels import is_open, panel_button
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

USUAL_ALPHAS = {"l2": 0.0003, "l1": 0.003}
"""For L2 it is about scikit-learn's C = 1. For L1 it blanks most of the pixels."""


def view(scene: Scene) -> View:
    """The weights as pictures, a digit on its way to an answer, and the mistakes."""
    reader = Reader(scene)
    mistakes = Mistakes(reader)
    strength = slider(scene, ALPHA, (1e-5, 0.1), log=True) if scene[PENALTY] != "none" else None
    templates, reading = panels.templates(reader), [panels.pad(reader), panels.evidence(reader)]
    stacked = column(reading[0].but(grow=2), reading[1])
    pictures: list[Block] = [templates.but(grow=1.7), stacked, panels.scores(reader)]
    if is_open(scene, "confusion"):
        pictures = [column(templates, row(*reading), grow=2.1), pictures[-1], mistakes.panel()]
    about = "An extra cost that keeps the weights small. L1 makes most of them 0."
    penalty = fold(scene, "penalising", "Penalty", [segmented(scene, PENALTY), strength], about)
    more = panel_button(scene, "confusion", "the mistakes", "The confusion matrix of the test digits.")
    shown = View(
        controls=[row(slider(scene, SHIFT), penalty, more)],
        panels=pictures,
        footer=[_play_bar(reader)],
        status=f"Softmax regression on {TRAINING:,} handwritten digits. Data: E. Alpaydin and "
        "C. Kaynak, UCI Machine Learning Repository, CC BY 4.0.",
        hint="Draw a digit. Press Play to watch the weights form.",
        probes=reader.probes | {"confusion": mistakes.matrix.counts, "listed": mistakes.listed},
        first=["templates", "pad", "scores", "evidence", "confusion"],
    )
    return with_progress_panel(shown, scene, lambda now, end: _progress(reader, now, end))


def _progress(reader: Reader, now: Array, end: Array) -> Panel:
    """The test curve is of the digits as they are moved now."""
    run, measure, t = reader.run, reader.scene[MEASURE], reader.test_classes
    thetas = lift(run.weights).reshape(len(run.steps), -1)
    z = scores_of_each(Model(PIXELS, CLASSES), thetas, with_ones(reader.test_pictures))
    if measure == "cost":
        curves, top = Curves(run.costs, mean_losses(LOSSES["softmax"], CODING, z, t, None)), 3
    else:
        curves, top = Curves(100 * (1 - run.accuracies), 100 * errors(CODING, z, t)), 100
    traced = Traced(lift(run.steps), curves)
    return curves_panel(NAME, [traced], measure, True, (0, run.steps[-1], 0, top), STEP, now, end)


def _play_bar(reader: Reader) -> PlayBar:
    run = reader.run
    readouts = [
        cost_readout(lift(run.costs)[reader.frame]),
        Readout(
            "train accuracy",
            number(lift(run.accuracies)[reader.frame], style="percent"),
            f"The share of the {TRAINING:,} training digits that the weights on show get right.",
        ),
        Readout(
            "test accuracy",
            number(reader.right / TESTING, style="percent"),
            f"The share of the {TESTING} test digits that they get right. Training never sees these.",
        ),
    ]
    return playbar(reader.scene, STEP, lift(run.steps), [Curve(run.costs, "ink")], readouts)


TAB = Tab(
    "digits",
    "Handwritten digits",
    view,
    help="A linear model reads real handwriting, and yours too.",
    uses=(PENALTY, ALPHA, STEP, SHIFT, STROKES, DIGIT, WEIGHED, CELL),
    defaults={PENALTY: "l2", ALPHA: lambda scene: USUAL_ALPHAS.get(scene[PENALTY], 0.0)},
    shows_points=False,
    topics=[
        Topic(
            "digits",
            "Reading handwritten digits",
            "Each class's weights are a picture. Draw a digit, and have it read.",
            group="classes",
            place=40,
            lesson="digits",
            panel="templates",
            words="MNIST, templates, weight matrix, handwriting, image classification, pixels",
        ),
    ],
)
