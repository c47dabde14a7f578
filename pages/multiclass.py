"""Several classes: softmax regression, one-vs-rest and one-vs-one."""

from dataclasses import replace

from playground.controls import segmented
from playground.fields.multiclass import TAB
from playground.scene import Scene
from playground.stage.layout import View
from playground.views.multiclass import schemes, tabs

SCREENS = {"scores": tabs.scores, "errors": tabs.errors, "compare": tabs.compare}


def compose(scene: Scene) -> View:
    """The open tab."""
    if refusal := schemes.guard(scene):
        return refusal
    return replace(SCREENS[scene[TAB]](scene), tabs=segmented(scene, TAB, label=""))
