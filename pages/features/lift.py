"""The tab on which the points rise into feature space, where the boundary is flat."""

from dataclasses import replace

from core.expressions.typed_features import formulas_in
from core.features import FEATURES
from pages.features.controls import data, model_and_training
from pages.features.examples_table import feature_card
from pages.features.lifted import Lifted
from pages.features.third_feature import PLAIN, usual_height, xor_by_hand
from playground.charts.data_space import data_space
from playground.parts.one_run import with_run
from playground.parts.readouts import formula, training_bar
from playground.parts.status import status
from playground.scene import Scene
from playground.scene.kinds import Number
from playground.scene.pins import PINS
from playground.scene.settings import BIAS, MODEL, PHI, PLAYBACK, TEST, TRAINING, TYPED
from playground.scene.viewing import CAMERA
from playground.stage.controls import Select, fold, menu, slider, text_box
from playground.stage.layout import View, row
from playground.stage.text import CLICK, say
from playground.tabs import guards
from playground.tabs.extra_panels import is_open, panel_button
from playground.tabs.fits import SceneFit
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

RISE = Number(
    "rise",
    "Rise",
    1.0,
    0,
    1,
    role="look",
    help="How far the points have risen from the floor to their height.",
)
"""How far the points have risen from the plane to their height in feature space."""
_TYPED_HEIGHT = (
    "Type a formula of the inputs x1 and x2, such as abs(x1-x2), and press Enter. Of several, the "
    "first is the height. Empty the box to choose from the list again."
)


def _heights(scene: Scene) -> list[str]:
    inputs = scene.points.inputs
    return [name for name, f in FEATURES.items() if name not in PLAIN and f.inputs <= inputs]


def _first_typed(scene: Scene) -> str:
    return next(iter(formulas_in(scene[TYPED])), "")


def _inputs_and_one_more(scene: Scene) -> tuple[str, ...]:
    if _first_typed(scene):
        return PLAIN
    return *PLAIN, next((name for name in scene[PHI] if name in _heights(scene)), usual_height(scene))


def view(scene: Scene) -> View:
    """Data space beside the space of the inputs and one more feature, the height."""
    fit = SceneFit(scene)
    lifted = Lifted(fit, RISE)
    options = [((*PLAIN, name), FEATURES[name].title) for name in _heights(scene)]
    about = "The extra feature. Its value for a point is how high that point is lifted."
    height = None if scene[TYPED] else Select(PHI.name, "Height", scene[PHI], options, help=about)
    box = replace(text_box(scene, TYPED), label="Your height", help=_TYPED_HEIGHT)
    typed = fold(
        scene, "own-height", "Type a height", [box], "Lift the points by a formula of your own."
    )
    rise = slider(scene, RISE, percent=True)
    table = panel_button(scene, "phi", "the table", "It lists each point's features and its score.")
    more = menu(
        "more", "More", [table, xor_by_hand(scene)], "A table of numbers, and a worked example."
    )
    shown = View(
        controls=[row(*data(scene), height, typed, rise, *model_and_training(fit), more)],
        panels=[
            data_space("data", fit),
            lifted.panel(),
            feature_card(fit) if is_open(scene, "phi") else None,
        ],
        footer=[formula(fit), training_bar(fit)],
        status=status(fit),
        hint=say("Drag feature space to turn it. {} in data space to add a point.", CLICK),
        probes=lifted.probes,
    )
    return with_run(shown, fit)


TAB = Tab(
    "lift",
    "3-D lift",
    view,
    help="One extra feature lifts the points into three dimensions, where the boundary is flat.",
    accepts=guards.binary,
    fit=SceneFit,
    uses=(TEST, *MODEL, PHI, TYPED, *TRAINING, *PLAYBACK, *CAMERA, RISE, PINS),
    limits={PHI: _inputs_and_one_more, TYPED: _first_typed},
    from_links=[BIAS],
    topics=[
        Topic(
            "lift",
            "Feature space",
            "Lift the points by one more feature, and a flat plane parts them.",
            group="features",
            place=50,
            lesson="features",
            panel="lift",
            words="lift, 3-D, higher dimension, embedding",
        ),
    ],
)
