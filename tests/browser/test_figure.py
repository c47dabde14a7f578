"""Export → Figure: it matches the screen, and the files that it saves open."""

import re
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

from scripts.harness import Visitor
from tests.browser.acts import open_scene
from tests.browser.test_sharing import downloaded
from tests.playground.test_figures import NAMES, own_scene

TRACES = """(plot, name) => plot._fullData
  .filter((trace) => trace.name === name && trace.type !== "bar")
  .map(({ x, y }) => [[...x], [...y]])"""
KEEP_WHAT_IS_PRINTED = "window.print = () => { top.printed = document.documentElement.outerHTML; }"


class FigureSheet:
    def __init__(self, visitor, title=None):
        """Of the plot with this title, or else of all."""
        self.visitor, self.plot = visitor, visitor.page.locator(".js-plotly-plot")
        if title:
            visitor.stage.get_by_label(f"More for {title}").click()
        else:
            visitor.stage.get_by_text("Export", exact=True).click()
        visitor.press(f"Make a figure of {title}" if title else "Figure")
        self.dialog = visitor.stage.get_by_role("dialog", name="Figure")
        self.wait()

    def wait(self):
        self.visitor.settle().page.locator('.figure-sheet[aria-busy="false"]').wait_for()
        return self

    def switch(self, name):
        self.dialog.get_by_role("checkbox", name=name).click()
        return self.wait()

    def choose(self, label, option):
        self.dialog.get_by_label(label, exact=True).select_option(label=option)
        return self.wait()

    @property
    def layout(self):
        return self.plot.evaluate("(plot) => JSON.parse(JSON.stringify(plot.layout))")

    def traces(self, name):
        return [np.array(each, float).T for each in self.plot.evaluate(TRACES, name)]

    def saved(self, ending):
        return downloaded(self.visitor, f"Save as {ending}")

    def close(self):
        self.visitor.press("Close")


def texts_of(svg):
    root = ElementTree.parse(svg).getroot()
    assert not [each for each in root.iter() if each.tag.endswith(("}image", "}a", "}script"))]
    return ["".join(each.itertext()) for each in root.findall(".//{*}text")]


def point_at_the_last_example(page):
    """Returns what Plotly then shows."""
    spot = page.locator('.scatterlayer .point[style*="fill: rgb(31, 119, 201)"]').last.bounding_box()
    page.mouse.move(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)
    return page.locator(".hovertext")


def test_plotly_comes_from_the_apps_own_server_and_only_when_asked_for(new_profile, server):
    visitor, fetched = new_profile(), []
    visitor.page.on("request", lambda request: fetched.append(request.url))
    visitor.open("/").press("Step")
    assert not [url for url in fetched if "plotly" in url.lower()]
    FigureSheet(visitor).close()
    FigureSheet(visitor).close()
    assert len([url for url in fetched if url.endswith("plotly.min.js")]) == 1
    assert all(url.startswith((server.url, "blob:", "data:")) for url in fetched)


def test_it_has_the_screens_points_step_zoom_and_layers(visit):
    visitor = visit("/?data=overlapping&step=4").click("data", (-2, 2.5)).press("Step")
    visitor.stage.get_by_label("More for Data space").click()
    visitor.press("Zoom in on Data space").page.keyboard.press("Escape")
    visitor.stage.get_by_role("group", name="Layers").get_by_role("button", name="Equal cost").click()
    sheet = FigureSheet(visitor.settle())
    layout, theta = sheet.layout, visitor.probe("theta")
    assert layout["xaxis"]["range"] + layout["yaxis"]["range"] == approx(visitor.window("data"))
    assert sheet.traces("Weights")[0][0] == approx(theta[1:])
    assert sheet.traces("Boundary")[0][:2] @ theta[1:] == approx(-theta[0])
    assert sheet.traces("Equal cost") == []
    sheet.switch("Weight space").switch("Loss vs score")
    examples = np.vstack(sheet.traces("Class 0") + sheet.traces("Class 1"))
    assert sorted(examples.tolist()) == sorted(visitor.probe("x").reshape(-1, 2).tolist())
    expect(sheet.dialog.get_by_role("checkbox", name="Data space")).to_be_disabled()


def test_pointing_at_an_example_gives_its_numbers(visit):
    sheet = FigureSheet(visit("/?data=and"), "Data space")
    expect(point_at_the_last_example(sheet.visitor.page)).to_contain_text("Example 4x₁ = 1x₂ = 1")


