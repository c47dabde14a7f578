"""One rule for settings: a tab uses what it shows, and nothing that cannot be seen has an effect."""

from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pytest
from pytest import approx

from core import Dataset
from playground.scene import Scene, kinds
from playground.scene.kinds import FIELDS, outdated_by
from playground.scene.link import read_link
from playground.scene.notation import NOTATION
from playground.scene.pins import PINS, Pin, Pins
from playground.scene.points import Points
from playground.scene.settings import DEGREE, GENERATOR, PENALTY, PHI, RATE, START, STEP, TEST
from playground.scene.viewing import ALSO
from playground.server.response import rendered
from playground.site import PAGES, compose
from playground.stage.commands import AddPin
from playground.stage.controls import Button, Control, Entry, Slider
from playground.stage.layout import PlayBar
from playground.stage.wire import encode
from playground.tabs.presentation import presented
from playground.tabs.tab import ALWAYS_FROM_LINKS, ALWAYS_USED
from tests.playground.evaluating import blocks_of, every_tab, is_refused, panels_of, probes
from tests.playground.reading import Screen


def tab_of(scene):
    return PAGES[scene.page].tab_of(scene)


def link(address):
    page, _, query = address[1:].partition("?")
    scene, problems = read_link(page or "home", dict(parse_qsl(query)))
    assert problems == []
    return scene


def picture(scene):
    """All that the tab shows, less the buttons that hold whole scenes."""
    view = compose(scene)
    shown = [
        replace(b, scene=None) if isinstance(b, Button) else b.holding([])
        for b in blocks_of(replace(view, tabs=None))
    ]
    return encode(
        {"blocks": shown, "status": view.status, "is_test": presented(view, scene)["is_test"]}
    )


def control(scene, name):
    return next(b for b in blocks_of(compose(scene)) if isinstance(b, Control) and b.name == name)


def changed(scene, changes):
    return scene.but(**{field.name: value for field, value in changes.items()})


def click(scene, tab):
    """The scene on another tab of its group. tests/session/test_routes.py goes between groups."""
    choice = next(each for each in compose(scene).tabs.options if each.name == tab)
    return changed(scene, choice.changes).but(tab=tab)


def another_value(field):
    match field:
        case kinds.Flag():
            return not field.default
        case kinds.Choice():
            return max(field.options, key=lambda name: name != field.default)
        case kinds.Choices():
            return list(field.options)[-2:]
        case kinds.Numbers():
            return [0, 2, 1, 1][: len(field.default) or (4 if field.name == "strokes" else 3)]
        case kinds.Integer():
            return min(field.high, field.default + 2)
        case kinds.Number():
            return min(field.high, field.default + 0.4)
        case Pins():
            return [Pin.of(Scene().but(alpha=0.5))]
    return "x"


@pytest.mark.sweep
@every_tab
def test_a_setting_that_a_tab_does_not_use_has_no_effect_on_it(tab):
    known = {NOTATION, *ALWAYS_USED, *ALWAYS_FROM_LINKS, *tab_of(tab).uses, *tab_of(tab).from_links}
    others = {name: another_value(field) for name, field in FIELDS.items() if field not in known}
    assert len(others) > 40 and picture(tab.but(**others)) == picture(tab)


def settable(view):
    """The names of the settings that a view's controls and handles change."""
    for block in blocks_of(view):
        if isinstance(block, Control):
            yield block.name
        elif isinstance(block, Entry | PlayBar):
            yield block.field
            yield from (field.name for field in getattr(block, "reset", {}))
    for panel in panels_of(view):
        for changes in (
            panel.drag,
            *(m.drag for m in panel.marks),
            *((m.click or [{}])[0] for m in panel.marks),
        ):
            yield from (field.name for field in changes or {})
    for block in blocks_of(view):
        if isinstance(block, Button) and block.name in ("search", "reveal"):
            yield from (field.name for field in block.changes)
        if isinstance(block, PlayBar) and any(tool.command == AddPin() for tool in block.tools):
            yield PINS.name


