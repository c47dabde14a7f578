"""My sequence: its Undo and Redo, and what version 1 stored."""

import json
from copy import copy

import pytest
from pytest import approx

from playground.scene.scene import VERSION
from scripts.screens import SCREENS, every_swap
from scripts.servers import ROOT
from tests.browser.test_lessons import add, arrived, captions, key, open_sheet
from tests.browser.test_open import Dialog

RELEASED = json.loads((ROOT / "tests/fixtures/v1/sequence.json").read_text(encoding="utf-8"))
"""A sequence as version 1 stored and saved it, and what each step showed. Never regenerate it."""


def second_tab(visitor):
    """Another browser tab of the same profile."""
    other = copy(visitor)
    other.page = visitor.context.new_page()
    other.stage = other.page.get_by_test_id("stage")
    return other.open("/")


def rewrite(visitor, step, words):
    box = visitor.stage.get_by_label(f"Caption of step {step}")
    box.select_text()
    box.press_sequentially(words)
    box.blur()


def comes_to(visitor, expected):
    shown = "[...document.querySelectorAll('.sequence textarea')].map((box) => box.value).join()"
    visitor.page.wait_for_function(f"(all) => {shown} === all", arg=",".join(expected))


def test_each_change_is_one_step_of_undo_and_of_redo(visit):
    visitor = visit("/")
    add(visitor, "a")
    add(visitor, "b")
    open_sheet(visitor)
    visitor.press("Move step 2 up")
    rewrite(visitor, 1, "first")
    rewrite(visitor, 1, "again")
    visitor.press("Remove step 2").press("Remove all")
    history = [[], ["a"], ["a", "b"], ["b", "a"], ["first", "a"], ["again", "a"], ["again"], []]
    assert [captions(visitor.press("Undo last change")) for _ in history[1:]] == history[-2::-1]
    assert visitor.button("Undo last change").is_disabled()
    assert [captions(visitor.press("Redo last change")) for _ in history[1:]] == history[1:]
    visitor.press("Undo last change")
    rewrite(visitor, 1, "anew")
    assert visitor.settle().button("Redo last change").is_disabled()


def test_changes_in_another_browser_tab_are_steps_of_undo_too(cold_visit):
    first = cold_visit("/")
    add(first, "mine")
    open_sheet(first)
    first.press("Remove all")
    second = second_tab(first)
    add(second, "theirs")
    comes_to(first, ["theirs"])
    open_sheet(second)
    rewrite(second, 1, "many keys")
    comes_to(first, ["many keys"])
    assert [captions(first.press("Undo last change")) for _ in range(3)] == [["theirs"], [], ["mine"]]
    comes_to(second, ["mine"])
    assert [captions(first.press("Redo last change")) for _ in range(3)][-1] == ["many keys"]


def plots(visitor):
    return visitor.stage.locator(".plot").evaluate_all("(all) => all.map((a) => a.dataset.testid)")


def test_a_step_of_a_lesson_is_added_once_and_with_its_own_panels(visit):
    visitor = visit("/lessons?lesson=counting&slide=3")
    shown = plots(visitor)
    open_sheet(visitor)
    visitor.button("Add this scene").dblclick()
    assert captions(visitor) == [""]
    visitor.button("1. losses").click()
    assert plots(arrived(visitor, "own-place", "1 of 1")) == shown and len(shown) == 2
    visitor.button("Open in the full page").click()
    visitor.page.wait_for_url("**/losses?*")
    assert len(plots(visitor.settle())) > 2


@pytest.mark.parametrize("name", ["phone", "projector"])
def test_a_captioned_step_fits_the_screen(visit, name):
    screen, caption = SCREENS[name], "Watch how the line turns as it learns. " * 3
    visitor = visit(**screen.options)
    for page in ("home", "geometry&tab=perceptron", "multiclass"):
        visitor.open(screen.address(f"/lessons?on={page}&slides=3&caption={caption}"))
        assert screen.faults(visitor) == [], page


def with_file(visitor, content):
    dialog = Dialog(visitor).upload("sequence.json", content)
    dialog.box.get_by_role("button", name="Open this sequence").click()
    visitor.button("Close").click()
    return visitor


def check_steps(visitor, expected):
    open_sheet(visitor)
    visitor.button("Present it").click()
    for number, step in enumerate(expected, 1):
        arrived(visitor, "own-place", f"{number} of {len(expected)}")
        # The presenter view shows the pictures that fit, and Swap brings the others.
        reached = {plot for _ in every_swap(visitor) for plot in plots(visitor)}
        assert reached == set(step["panels"]) and visitor.text("notices") == ""
        assert visitor.probe("x").tolist() == step["x"]
        assert visitor.probe("theta") == approx(step["theta"], rel=1e-6)
        key(visitor, "PageDown")


def test_a_file_of_version_1_shows_what_it_showed(visit):
    check_steps(with_file(visit("/"), RELEASED["file"].encode()), RELEASED["steps"])


def test_stored_steps_of_version_1_and_new_ones_are_shown_and_saved_together(visit):
    visitor = visit("/")
    visitor.page.evaluate("(items) => Object.assign(localStorage, items)", RELEASED["storage"])
    visitor.open("/?loss=cross_entropy&n=6")  # version 2 gives this link another penalty
    new = {
        "panels": RELEASED["steps"][1]["panels"],
        "x": visitor.probe("x").tolist(),
        "theta": visitor.probe("theta").tolist(),
    }
    add(visitor, "New")
    open_sheet(visitor)
    with visitor.page.expect_download() as saved:
        visitor.button("Save as a file").click()
    content = saved.value.path().read_bytes()
    written = json.loads(content)
    assert written["version"] == VERSION
    assert [step["scene"]["version"] for step in written["steps"]] == [1, 1, 1, VERSION]
    check_steps(visitor.press("Close"), [*RELEASED["steps"], new])
    check_steps(with_file(visit("/"), content), [*RELEASED["steps"], new])
