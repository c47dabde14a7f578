"""Everything that can be dragged on every tab, by the browser's own gestures and camera under Node."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from playground.scene import Scene
from playground.server.request import scene_of
from playground.server.response import envelope, rendered
from playground.stage.wire import with_envelope
from tests.playground.evaluating import TABS
from tests.playground.replay import needs_node

pytestmark = needs_node

SCENES = {f"{tab.page}-{tab.chosen['tab']}": tab for tab in TABS} | {
    # On its opening data, a point lies on the spot at which the boundary is taken, and hides it.
    "losses-threshold": Scene("losses").but(tab="threshold", noise=0.45, panels=["precision"]),
    "curved-boundary": Scene().but(data="circles", degree=2),
    "no-bias": Scene().but(bias=False),
    "s-curve": Scene().but(data="one_input"),
    "progress": Scene().but(test=0.3, panels=["progress"]),
    "tube": Scene("regression").but(loss="epsilon_insensitive", epsilon=1),
    "through-the-origin": Scene("geometry").but(tab="neuron", data="not", fold="constant"),
    "between-points": Scene("geometry").but(tab="convex", blend_of="points"),
    "lesson-1": scene_of("lessons", {}, {"lesson": "line", "slide": "2"})[0],
    "counting": scene_of("lessons", {}, {"lesson": "counting", "slide": "1"})[0],
}

SNAPPING = {"degree", "blend_rows"}
"""Settings that jump from value to value."""
SNAPPING_PANELS = {"strengths", "roc", "precision", "learning"}
"""Their marks jump to the nearest dot of a curve."""
SMOOTH_STEPS = 12


@pytest.fixture(scope="module")
def drag_everything():
    command = ["node", Path(__file__).with_name("drag_everything.js")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as node:

        def reports_for(scene):
            while True:
                response = with_envelope(envelope(scene, [], {}), rendered(scene))
                node.stdin.write(len(response).to_bytes(4, "little") + response)
                node.stdin.flush()
                message = json.loads(node.stdout.readline())
                if "reports" in message:
                    return message["reports"]
                scene, notices = scene_of(scene.page, message, {})
                assert notices == []

        yield reports_for


def numbers(values):
    """Settings as one vector. A turn of a 3-D picture is counted without its jump at 0°."""
    values = {name: (v + 180) % 360 if name == "yaw" else v for name, v in values.items()}
    return np.hstack([value for value in values.values() if not isinstance(value, str)]).astype(float)


def check_smooth(path):
    """No step is much longer than its neighbours, and no number goes to and fro."""
    steps = np.diff(path[: SMOOTH_STEPS + 1], axis=0)
    lengths = np.linalg.norm(steps, axis=1)
    assert np.all(lengths[1:-1] <= 3 * np.maximum(lengths[:-2], lengths[2:]))
    for each in steps.T:
        signs = np.sign(each[np.abs(each) > 1e-9 * np.abs(path).max()])
        assert np.count_nonzero(np.diff(signs)) <= 1


def check_under_the_pointer(start, pointer, spot):
    """A mark that runs on a track or a curve gets level with the pointer, or as near as it can."""
    miss, travel = np.subtract(pointer, spot), np.subtract(spot, start)
    is_level = np.abs(miss).min() < 1.5
    assert is_level or abs(miss @ travel) < 1.5 * np.linalg.norm(travel)


def check(report):
    assert report["start"], "The keys have nothing to take hold of."
    snaps = report["panel"] in SNAPPING_PANELS or SNAPPING & set(report["ways"][0]["key"])
    changed = False
    for way in report["ways"]:
        assert way["finger"] == way["mouse"]
        path = np.array([numbers(values) for values in way["mouse"]])
        new = path[np.any(path != path[0], axis=1)]
        if len(new):
            changed = True
            assert numbers(way["key"]) == approx(new[0])
        if not snaps:
            check_smooth(path)
    assert changed

    before, after = report["windows"]
    assert after == before
    # A neuron's knob is turned in its place. A new tube gives a new fit, which takes its edges along.
    if not (snaps or report["panel"] == "neuron" or report["name"] == "background"):
        for moment in report["held"]:
            check_under_the_pointer(report["start"], **moment)
        if "edge of the tube" not in report["name"]:
            assert report["released"]["spot"] == approx(report["held"][-1]["spot"], abs=1.5)


@pytest.mark.sweep
@pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)
def test_every_drag_is_smooth_stays_put_and_is_the_same_by_finger_and_keys(drag_everything, scene):
    for report in drag_everything(scene):
        print(report["panel"], report["name"])  # shown for the one that fails
        check(report)


def test_the_sweep_finds_points_lines_and_handles(drag_everything):
    found = {(report["panel"], report["name"]) for report in drag_everything(Scene())}
    assert found == {
        ("data", "point"),
        ("data", "Boundary"),
        ("data", "Normal"),
        ("weights", "Weights"),
    }
