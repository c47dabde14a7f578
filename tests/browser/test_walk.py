"""One walk over every tab and lesson step: is it legible and accessible, and is every plot drawn?"""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from pages.lessons.course import LESSONS
from playground.site import compose
from scripts.screens import SCREENS, every_swap
from scripts.servers import ROOT
from tests.playground.evaluating import TABS, every_tab, panels_of

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PROJECTORS = ("hd", "projector")
"""The screen "wide" is "hd" enlarged, so one scene stands for all there."""


def path_of(tab):
    return f"/{tab.page.removeprefix('home')}?tab={tab.chosen['tab']}"


def faults(visitor, name):
    """What cannot be read, with each picture swapped in. Projectors swap only at the narrowest."""
    screen = SCREENS[name]
    swaps = [0] if name == "hd" else every_swap(visitor)
    return [f"{name}, swap {swap}: {fault}" for swap in swaps for fault in screen.faults(visitor)]


def open_every_fold(visitor):
    closed = visitor.stage.locator('.fold[aria-expanded="false"]')
    closed.evaluate_all("(all) => all.forEach((each) => each.click())")
    expect(closed).to_have_count(0)
    return visitor.settle()


def hidden_by_folds(visitor):
    """With every fold open, the play bar and the status under it must need no scrolling."""
    if not visitor.stage.locator(".playbar").count():
        return []
    lowest = open_every_fold(visitor).stage.locator(".last").bounding_box()
    over = lowest["y"] + lowest["height"] - SCREENS["laptop"].size[1]
    return [f"with every fold open, the page is {over:.0f} px too long"] if over > 0 else []


def moved_to(visitor, name, path):
    """Open the path on another screen. The old picture is not drawn again at the new size."""
    assert visitor.tidy_up(), visitor.errors
    visitor.page.set_viewport_size(dict(zip(("width", "height"), SCREENS[name].size, strict=True)))
    return visitor.open(SCREENS[name].address(path))


