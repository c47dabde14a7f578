"""The one feature that is usually added to the inputs, and the worked example of it: XOR."""

from core.generators import GATES
from playground.scene import Scene
from playground.scene.settings import DATA, START, STEP
from playground.scene.viewing import PITCH, YAW
from playground.stage.controls import Button
from playground.stage.layout import Block
from playground.stage.marks import Changes
from playground.tabs.page import whole_scene

PLAIN = ("x1", "x2")


def usual_height(scene: Scene) -> str:
    """The one feature to add to the inputs, until someone picks another."""
    if scene.points.inputs == 1:
        return "x1^2"
    return "x1x2" if scene[DATA] in (*GATES, "xor_clouds") else "r2"


def xor_by_hand(scene: Scene) -> Block:
    """Opens XOR with its usual feature x₁x₂, at weights that can be checked in one's head."""
    view: Changes = {YAW: 70, PITCH: 24}  # nearly along their plane
    changes = whole_scene(scene, {DATA: "xor", START: (-0.5, 1, 1, -2), STEP: 0, **view})
    about = "Solve XOR with the extra feature x₁x₂, and weights that you can check in your head."
    return Button("XOR by hand", changes, name="xor", help=about)
