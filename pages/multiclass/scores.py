"""The regions, the weight vectors that make them, and the numbers at one spot."""

from pages.multiclass.bars import bars_panel, columns, spot_loss
from pages.multiclass.regions import regions_panel
from pages.multiclass.schemes import one_scheme_tab, one_scheme_view
from pages.multiclass.spot import Spot
from pages.multiclass.vectors import ghost_paths, vectors_panel
from playground.parts.one_run import with_run
from playground.scene import Scene
from playground.stage.layout import View
from playground.stage.text import CLICK, say
from playground.tabs.fits import SceneFit
from playground.tabs.topic import Topic


def view(scene: Scene) -> View:
    """The bars follow the pointer through data space."""
    fit = SceneFit(scene)
    spot = Spot(fit, anywhere=True)
    probes = {name: column.values for name, column in columns(spot).items()}
    shown = one_scheme_view(
        fit,
        [regions_panel("data", fit, [spot.ring(spot.at)]), vectors_panel(fit), bars_panel(spot)],
        say("{} to add a point. Drag an arrow.", CLICK),
        probes | {"spot": spot.at, "spot_loss": spot_loss(spot)},
        first=["data", "scores"],
    )
    return with_run(shown, fit, weights=ghost_paths(fit))


TAB = one_scheme_tab(
    "scores",
    "Scores and softmax",
    view,
    help="Each class gets a score, and the scores decide the answer.",
    noise=0.3,
    topics=[
        Topic(
            "softmax",
            "Softmax",
            "Each class gets a score, and softmax turns them into probabilities.",
            group="classes",
            place=10,
            lesson="classes",
            words="multinomial logistic regression, multiclass, one-hot, logits, argmax, temperature",
        ),
        Topic(
            "multiclass-perceptron",
            "Perceptrons for many classes",
            "Each class has its own perceptron, and the highest score wins.",
            group="classes",
            place=35,
            lesson="classes",
            panel="weights",
            words="multiclass perceptron, weight vectors",
            settings={"scheme": "ovr", "loss": "perceptron"},
        ),
    ],
)