@pytest.mark.sweep
@every_tab
def test_a_tab_lists_exactly_the_settings_that_a_person_can_change_there(tab):
    states = [
        {},
        {"descent": "mini", "penalty": "l2", "test": 0.3, "blend_of": "points"},
        {"loss": "epsilon_insensitive", "data": "correlated"},
        {"data": "clusters", "scheme": "ovr"},
        {"degree": 3, "bug": "sign"},
        {"panels": ["confusion"]},
        {"panels": ["bowl"], "kernel": "poly"},
        {"loss": "custom", "graph": "custom", "scheme": "ovr", "test": 0.3},
    ]
    offered = {name for state in states for name in settable(compose(tab.but(steps=5, **state)))}
    # Setting weights by hand rewinds the playhead, also on a tab that has none.
    ignored = {field.name for field in ALWAYS_USED} | (set() if STEP in tab_of(tab).uses else {"step"})
    assert offered - ignored == {field.name for field in tab_of(tab).uses} - ignored


@pytest.mark.sweep
@every_tab
def test_naming_the_value_on_show_changes_nothing(tab):
    """But for the degree beside ticked features, where 1 means the inputs alone."""
    if tab_of(tab).name == "perceptron":  # it opens in mid-run, and any change goes to the run's end
        tab = tab.but(step=-1)
    expected = probes(tab)
    for block in blocks_of(compose(tab)):
        if isinstance(block, Control) and not (
            block.name == DEGREE.name and PHI in tab_of(tab).defaults
        ):
            shown = probes(tab.but(**{block.name: block.value}))
            assert all(shown[name] == approx(expected[name], nan_ok=True) for name in expected), (
                block.name
            )


def test_naming_the_usual_loss_keeps_its_penalty_but_in_a_version_1_link():
    assert control(link("/?loss=cross_entropy"), "penalty").value == "l2"
    assert control(link("/?v=1&loss=cross_entropy"), "penalty").value == "none"
    assert link("/features?tab=overfit&data=circles").points == link("/features?tab=overfit").points


@pytest.mark.parametrize(
    "hidden", [{"degree": 3}, {"test": 0.5}, {"features": ["r2"]}, {"layer": "tanh"}]
)
def test_step_size_is_not_moved_by_settings_that_it_has_no_control_for(hidden):
    scene = Scene("numerics").but(tab="rate", loss="squared", **hidden)
    ((limit, _),) = control(scene, "rate").ticks
    design = np.column_stack([np.ones(40), scene.points.x])
    assert (
        limit
        == approx(2 / np.linalg.eigvalsh(design.T @ design / 40).max())
        == approx(0.7678, abs=5e-5)
    )


def test_what_only_a_link_can_set_is_shown_and_can_be_removed():
    for address, name in [("/?bias=0", "bias"), ("/numerics?v=1&numerics=rate&degree=3", "degree")]:
        scene = link(address)
        (button,) = [
            b for b in blocks_of(compose(scene)) if isinstance(b, Button) and b.name == "linked"
        ]
        assert (
            name in button.label
            and probes(scene)["theta"] != probes(changed(scene, button.changes))["theta"]
        )
        assert "linked" not in [
            block.name for block in blocks_of(compose(changed(scene, button.changes)))
        ]
    assert scene.has(ALSO) and not click(scene.but(tab="costs"), "gradient").has(ALSO)


@pytest.mark.parametrize("tab", ["neuron", "cone", "perceptron"])
def test_typed_weights_stay_on_every_tab_of_geometry(tab):
    typed = Scene("geometry").but(start=(-1.5, 1, 1), step=0)
    assert probes(click(typed, tab), ["theta"]) == {"theta": [-1.5, 1, 1]}


def test_weights_go_along_only_where_the_model_is_the_same():
    (button,) = [block for block in blocks_of(compose(Scene("features"))) if block.name == "xor"]
    by_hand = changed(Scene("features"), button.changes)
    assert probes(click(by_hand, "lift"), ["theta"]) == {"theta": [-0.5, 1, 1, -2]}
    other = by_hand.but(features=["x1", "x1x2", "r2"], rate=3)
    assert not any(map(click(other, "lift").has, (START, STEP, RATE)))


def test_a_tuned_model_carries_over_to_the_next_tab():
    tuned = Scene("regression").but(tab="alpha", alpha=0.05)
    there = click(tuned, "weights")
    assert (there[DEGREE], there[TEST], there[PENALTY]) == (5, 0.6, "l1")
    assert compose(there).experiment.best.theta == approx(probes(tuned, ["theta"])["theta"])


