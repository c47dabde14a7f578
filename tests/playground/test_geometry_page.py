"""What Geometry draws and says, held against calculations by hand."""

import numpy as np
import pytest
from pytest import approx

from core import Dataset
from playground.charts.space3d import Space
from playground.formulas.evaluator import Evaluator
from playground.formulas.formula import lift
from playground.scene import Scene
from playground.scene.points import Points
from playground.scene.settings import START
from playground.scene.viewing import PITCH, YAW
from playground.stage import marks
from tests.playground.evaluating import evaluator
from tests.playground.reading import Screen
from tests.playground.test_every_mark import check_view

GEOMETRY = Scene("geometry")
NOT = GEOMETRY.but(tab="neuron", data="not", fold="constant")


def marks_of(screen, panel, kind):
    return [mark for mark in screen.block(panel).marks if isinstance(mark, kind)]


def test_not_in_the_plane_of_the_constant_feature():
    """With w = (1, −2), the points (1, 0) and (1, 1) score 1 and −1, and the boundary is x₁ = x₀/2."""
    screen = Screen(NOT.but(start=(1, -2)))
    (points,) = [mark for mark in marks_of(screen, "plane", marks.Dots) if mark.examples]
    assert screen.value(points.at).tolist() == [[1, 0], [1, 1]]
    assert screen.value(points.shape).tolist() == [1, 0]
    assert screen.value(screen.view.probes["z"]).ravel().tolist() == [1, -1]

    (boundary,) = [mark for mark in marks_of(screen, "plane", marks.Lines) if mark.drag]
    on_it = np.array([(0, 0, 1), (2, 1, 1), (1, 0.5, 1)])
    assert on_it @ screen.value(boundary.planes) == approx(0) and screen.value(boundary.planes).any()
    (arrow,), (handle,) = (marks_of(screen, "plane", kind) for kind in (marks.Segments, marks.Handle))
    assert screen.value(arrow.start).tolist() == [0, 0] and screen.value(handle.at).tolist() == [1, -2]
    assert screen.value(arrow.end) @ [2, 1] == approx(0) and screen.block("plane").equal
    assert "w = (1, −2)" in screen.text("plane")


@pytest.mark.parametrize(
    ("pointer", "turned"), [((4, 3), (3, -4)), ((-8, -6), (-3, 4)), ((0, 0), (0, -5))]
)
def test_turning_the_boundary_keeps_the_length_of_w_and_the_sides(pointer, turned):
    screen = Screen(NOT.but(start=(0, -5)))
    (boundary,) = [mark for mark in marks_of(screen, "plane", marks.Lines) if mark.drag]
    pointer, held_at = np.array(pointer, float), (2, 0)
    value = evaluator(screen.scene, screen.view, pointer=pointer, moved=pointer - held_at).value
    with np.errstate(all="ignore"):
        assert value(boundary.drag[START]) == approx(turned)


def test_zero_weights_have_no_boundary_in_the_plane():
    screen = Screen(NOT.but(start=(0, 0)))
    check_view(screen.scene, screen.view)
    assert "no boundary" in screen.text("plane")


def test_the_plane_is_one_step_away_and_needs_one_input():
    screen = Screen(GEOMETRY.but(tab="neuron", fold="constant"))
    assert "plane" not in [block.name for block in screen.blocks]
    (offer,) = screen.offers(screen.view.status).values()
    for way in (offer, screen.block("origin")):
        assert "goes through the origin" in screen.after(way).text("plane")


def test_the_grey_is_what_the_newest_point_rules_out():
    """For NOT, the first point needs b ≥ 0, and the second rules out b + w₁ ≥ 0."""
    screen = Screen(GEOMETRY.but(tab="region", data="not", added=2))
    _, right, _, top = screen.block("weights").box
    (grey,) = [mark for mark in marks_of(screen, "weights", marks.Area) if mark.layer.name == "cut"]
    corners = np.unique(screen.value(grey.at).round(9), axis=0)
    assert corners == approx(np.array([(0, 0), (0, top), (right, -right), (right, top)]))


def test_the_star_lies_under_a_point_that_is_the_witness():
    inside = Dataset.of_classes([(0, 0), (2, 0), (0, 2), (0.5, 0.5)], [0, 0, 0, 1])
    screen = Screen(GEOMETRY.but(tab="proof").with_points(Points.of(inside)))
    dots = marks_of(screen, "data", marks.Dots)
    (star,) = [mark for mark in dots if isinstance(mark.shape, str) and mark.shape == "star"]
    assert screen.value(star.at) == approx([0.5, 0.5]) and star.hollow
    on_top = dots[dots.index(star) + 1]
    assert [0.5, 0.5] in screen.value(on_top.at)[screen.value(on_top.where) > 0].tolist()


@pytest.mark.parametrize(("step", "drawn"), [(4, False), (5, True), (34, False)])
def test_the_old_boundary_is_named_only_if_there_is_one(step, drawn):
    """On AND, step 4 starts from (−1, 0, 0), step 5 from (0, 1, 1), and step 34 changes nothing."""
    assert ("dashed line" in Screen(GEOMETRY.but(tab="perceptron", step=step)).text("data")) == drawn


@pytest.mark.parametrize(
    ("yaw", "pitch", "named"), [(30, 20, "xyz"), (0, 90, "xy"), (0, 0, "xz"), (270, 0, "yz")]
)
def test_an_axis_that_points_at_the_eye_has_no_name(yaw, pitch, named):
    space = Space({YAW: lift(yaw), PITCH: lift(pitch)}, (0, 0, 0), (1, 1, 1), "xyz")
    labels = [mark for mark in space.cage() if isinstance(mark, marks.Label)]
    shown = [label.words for label in labels if Evaluator({}).value(label.show)]
    assert "".join(words for words in shown if isinstance(words, str)) == named
    assert len(shown) == 3 * len(named)
