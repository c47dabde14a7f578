"""Each tab of Losses and Multiclass opens on its point, and old links on what they showed."""

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.multiclass import OneVsRestClassifier

import playground
from core import separability
from playground.experiments.contest import COMPARED
from playground.figures.figure import panels_of
from playground.library import scene_at
from playground.scene import Scene
from playground.scene.link import read_link
from playground.scene.migrations import with_version_2_defaults
from playground.scene.settings import CLASSES
from playground.scene.viewing import PANELS
from tests.lessons.places import PLACES
from tests.playground.evaluating import probes
from tests.playground.reading import Screen

LOSSES, MULTICLASS = Scene("losses"), Scene("multiclass")
TITLES = [loss.title for loss in COMPARED.values()]


def plots(screen):
    return set(panels_of(screen.view))


def drawn(screen, panel):
    """The losses that have a curve or a line in a panel."""
    legends = [getattr(mark, "legend", None) for mark in screen.block(panel).marks]
    return [title for title in TITLES if title in legends]


def listed(screen, card):
    (table,) = (block for block in screen.block(card).inside if block.kind == "table")
    return [screen.plain(cells[0]).split("\u2003")[0] for cells in table.rows]


def logistic(points):
    return LogisticRegression(C=1 / (0.02 * len(points)), tol=1e-9)


def test_loss_curves_opens_on_a_mistake_that_the_count_cannot_learn_from():
    screen, at = Screen(LOSSES), probes(LOSSES)
    few = ["0–1", "Cross-entropy", "Hinge"]
    assert drawn(screen, "curves") == listed(screen, "readings") == few
    slopes = dict(zip(COMPARED, at["slopes"], strict=True))
    assert (at["losses"][0], slopes["zero_one"], slopes["hinge"]) == (1, 0, -1)
    assert slopes["cross_entropy"] == approx(expit(at["z"][0]) - 1)
    assert listed(screen.after(screen.block("show-all_readings")), "readings") == TITLES


def test_the_sigmoid_opens_on_a_wrong_answer_where_it_is_still_steep():
    scene = LOSSES.but(tab="sigmoid")
    assert Screen(scene).status.endswith("That is wrong.") and probes(scene)["slope"][0] > 0.1


def test_the_first_gradient_step_mends_mistakes():
    scene = LOSSES.but(tab="step")
    at, x, t = probes(scene), scene.points.x, scene.points.t
    before, after = (np.sum((at[n][0] + x @ at[n][1:] >= 0) != t) for n in ("theta", "after"))
    assert after < before and at["cost_after"][0] < at["cost"][0] / 2


def test_the_vanishing_gradient_leaves_one_model_with_every_point_wrong():
    scene = LOSSES.but(tab="race")
    at, x, t = probes(scene), scene.points.x, scene.points.t
    right = {
        name: np.mean((at[name][0] + x @ at[name][1:] >= 0) == t) for name in at if name in COMPARED
    }
    assert right == {"cross_entropy": 1, "logistic_squared": 0}
    screen = Screen(scene)
    assert plots(screen.after(screen.block("show-errors"))) - plots(screen) == {"errors"}


def test_the_likelihood_opens_below_a_maximum_that_exists():
    screen = Screen(LOSSES.but(tab="likelihood"))
    points = screen.scene.points
    best = LogisticRegression(C=1e12, tol=1e-10).fit(points.x, points.t)
    now, then = probes(screen.scene), probes(screen.after(screen.block("likeliest")).scene)
    assert then["theta"] == approx([*best.intercept_, *best.coef_[0]], rel=1e-3)
    assert then["log_likelihood"][0] > now["log_likelihood"][0] + 1


def test_outliers_opens_with_least_squares_alone_misled():
    screen = Screen(LOSSES.but(tab="boundaries"))
    points = screen.scene.points
    assert drawn(screen, "data") == listed(screen, "record") == ["Squared", "Cross-entropy", "Hinge"]
    design = np.c_[np.ones(len(points)), points.x]
    wrong = np.sum((design @ np.linalg.lstsq(design, points.t)[0] >= 0.5) != points.t)
    assert wrong == 2 and separability(points.data).separable
    assert screen.status == "A line can separate these classes, but least squares gets 2 wrong."
    assert "rule" not in " ".join(
        map(screen.plain, (each.words for each in screen.block("notes").inside))
    )


@pytest.mark.parametrize("data", ["outlier", "one_input"])
def test_the_loss_that_is_looked_at_has_its_line_and_no_line_need_be_drawn(data):
    none = LOSSES.but(tab="boundaries", data=data, loss_lines=[])
    assert listed(Screen(none), "record") == []
    assert listed(Screen(none.but(inspect_loss="perceptron")), "record") == ["Perceptron"]