def test_defaults_that_went_along_still_follow_the_scene():
    there = click(Scene("regression").but(tab="alpha", alpha=0.05), "weights")
    assert (there[PENALTY], there.but(loss="epsilon_insensitive")[PENALTY]) == ("l1", "l2")


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("/features", "xor"),
        ("/features?tab=lift", "xor"),
        ("/features?tab=overfit", "noisy"),
        ("/features?tab=learn", "two"),
        ("/features?tab=learn", "stuck"),
        ("/geometry?tab=neuron", "origin"),
        ("/numerics?tab=rate", "separable"),
    ],
)
def test_a_button_that_promises_a_scene_gives_all_of_it(address, name):
    fresh = link(address)
    used = [*tab_of(fresh).uses, *tab_of(fresh).from_links, *GENERATOR[1:]]
    worn = fresh.but(**{each.name: another_value(each) for each in used if each is not PINS})
    button = Screen(fresh).block(name)
    assert Screen(worn).after(button).scene == Screen(fresh).after(button).scene


def test_circles_after_xor_by_hand_get_their_own_feature():
    screen = Screen(Scene("features"))
    by_hand = screen.after(screen.block("xor")).scene
    assert not any(probes(by_hand.but(data="circles", start=None, step=None), ["wrong"])["wrong"])


def test_the_controls_describe_drawn_points():
    drawn = Points.of(Dataset.of_classes(np.arange(40.0).reshape(20, 2), np.arange(20) % 4))
    scene = Scene("multiclass").with_points(drawn)
    assert [control(scene, name).value for name in ("data", "n", "classes")] == ["", 20, 4]
    blank = [
        block.name for block in blocks_of(compose(scene)) if isinstance(block, Slider) and block.blank
    ]
    assert blank == ["noise", "seed"]


def test_whatever_drops_the_weights_set_by_hand_also_lets_the_run_play_out():
    """But for the network's seed: at step 0 it shows one start after another."""
    dropping = [field for field in FIELDS.values() if START.name in outdated_by(field)]
    assert [field.name for field in dropping if STEP.name not in outdated_by(field)] == ["netseed"]


@pytest.mark.parametrize(
    ("address", "tab"),
    [
        ("/geometry?geo=cone", "cone"),
        ("/features?map=lift", "lift"),
        ("/losses?losses_tab=race", "race"),
        ("/multiclass?classview=errors", "errors"),
        ("/regression?vary=degree", "degree"),
        ("/numerics?numerics=rate&geo=cone", "rate"),
        ("/geometry?geo=cone&tab=proof", "proof"),
    ],
)
def test_the_old_names_of_the_tab_are_still_read(address, tab):
    assert link(address).chosen == {"tab": tab}


def test_show_takes_the_old_name_of_the_tab_bar():
    scene = link("/geometry?show=geo,data")
    assert [block.name for block in presented(compose(scene), scene)["top"]] == ["tab"]


@pytest.mark.sweep
@every_tab
def test_the_failure_screen_keeps_the_tabs_and_the_way_out(tab):
    view = compose(tab, failed=True)
    assert is_refused(view) and encode({"tabs": view.tabs}) == encode({"tabs": compose(tab).tabs})
    assert "open" in [block.name for block in presented(view, tab)["actions"]]


def test_a_view_that_raises_becomes_the_failure_screen_in_a_lesson_too(monkeypatch):
    monkeypatch.setattr("pages.geometry.neuron.fit_at", lambda *_: 1 / 0)
    for address, bar in [
        ("/geometry?tab=neuron&seed=77", b'"kind":"tabs"'),
        ("/lessons?lesson=line&slide=3&seed=77", b'"lessonbar"'),
    ]:
        view = rendered(link(address))
        assert b"The points are safe" in view and bar in view


def test_the_lasso_opens_on_some_weights_under_hubers_loss_and_old_links_keep_their_strength():
    assert any(probes(link("/regression?tab=alpha&loss=huber"), ["theta"])["theta"][1:])
    assert link("/regression?v=2&tab=alpha&loss=huber").chosen["alpha"] == 0.3
    assert "alpha" not in link("/regression?v=2&tab=alpha").chosen