def barriers(visitor, **options):
    """What axe finds serious for someone who sees poorly or uses a screen reader."""
    if not visitor.page.evaluate("'axe' in window"):
        visitor.page.evaluate(AXE.read_text(encoding="utf-8"))
    found = visitor.stage.evaluate(
        "async (stage, options) => (await axe.run(stage, options)).violations",
        {"resultTypes": ["violations"], **options},
    )
    return [
        f"{each['id']}: {each['nodes'][0]['html'][:120]}"
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


def barriers_in_the_dark(visit, path):
    """The theme changes only colours, so only the rules about colour are run again."""
    visitor = visit(path, color_scheme="dark")
    assert visitor.stage.get_attribute("data-dark") == "true"
    return barriers(visitor, runOnly=["color-contrast", "link-in-text-block"])


def ink(picture):
    """How far a picture is from blank: its mean distance from white."""
    return 255 - np.mean(picture.convert("RGB"))


def check_saved_panel(visitor, name):
    """Save a panel as a PNG, and hold the file against the screen."""
    plot = visitor.page.get_by_test_id(f"panel-{name}")
    on_screen = ink(Image.open(BytesIO(plot.locator("canvas").screenshot())))
    panel = visitor.stage.locator(".panel", has=plot)
    panel.locator(".utilities summary").click()
    with visitor.page.expect_download() as download:
        panel.get_by_role("button", name="as PNG").click()
    visitor.page.mouse.move(0, 0)
    picture = Image.open(download.value.path())
    assert download.value.suggested_filename == f"{name}.png"
    assert picture.format == "PNG" and picture.width >= 1800
    assert ink(picture) > 0.6 * on_screen > 0, (visitor.page.url, name)


@every_tab
def test_every_tab(visit, tab):
    path = path_of(tab)
    visitor = visit(path)
    assert visitor.stage.get_attribute("data-dark") == "false"
    assert all(visitor.stage.locator(".caption").all_text_contents())
    found = faults(visitor, "laptop") + barriers(visitor) + barriers_in_the_dark(visit, path)
    found += hidden_by_folds(visitor)
    found += faults(moved_to(visitor, "embed", path), "embed")
    found += faults(moved_to(visitor, "hd", path), "hd")
    found += faults(visitor.resize(SCREENS["projector"].size), "projector")
    found += faults(SCREENS["phone"].open(visit, path), "phone")
    assert not found, "\n".join(found)


def test_the_play_bar_stays_in_view_where_the_plots_cannot_shrink_enough(visit):
    visitor = visit("/regression?descent=mini&penalty=l2", size=(1100, 560))
    assert open_every_fold(visitor).stage.bounding_box()["height"] > 560
    expect(visitor.stage.locator(".playbar")).to_be_in_viewport(ratio=1)


def test_every_kind_of_mark_is_saved_as_it_shows(visit):
    visitor, saved = visit(), set()
    for tab in TABS:
        for panel in panels_of(compose(tab)):
            kinds = {mark.kind for mark in panel.marks}
            if kinds - saved:
                check_saved_panel(visitor.open(path_of(tab)), panel.name)
                saved |= kinds
    assert saved >= {"dots", "shading", "contours", "tally", "mosaic"}


@pytest.mark.parametrize("path", ["/lessons", "/topics", "/topics?search=zebra"])
def test_the_topics_and_the_contents_of_the_lessons(visit, path):
    """They are lists, so they may be higher than the screen."""
    visitor = visit(path)
    found = faults(visitor, "laptop") + barriers(visitor) + barriers_in_the_dark(visit, path)
    found += faults(moved_to(visitor, "projector", path), "projector")
    found += faults(SCREENS["phone"].open(visit, path), "phone")
    assert [fault for fault in found if not fault.endswith("px too high")] == []


@pytest.mark.parametrize("screens", [("phone",), PROJECTORS], ids=["phone", "projectors"])
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_every_step(visit, lesson, screens):
    """As it opens, with its answer, and with its task's solution."""
    order, found = list(screens), []
    visitor = SCREENS[order[0]].open(visit, f"/lessons?lesson={lesson.name}")

    def look(what):
        for i, name in enumerate(order):
            if i:
                visitor.resize(SCREENS[name].size)
            found.extend(f"{what}, {fault}" for fault in faults(visitor, name))
        order.reverse()  # the window stays as it is for the next look

    for slide, step in enumerate(lesson.steps, 1):
        if slide > 1:
            visitor.page.keyboard.press("PageDown")
        card = visitor.settle().page.get_by_test_id("card-lesson")
        assert card.get_attribute("aria-label") == step.title
        assert visitor.text("notices") == ""
        look(f"step {slide}")
        if step.question:
            visitor.page.keyboard.press("PageDown")
            assert "The answer is" in visitor.settle().text("lesson-verdict")
            look(f"answer {slide}")
        if step.task:
            visitor.press("Show a solution").page.mouse.move(0, 0)
            assert visitor.settle().text("lesson-verdict").startswith("This is a solution.")
            look(f"solution {slide}")
    assert not found, "\n".join(found)


def test_the_plots_fill_half_of_a_projector(visit):
    visitor = SCREENS["projector"].open(visit, "/")
    for name in ("wide", *PROJECTORS):
        width, height = SCREENS[name].size
        boxes = [
            plot.bounding_box() for plot in visitor.resize((width, height)).stage.locator(".plot").all()
        ]
        assert len(boxes) == 3
        assert sum(box["width"] * box["height"] for box in boxes) >= width * height / 2
        assert SCREENS[name].faults(visitor) == []


def test_the_check_finds_small_clipped_covered_and_blank_things(cold_visit):
    visitor = cold_visit("/?data=moons")
    assert any("is 12.5 px" in each for each in SCREENS["projector"].faults(visitor))
    broken = (
        ".stage .caption {white-space: nowrap; font-size: 30px} .stage .panels {margin-bottom: -40px}"
    )
    visitor.page.add_style_tag(content=broken + ".stage .under {position: relative; z-index: 9}")
    found = "\n".join(SCREENS["laptop"].faults(visitor.settle()))
    assert "is cut off" in found and "is covered" in found
    erase = "(canvas) => { canvas.width += 0; return illegible(12); }"
    assert "panel-data is blank" in visitor.page.locator(".plot canvas").first.evaluate(erase)
