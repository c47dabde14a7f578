"""The tab on which features are ticked by hand."""

from pages.features.controls import data, model_and_training
from pages.features.examples_table import feature_card
from pages.features.third_feature import PLAIN, usual_height, xor_by_hand
from playground.charts.bars import run_weight_bars
from playground.charts.data_space import data_space
from playground.parts import toolbars
from playground.parts.one_run import with_run
from playground.parts.readouts import formula, training_bar
from playground.parts.status import status
from playground.scene import Scene
from playground.scene.pins import PINS
from playground.scene.settings import (
    BIAS,
    CLASS_WEIGHT,
    DEGREE,
    FEATURE_MAP,
    MODEL,
    PHI,
    PLAYBACK,
    TEST,
    TRAINING,
)
from playground.stage.controls import fold, slider
from playground.stage.layout import View, row
from playground.stage.text import CLICK, say
from playground.tabs import guards
from playground.tabs.fits import SceneFit
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic


def view(scene: Scene) -> View:
    """The curved boundary, the weights that make it, and the numbers behind it."""
    fit = SceneFit(scene)
    ticks, _, typed = toolbars.features(fit)
    about = "Use all the powers of the inputs up to a degree, type your own, or see a worked example."
    powers = fold(
        scene, "powers", "More features", [slider(scene, DEGREE), typed, xor_by_hand(scene)], about
    )
    shown = View(
        controls=[
            row(
                *data(scene),
                ticks,
                powers,
                *model_and_training(fit, toolbars.class_weight(fit)),
            )
        ],
        panels=[
            data_space("data", fit, grow=1.1, width=18),
            run_weight_bars("weights", fit, "Which features does this data need?"),
            feature_card(fit),
        ],
        footer=[formula(fit), training_bar(fit)],
        status=status(fit),
        hint=say("Switch features on and off. {} to add a point. Drag anything purple.", CLICK),
        first=["data", "phi"],
    )
    return with_run(shown, fit)


TAB = Tab(
    "choose",
    "Feature maps",
    view,
    help="Give a linear model new features, made from its inputs, and its boundary can bend.",
    accepts=guards.binary,
    fit=SceneFit,
    uses=(TEST, *MODEL, *FEATURE_MAP, *TRAINING, *PLAYBACK, CLASS_WEIGHT, PINS),
    defaults={PHI: lambda scene: PLAIN if scene.has(DEGREE) else (*PLAIN, usual_height(scene))},
    from_links=[BIAS],
    topics=[
        Topic(
            "feature-maps",
            "Feature maps",
            "New features, made from the inputs, let the boundary bend.",
            group="features",
            place=40,
            lesson="features",
            words="basis functions, polynomial features, feature engineering, nonlinear boundary",
        ),
    ],
)
