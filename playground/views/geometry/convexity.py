"""Convexity by hand."""

from playground.fields.geometry import BLEND_OF
from playground.scene import Scene
from playground.stage.layout import View
from playground.views.geometry import between_points, between_weights


def view(scene: Scene) -> View:
    """Either kind of segment, with the scores along it."""
    return between_weights.view(scene) if scene[BLEND_OF] == "weights" else between_points.view(scene)
