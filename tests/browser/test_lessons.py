"""The lessons with a clicker and a mouse, and a lecturer's own sequence."""

import json

import numpy as np
from playwright.sync_api import expect
from pytest import approx

from pages.lessons.course import LESSONS
from scripts.harness import PHONE
from scripts.servers import ROOT
from tests.browser.test_open import Dialog
from tests.lessons.places import PLACES

OVERFLOW = """() => [...document.querySelectorAll('[data-testid=stMain], .panels .card')]
    .map((box) => Math.max(box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth))"""


def key(visitor, name):
    visitor.page.keyboard.press(name)
    return visitor.settle()


def arrived(visitor, testid, words):
    expect(visitor.page.get_by_test_id(testid)).to_contain_text(words, timeout=60_000)
    return visitor.settle()


def open_sheet(visitor):
    visitor.stage.get_by_text("Export", exact=True).click()
    visitor.button("Add to my sequence").click()
    visitor.button("Present it").wait_for()


def add(visitor, caption):
    open_sheet(visitor)
    visitor.stage.get_by_label("Caption", exact=True).press_sequentially(caption)
    visitor.button("Add this scene").click()
    visitor.button("Close").click()


def captions(visitor):
    boxes = visitor.settle().stage.locator(".sequence textarea")
    return boxes.evaluate_all("(boxes) => boxes.map((box) => box.value)")


def test_a_clicker_goes_back_and_on_to_the_end(visit):
    last = PLACES[-1]
    visitor = visit(f"/lessons?lesson={last.lesson.name}&slide={last.number}&mode=present")
    assert PLACES[-2].step.title in key(visitor, "PageUp").text("card-lesson")
    for _ in range(2):  # faster than the server answers
        visitor.page.keyboard.press("PageDown")
    expect(visitor.page.get_by_test_id("card-contents")).to_be_visible(timeout=60_000)


def test_tasks_are_solved_by_hand(visit):
    visitor = visit("/lessons?lesson=weights&slide=4")
    assert visitor.text("lesson-verdict") == "Not solved yet."
    visitor.drag("weights", (-1, 2), (-1, -2))
    assert visitor.text("lesson-verdict") == "Not solved yet."
    visitor.drag("weights", (-1, -2), (1, -3))
    assert visitor.text("lesson-verdict").startswith("Solved.") and not visitor.probe("wrong").any()
    assert visitor.click("data", (0.8, 0)).text("lesson-verdict").startswith("Solved.")
    assert visitor.press("Start over").probe("theta") == approx([-1, 2])
    assert visitor.press("Show a solution").text("lesson-verdict").startswith("Solved.")

    visitor.press("All lessons").stage.locator('[data-control="convex"]').click()
    visitor.settle().press("6").click("data", (2, -2))
    assert visitor.text("lesson-verdict") == "Not solved yet."
    visitor.press("Undo").click("data", (-2.5, -2))
    assert visitor.text("lesson-verdict").startswith("Solved.")

    visitor.press("Next lesson").press("3")
    assert visitor.text("lesson-verdict") == "Not solved yet."
    assert visitor.press("x₁² + x₂²").text("lesson-verdict").startswith("Solved.")


def progress(visitor, task):
    return visitor.press("All lessons").text(f"progress-{task}")


def test_the_contents_remember_what_was_solved_apart_from_what_was_shown(visit):
    step = "/lessons?lesson=weights&slide=4"
    visitor = visit(step)
    assert progress(visitor, "feasible") == "Task to do."
    visitor.open(step).press("Show a solution")
    assert visitor.text("lesson-verdict").startswith("This is a solution.")
    visitor.drag("weights", (1, -2), (1, -2.5))  # a nudge of the solution
    assert visitor.press("Undo").press("Undo").text("lesson-verdict") == "Not solved yet."
    assert visitor.press("Redo").text("lesson-verdict").startswith("This is a solution.")
    visitor.page.reload()
    assert progress(visitor.settle(), "feasible") == "Task: solution seen."

    visitor.open(step).drag("weights", (-1, 2), (1, -3))
    assert visitor.text("lesson-verdict").startswith("Solved.")
    assert progress(visitor.press("Show a solution"), "feasible") == "✓ Task solved."
    visitor.page.reload()
    assert visitor.settle().text("progress-feasible") == "✓ Task solved."
    assert visitor.text("progress-hulls") == "Task to do."


def test_opening_a_lesson_and_turning_its_steps_keep_the_keyboard_focus(visit):
    visitor = visit("/lessons")
    visitor.stage.locator('[data-control="weights"]').press("Enter")
    expect(visitor.settle().page.get_by_test_id("card-lesson")).to_be_focused()
    visitor.button("Next").press("Enter")
    expect(visitor.settle().button("Show answer")).to_be_focused()


def test_on_a_phone_a_task_is_solved_with_all_of_it_in_view_and_nothing_moves(visit):
    visitor = visit("/lessons?lesson=weights&slide=4", size=PHONE)
    parts = [visitor.page.get_by_test_id(name) for name in ("lesson-task", "lesson-verdict")]
    plot = visitor.stage.locator(".plot").last
    before = plot.bounding_box()
    visitor.drag("weights", (-1, 2), (1, -3))
    assert visitor.text("lesson-verdict").startswith("Solved.") and plot.bounding_box() == before
    assert visitor.stage.locator(".plot").count() == 2
    for part in [*parts, plot]:
        expect(part).to_be_in_viewport(ratio=1)
    assert visitor.press("2").text("lesson-place") == "2 of 8"