def test_the_choices_reach_the_saved_pictures_and_the_next_figure(visit):
    visitor = visit("/")
    sheet = FigureSheet(visitor, "Data space")
    assert {"Data space", "Class 0", "Boundary"} <= set(texts_of(sheet.saved("SVG")))
    sheet.choose("Size", "Column of a paper").choose("Type size", "9 pt").switch("Legend").switch(
        "Greyscale"
    )
    sheet.dialog.get_by_label("Title").fill("Two classes")
    texts = texts_of(sheet.saved("SVG"))  # at once: saving waits for the new figure
    assert "Two classes" in texts and "Class 0" not in texts
    png = Image.open(sheet.saved("PNG"))
    assert png.info["dpi"] == approx((300, 300), abs=0.01)
    picture = np.array(png.convert("RGB"), int)
    assert picture.shape[1] == approx(326 / 96 * 300, abs=1)
    assert np.median(np.ptp(picture, axis=2)) == 0 and picture.std() > 10
    sheet.close()
    layout = FigureSheet(visitor, "Loss vs score").layout
    assert (layout["width"], layout["font"]["size"], layout["title"]["text"]) == (
        326,
        12,
        "Loss vs score",
    )


def test_axes_can_be_renamed_and_a_mistake_in_the_maths_is_named(visit):
    sheet = FigureSheet(visit("/?data=and"), "Data space")
    sheet.dialog.get_by_label("Axis x₁ of Data space").fill("height $h_1$")
    sheet.dialog.get_by_label("Title").fill(r"$\alpa$")
    expect(sheet.wait().dialog.get_by_role("status")).to_contain_text(r"“\alpa” cannot be set")
    sheet.dialog.get_by_label("Title").fill(r"$\alpha=1$")
    texts = {text.replace("\u200b", "") for text in texts_of(sheet.wait().saved("SVG"))}
    assert {"α\xa0=\xa01", "height h1", "x₂"} <= texts


def test_a_turned_cone_prints_as_one_vector_page_from_that_side(new_profile):
    visitor = new_profile().open("/geometry?tab=cone")
    visitor.context.add_init_script(KEEP_WHAT_IS_PRINTED)
    sheet = FigureSheet(visitor, "All three weights")
    eye = {"x": 1, "y": -1, "z": 2**0.5}
    sheet.plot.evaluate(
        "(plot, eye) => Plotly.relayout(plot, {'scene.camera': {...plot.layout.scene.camera, eye}})",
        eye,
    )
    visitor.press("Save as PDF")
    printed = visitor.page.wait_for_function("window.printed").json_value()
    sheet.wait().close()
    assert "yaw=45&pitch=45" in visitor.page.url
    visitor.page.goto("about:blank")
    visitor.page.set_content(printed)
    pdf = visitor.page.pdf(prefer_css_page_size=True)
    assert re.findall(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", pdf) == [(b"960", b"540")]
    assert b"/Subtype /Image" not in pdf and b"/Font" in pdf


def test_names_stay_text_and_the_saved_page_needs_no_network(visit, new_profile, tmp_path):
    visitor = visit("/")
    open_scene(visitor, own_scene(tmp_path).read_bytes())
    sheet = FigureSheet(visitor.settle(), "Data space")
    assert set(NAMES) <= set(texts_of(sheet.saved("SVG")))
    file = sheet.saved("HTML").rename(tmp_path / "data.html")
    page = new_profile(offline=True).page
    page.goto(file.as_uri())
    expect(page.locator(".xtitle")).to_have_text(NAMES[0], timeout=60_000)
    expect(point_at_the_last_example(page)).to_contain_text(f"{NAMES[0]} = 3{NAMES[1]} = 2")
    expect(page.locator("a")).to_have_count(0)


def test_if_plotly_does_not_load_the_sheet_says_so_and_tries_again_next_time(browser, server):
    visitor = Visitor(browser, server.url).open("/")
    visitor.page.route("**/plotly.min.js", lambda route: route.fulfill(status=404))
    sheet = FigureSheet(visitor)
    expect(sheet.dialog.get_by_role("status")).to_contain_text("could not be drawn")
    expect(visitor.button("Save as SVG")).to_be_disabled()
    sheet.close()
    visitor.page.unroute("**/plotly.min.js")
    assert FigureSheet(visitor).traces("Boundary")
    visitor.context.close()
