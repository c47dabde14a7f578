"""The playground: one binary classifier in three linked views."""

from core.losses import BINARY_LOSSES
from playground.charts import layers
from playground.charts.data_space import data_space
from playground.charts.loss_curve import loss_curve
from playground.charts.weight_space import weight_space
from playground.parts import readouts, toolbars
from playground.parts.one_run import with_run
from playground.parts.status import status
from playground.parts.weights import bars_or_slice, pinned_weights, shows_bars
from playground.scene import Scene
from playground.scene.kinds import Choices, Flag
from playground.scene.pins import PINS
from playground.scene.settings import (
    BIAS,
    CLASS_WEIGHT,
    DEGREE,
    FEATURE_MAP,
    MODEL,
    PLAYBACK,
    STANDARDIZE,
    START,
    STEP,
    TEST,
    TRAINING,
    TYPED,
)
from playground.scene.units import needs_standardising
from playground.scene.viewing import HIDE, PAIR, WEIGHTS_AS
from playground.stage.controls import Button, chips, menu, toggle
from playground.stage.layout import Block, Row, TourStop, View, row, text
from playground.stage.text import CLICK, say
from playground.tabs import guards
from playground.tabs.fits import SceneFit
from playground.tabs.page import Page
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

_TITLES = {name: loss.title for name, loss in BINARY_LOSSES.items()}
OVERLAYS = Choices(
    "overlays",
    "Other losses",
    (),
    _TITLES,
    role="look",
    omit_default=True,
    help="Draw these losses too, to compare their shapes. Training does not use them.",
)
MARGIN = Flag(
    "margin",
    "Signed margin",
    False,
    role="look",
    omit_default=True,
    help="Flip the scores of class 0, so that right answers are positive and both classes share one "
    "curve.",
)

_NOTES = {
    "data": "**Data space** holds the examples, and the purple line is the classifier. {} an empty "
    "spot to add an example.",
    "weights": "In **weight space**, each spot is one whole classifier. Drag the purple handle, and "
    "that line moves.",
    "loss": "The **loss** says how bad each answer is. Training moves the weights until the dots "
    "are low.",
}
TOUR = [TourStop(panel, say(note, CLICK)) for panel, note in _NOTES.items()]
POOR_START = (3.0, -0.6, 2.0)
"""A line that is plainly wrong on the opening data. From zero, one step nearly finds the best line."""
FEW_LINES = 12
"""The lines of more points than this are a tangle in weight space, so its key has them switched off."""


def view(scene: Scene) -> View:
    """Data space, weight space and the loss, over one play bar."""
    fit = SceneFit(scene)
    cut, others = fit.slice(), [name for name in BINARY_LOSSES if name != fit.loss.name]
    beside = [BINARY_LOSSES[name] for name in others if name in scene[OVERLAYS]]
    choices = [chips(scene, OVERLAYS, others), toggle(scene, MARGIN)]
    tools = [menu("overlays", "Compare", choices, "Draw other losses beside this one.")]
    shown = View(
        controls=[
            row(
                *toolbars.data(scene),
                *toolbars.model(fit),
                toolbars.training_fold(fit, toolbars.class_weight(fit)),
                toolbars.feature_fold(fit),
            )
        ],
        panels=[
            data_space("data", fit),
            bars_or_slice(fit, lambda: weight_space(cut)),
            loss_curve("loss", fit, scene[MARGIN], beside).but(tools=tools),
        ],
        footer=[readouts.formula(fit), readouts.training_bar(fit)],
        status=status(fit),
        hint=say("{} to add a point. Drag a point, or anything purple.", CLICK),
        probes=cut.probes,
        tour=[stop for stop in TOUR if stop.panel != "weights" or not shows_bars(fit)],
        first_play={START: POOR_START, STEP: 0},
    )
    return with_run(shown, fit, weights=pinned_weights(fit, cut))


def heading(first_lesson: Scene) -> Block:
    """What this is, and a way to begin."""
    what = say("**Linear Playground**: watch a line learn to tell two classes apart.")
    about = "Learn all this from the start, in short steps."
    begin = Button("Start lesson 1", name="begin", scene=first_lesson, help=about)
    return Row("heading", children=[text(what, testid="heading"), begin])


TAB = Tab(
    "classifier",
    "Playground",
    view,
    help="One classifier in three linked views.",
    accepts=guards.binary,
    fit=SceneFit,
    uses=(
        TEST,
        *MODEL,
        *FEATURE_MAP,
        *TRAINING,
        *PLAYBACK,
        CLASS_WEIGHT,
        PINS,
        PAIR,
        WEIGHTS_AS,
        OVERLAYS,
        MARGIN,
    ),
    defaults={
        HIDE: lambda scene: layers.LINES.name if len(scene.points) > FEW_LINES else "",
        # High powers and typed features can differ too much in size for descent to cope with them raw.
        STANDARDIZE: lambda scene: (
            scene[DEGREE] > (1 if scene.points.has_units else 2)
            or scene.has(TYPED)
            or needs_standardising(scene)
        ),
    },
    from_links=[BIAS],
    topics=[
        Topic(
            "classifier",
            "A linear classifier",
            "A straight line gives one answer on each of its sides.",
            group="lines",
            place=10,
            lesson="line",
            words="decision boundary, hyperplane, normal vector, binary classification, playground, "
            "dot product, linear model",
        ),
        Topic(
            "typed-loss",
            "Your own loss",
            "Type a formula, and the model trains with it.",
            group="losses",
            place=90,
            lesson="hinge",
            panel="loss",
            words="custom loss, squared hinge, focal loss, exponential loss",
            settings={"loss": "custom"},
        ),
    ],
)
PAGE = Page("home", "Playground", [TAB])