def test_on_a_projector_the_bar_takes_one_line(visit):
    longest = max(LESSONS, key=lambda lesson: len(lesson.title) + 4 * len(lesson.steps))
    visitor = visit(f"/lessons?lesson={longest.name}&mode=present", size=(1024, 768))
    bar, button = visitor.page.get_by_test_id("card-lessonbar"), visitor.button("Previous")
    assert bar.bounding_box()["height"] < 1.2 * button.bounding_box()["height"]
    expect(visitor.press("All lessons").page.get_by_test_id("card-contents")).to_be_visible()


def test_a_step_plays_to_its_end_reloads_and_opens_in_its_page(visit):
    visitor = visit("/lessons?lesson=perceptron&slide=3")
    assert visitor.probe("theta") == approx([0, 0, 0])
    visitor.stage.get_by_label("Playhead").press("End")
    assert visitor.settle().probe("theta") == approx([-4, 3, 2])
    assert visit(visitor.page.url).probe("theta") == approx([-4, 3, 2])
    visitor.page.reload()
    assert visitor.settle().probe("theta") == approx([-4, 3, 2])
    assert "= -1" in visitor.press("1").text("lesson-text")
    assert "from -1 to 2" in visitor.press("Show answer").text("lesson-text")

    visitor.button("Open in the full page").click()
    visitor.page.wait_for_url("**/geometry?*")
    assert visitor.settle().probe("theta") == approx([1, 2, 1]) and "lesson" not in visitor.page.url
    visitor.page.go_back()
    arrived(visitor, "lesson-text", "This is an update")


def test_a_sequence_is_made_kept_saved_opened_and_presented(cold_visit, visit, network):
    maker = cold_visit("/?loss=hinge", url=network.url).click("data", (-2, 2))
    x, theta = maker.probe("x"), maker.probe("theta")
    add(maker, "A **margin** of $1/w$")
    add(maker.go_to("Regression"), "Spare")
    network.cut()
    add(maker, "A line")
    network.mend()
    maker.page.reload()
    open_sheet(maker.settle())
    assert captions(maker) == ["A **margin** of $1/w$", "Spare", "A line"]
    maker.press("Move step 3 up").press("Move step 1 down").press("Remove step 3")
    maker.stage.get_by_label("Caption of step 1").press_sequentially("! ")
    assert captions(maker.press("Remove all")) == []
    before = captions(maker.press("Undo last change"))
    assert "! " in before[0] and before[1:] == ["A **margin** of $1/w$"]
    with maker.page.expect_download() as saved:
        maker.button("Save as a file").click()
    content = saved.value.path().read_bytes()
    assert [step["scene"]["page"] for step in json.loads(content)["steps"]] == ["regression", "home"]

    lecturer = visit("/geometry")
    dialog = Dialog(lecturer).upload("sequence.json", content).says("A sequence of 2 steps")
    dialog.box.get_by_role("button", name="Open this sequence").click()
    lecturer.button("Present it").click()
    arrived(lecturer, "own-place", "1 of 2")
    assert lecturer.stage.get_attribute("data-mode") == "present" and len(lecturer.probe("t")) == 30
    assert not any(lecturer.page.evaluate(OVERFLOW))
    caption = key(lecturer, "PageDown").page.get_by_test_id("own-caption")
    assert caption.locator("strong").text_content() == "margin" and caption.locator("math").count() == 1
    assert np.array_equal(lecturer.probe("x"), x) and lecturer.probe("theta") == approx(theta)
    assert not any(lecturer.page.evaluate(OVERFLOW))
    assert key(lecturer, "PageDown").text("own-place") == "2 of 2"
    lecturer.page.reload()
    assert key(lecturer.settle(), "PageUp").text("own-place") == "1 of 2"

    stranger = visit(lecturer.page.url)
    assert key(stranger, "PageDown").text("own-place") == "2 of 2"
    assert np.array_equal(stranger.probe("x"), x)
    assert "has no step 2" in key(visit("/lessons?on=home&slides=2"), "PageDown").text("notices")


def test_on_a_phone_a_bad_file_is_refused_and_captions_stay_text(visit):
    visitor, content = (
        visit("/lessons", size=PHONE),
        (ROOT / "tests/fixtures/sequence-v1.json").read_bytes(),
    )
    dialog = Dialog(visitor).upload("new.json", content.replace(b'"version": 1', b'"version": 99'))
    dialog.says("“version” is 99, from a newer release").upload("good.json", content)
    dialog.box.get_by_role("button", name="Open this sequence").click()
    visitor.button("2. playground").click()
    arrived(visitor, "own-caption", "<b>Hinge</b> on [four](points) {} & z")
    assert visitor.page.get_by_test_id("own-caption").locator("b, a, [href]").count() == 0
    assert visitor.page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth") == PHONE[0]
