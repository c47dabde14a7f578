"""Numerics: convexity, the step size, floating point, and checking a gradient."""

from dataclasses import replace

from playground.controls import segmented
from playground.fields.numerics import TOPIC
from playground.scene import Scene
from playground.stage.layout import View
from playground.views.numerics.convex_costs import convex_costs
from playground.views.numerics.convex_losses import convex_losses
from playground.views.numerics.gradient_check import gradient_check
from playground.views.numerics.stability import stability
from playground.views.numerics.step_size import step_size

TOPICS = {
    "chords": convex_losses,
    "costs": convex_costs,
    "rate": step_size,
    "stability": stability,
    "gradient": gradient_check,
}


def compose(scene: Scene) -> View:
    """The open topic, under the tabs."""
    return replace(TOPICS[scene[TOPIC]](scene), tabs=segmented(scene, TOPIC, label=""))