def test_cost_maps_opens_on_the_staircase_beside_one_smooth_map():
    screen = Screen(LOSSES.but(tab="landscape"))
    assert plots(screen) == {"data", "cut", "zero_one", "cross_entropy"}
    assert drawn(screen, "cut") == ["0–1", "Cross-entropy"]


def test_the_threshold_opens_with_both_kinds_of_mistake_and_a_curve_that_bends():
    scene = LOSSES.but(tab="threshold")
    x, t = scene.points.x, scene.points.t
    model, at = logistic(scene.points).fit(x, t), probes(scene)
    matrix = confusion_matrix(t, model.predict(x))
    assert at["confusion"] == matrix.ravel().tolist() and matrix.min() >= 3
    assert at["roc_area"] == approx([roc_auc_score(t, model.decision_function(x))], abs=1e-3)
    assert at["roc_area"][0] < 0.95 and plots(Screen(scene)) == {
        "data",
        "threshold",
        "confusion",
        "roc",
    }


def test_softmax_opens_on_an_example_that_it_is_not_sure_of():
    outputs = probes(MULTICLASS)["outputs"]
    assert sum(outputs) == approx(1) and min(outputs) > 0.1


def test_the_confusion_matrix_opens_with_no_empty_cell():
    scene = MULTICLASS.but(tab="errors")
    x, t = scene.points.x, scene.points.t
    theirs = confusion_matrix(t, logistic(scene.points).fit(x, t).predict(x))
    assert probes(scene)["confusion"] == theirs.ravel().tolist() and theirs.min() > 0


def test_the_comparison_opens_where_one_vs_rest_fails():
    screen = Screen(MULTICLASS.but(tab="compare"))
    x, t = screen.scene.points.x, screen.scene.points.t
    wrong = np.sum(OneVsRestClassifier(logistic(screen.scene.points)).fit(x, t).predict(x) != t)
    assert wrong > 10 and f"| {wrong} of 90 points" in screen.text("ovr")
    assert all("| 0 of 90 points" in screen.text(scheme) for scheme in ("softmax", "ovo"))


@pytest.mark.parametrize("settings", [{}, {"classes": 5}, {"data": "pinwheel"}])
def test_a_scheme_is_viewed_large_on_the_same_points(settings):
    screen = Screen(MULTICLASS.but(tab="compare", steps=10, **settings))
    large = screen.after(screen.block("ovr").tools[1]).scene
    assert large.points == screen.scene.points and len(large.points.classes) == large[CLASSES]


def test_the_digits_open_on_the_weights_and_the_pad():
    screen = Screen(MULTICLASS.but(tab="digits"))
    assert plots(screen) == {"templates", "pad", "evidence", "scores"}
    assert "confusion" in plots(screen.after(screen.block("show-confusion")))


@pytest.mark.parametrize(
    ("tab", "panels"),
    [
        ("race", {"race_cross_entropy", "race_logistic_squared", "errors", "pulls"}),
        ("landscape", {"data", "cut", *COMPARED}),
        ("threshold", {"data", "threshold", "confusion", "roc", "precision"}),
    ],
)
def test_old_links_show_every_released_panel_and_new_ones_can_name_each(tab, panels):
    for version in (1, 2):
        assert plots(Screen(scene_at(f"/losses?v={version}&tab={tab}"))) == panels
    for name in panels & set(PANELS.options):
        assert playground.figure(f"/losses?tab={tab}&n=8", name).data
        for setting in ("show", "big"):
            assert name in plots(Screen(LOSSES.but(tab=tab, n=8, **{setting: name})))


def test_old_links_draw_and_list_the_losses_that_they_did():
    curves, lines = (Screen(scene_at(f"/losses?v=2&tab={tab}")) for tab in ("curves", "boundaries"))
    assert drawn(curves, "curves") == drawn(lines, "data") == listed(lines, "record") == TITLES
    one = Screen(scene_at("/losses?v=2&loss_curves=hinge"))
    assert (drawn(one, "curves"), listed(one, "readings")) == (["Hinge"], TITLES)


def test_no_step_of_a_lesson_leans_on_a_changed_default():
    """Else its text would turn grey in an old link, which has that default written out."""
    scenes = [place.step.scene for place in PLACES]
    for scene in (each for each in scenes if each.page in ("losses", "multiclass")):
        old = with_version_2_defaults(scene)
        assert old.but(panels=None) == scene.but(panels=None)


def test_an_old_link_to_the_strips_of_one_input_still_shows_them():
    def opened(**more):
        return read_link("losses", {"tab": "boundaries", "show": "data", "big": "data", **more})[0]

    old = opened(v="2", data="not")
    assert old.chosen["show"] == old.chosen["big"] == "strips" and "strips" in plots(Screen(old))
    assert opened(v="2").chosen["show"] == opened(data="not").chosen["show"] == "data"
