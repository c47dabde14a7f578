"""Feature maps: chosen by hand, seen in 3-D, overdone, and learned by a network."""

from dataclasses import replace

from playground.controls import segmented
from playground.fields.features import MAP
from playground.scene import Scene
from playground.stage.layout import View
from playground.views import guards
from playground.views.features import choose, learn, lift, overfit

TABS = {"choose": choose.view, "lift": lift.view, "overfit": overfit.view, "learn": learn.view}


def compose(scene: Scene) -> View:
    """The open tab."""
    if refusal := guards.binary(scene):
        return refusal
    return replace(TABS[scene[MAP]](scene), tabs=segmented(scene, MAP, label=""))
