"""Each tab of Regression and Numerics opens on its point, and older links on what they showed."""

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Lasso
from sklearn.preprocessing import StandardScaler

from playground.scene.viewing import HIDE
from playground.stage import marks
from playground.stage.layout import Card, Panel
from tests.playground.evaluating import probes
from tests.playground.reading import Screen
from tests.playground.test_every_mark import check_view
from tests.playground.test_released_v2 import LINKS, from_link


def opened(page, tab):
    return Screen(from_link(f"/{page}?tab={tab}"))


def pictures(screen):
    return [block.name for block in screen.blocks if isinstance(block, Panel | Card)]


def training_and_test(screen):
    is_test = screen.value(screen.view.probes["is_test"]).astype(bool)
    x, t = screen.scene.points.x[:, 0], screen.scene.points.t
    return (x[~is_test], t[~is_test]), (x[is_test], t[is_test])


def test_one_descent_finds_the_least_squares_line():
    screen = opened("regression", "weights")
    (x, t), _ = training_and_test(screen)
    assert probes(screen.scene)["theta"] == approx(np.polyfit(x, t, 1)[::-1], abs=1e-5)
    assert len(screen.view.fits) == 1 and "test" not in screen.text("play")


def test_lasso_keeps_the_one_feature_that_made_the_data():
    screen = opened("regression", "alpha")
    (x, t), _ = training_and_test(screen)
    powers = StandardScaler().fit_transform((x - x.mean())[:, None] ** np.arange(1, 6))
    theirs = Lasso(0.3, tol=1e-12).fit(powers, t).coef_
    (bars,) = (mark for mark in screen.block("weights").marks if isinstance(mark, marks.Boxes))
    assert screen.value(bars.end)[1:, 0] == approx(theirs, abs=1e-6)
    assert np.flatnonzero(theirs).tolist() == [0]


def test_the_curve_overfits():
    screen = opened("regression", "degree")
    (x, t), test = training_and_test(screen)
    curve, line = probes(screen.scene)["theta"][::-1], np.polyfit(x, t, 1)

    def error(fit, x, t):
        return np.sqrt(np.mean((np.polyval(fit, x) - t) ** 2))

    assert error(curve, x, t) < error(line, x, t) and error(curve, *test) > 2 * error(line, *test)


def test_lines_through_two_points_vary_more_than_they_are_biased():
    status = opened("regression", "samples").status.split()
    bias, variance = (float(status[status.index(word) + 1]) for word in ("bias²", "variance"))
    assert variance > 5 * bias


@pytest.mark.parametrize("tab", ["chords", "costs"])
def test_the_chord_dips_until_the_loss_is_convex(tab):
    scene = from_link(f"/numerics?tab={tab}")
    assert probes(scene)["dip"][0] > 0.1
    assert probes(scene.but(graph="cross_entropy", loss="cross_entropy"))["dip"] == [0]


def test_descent_zigzags():
    assert opened("numerics", "rate").status.startswith("Zigzag")


def test_every_other_optimiser_arrives_before_plain_descent():
    screen = opened("numerics", "optimizers")
    (table,) = screen.block("race").children
    descent, *others = (screen.plain(row[-1]) for row in table.rows)
    assert descent == "not yet" and [each.split()[0] for each in others] == ["step"] * 3


def test_the_naive_loss_is_nan_and_the_fused_one_is_right():
    screen = opened("numerics", "stability")
    naive, fused = (screen.plain(row[1]) for row in screen.block("entropy-values").children[0].rows)
    assert naive == "NaN" and fused.startswith(f"{np.exp(-40) * 1e18:.6f}")


def test_the_secants_stand_apart_from_the_tangent():
    screen = opened("numerics", "gradient")
    lines = {m.layer.name: m for m in screen.block("secants").marks if m.kind == "lines" and m.layer}
    tangent, two, one = (
        screen.value(lines[n].planes)[0] for n in ("analytic", "two-sided", "one-sided")
    )
    assert 1.1 < tangent / two < tangent / one
    assert "training" in pictures(Screen(screen.scene.but(bug="sign")))


@pytest.mark.parametrize(
    ("page", "tab", "extra"),
    [
        ("regression", "alpha", "errors"),
        ("regression", "degree", "scores"),
        ("numerics", "gradient", "slopes"),
    ],
)
def test_a_button_opens_a_further_panel_and_closes_it(page, tab, extra):
    screen = opened(page, tab)
    more = screen.after(screen.block(f"show-{extra}"))
    assert len(pictures(screen)) <= 3 and extra in set(pictures(more)) - set(pictures(screen))
    assert pictures(more.after(more.block(f"show-{extra}"))) == pictures(screen)
    assert extra == "scores" or more.view.first[1] == extra  # a small screen shows it too
    assert extra in pictures(Screen(screen.scene.but(show=extra)))


@pytest.mark.parametrize("version", "12")
@pytest.mark.parametrize(
    ("link", "names", "settings"),
    [
        ("/regression?v=2&tab=weights", "data weights loss", {"both_paths": True}),
        ("/regression?v=2&tab=alpha", "data weights path errors", {"weights_as": "slice"}),
        ("/regression?v=2&tab=degree", "data degrees scores sizes", {"degree": 1}),
        ("/numerics?v=2&tab=stability", "entropy entropy-values softmax softmax-values", {"logit": 10}),
        ("/numerics?v=2&tab=gradient", "secants errors slopes digits training", {"h": 1e-5}),
    ],
)
def test_an_old_link_has_the_panels_and_settings_that_its_probes_do_not_record(
    version, link, names, settings
):
    screen = Screen(from_link(link.replace("v=2", f"v={version}")))
    assert link in LINKS and pictures(screen) == names.split()
    assert settings.items() <= screen.scene.resolved.chosen.items()
    assert not {"errors", "slopes"} & set(screen.view.first)
    check_view(screen.scene, screen.view)


def test_an_old_link_shows_all_four_paths():
    assert opened("numerics", "optimizers").scene[HIDE] == "adam"
    assert from_link("/numerics?v=2&tab=optimizers")[HIDE] == "none"


def test_an_old_link_that_hid_the_other_descent_still_does():
    assert len(Screen(from_link("/regression?v=2&both_paths=0")).view.fits) == 1
