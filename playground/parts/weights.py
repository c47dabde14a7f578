"""The panel "weights": weight space while that holds nearly all the weights, and bars for more."""

from collections.abc import Callable

from playground.charts import ghosts
from playground.charts.bars import run_weight_bars
from playground.charts.weight_space import FEW_WEIGHTS, Slice
from playground.scene.viewing import PAIR, WEIGHTS_AS
from playground.stage.controls import segmented
from playground.stage.layout import Panel
from playground.tabs.fits import SceneFit


def shows_bars(fit: SceneFit) -> bool:
    """Whether the weights are drawn as bars. A link that names the slice's axes asks for the slice."""
    usual = "slice" if fit.scene.has(PAIR) else "bars"
    return fit.model.size > FEW_WEIGHTS and fit.scene.get(WEIGHTS_AS, usual) == "bars"


def bars_or_slice(fit: SceneFit, sliced: Callable[[], Panel], bars: Panel | None = None) -> Panel:
    """The tab's slice, or else its `bars`: by default, the run's. With many weights, a switch too."""
    if fit.model.size <= FEW_WEIGHTS:
        return sliced()
    if shows_bars(fit):
        shown, panel = "bars", bars or run_weight_bars("weights", fit, "")
    else:
        shown, panel = "slice", sliced()
    return panel.but(tools=[segmented(fit.scene, WEIGHTS_AS, value=shown, label=""), *panel.tools])


def pinned_weights(fit: SceneFit, cut: Slice) -> ghosts.Drawing:
    """How a pin is drawn in that panel."""
    return ghosts.on_bars(fit) if shows_bars(fit) else ghosts.in_slice(cut)
