"""What every visitor does, in Firefox and in WebKit."""

import numpy as np
import pytest
from PIL import Image
from pytest import approx
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from core import Dataset, Recipe, train
from playground.site import PAGES
from tests.browser.acts import table
from tests.browser.test_header import HEADER, OUT_OF_REACH

RECORD_WRITES = """window.writes = [];
window.revision = document.querySelector("[data-revision]").dataset.revision;
const write = history.replaceState.bind(history);
history.replaceState = (...given) => { writes.push(performance.now()); write(...given); };"""
ONCE_FITTED = """const [stage, done] = arguments;
(function check() {
  if (stage.dataset.revision === window.revision) return requestAnimationFrame(check);
  window.revision = stage.dataset.revision;
  done(stage.probe("x")[0]);
})();"""


def test_a_point_is_drawn_dragged_and_fitted(tab):
    tab.visit("/?loss=squared").drag("data", (-2.5, 2.5))
    assert tab.probe("x")[80:] == approx((-2.5, 2.5), abs=0.03)
    tab.drag("data", (-2.5, 2.5), (-2.5, 1), (-2.5, -2.5))
    assert tab.probe("x")[80:] == approx((-2.5, -2.5), abs=0.03)
    data = Dataset.of_classes(tab.probe("x").reshape(-1, 2), tab.probe("t"))
    assert tab.probe("theta") == approx(train(data, Recipe("squared")).final.theta, abs=1e-4)


@pytest.mark.parametrize("n", [40, 2000])  # within the frame, and in a worker
def test_a_held_point_is_fitted_in_the_browser_as_python_fits_it(tab, n):
    before = tab.visit(f"/?n={n}").probe("theta")
    revision = tab.part("stage").get_attribute("data-revision")
    tab.hold("data", (-2.8, -2.8))
    tab.until(lambda: tab.part("stage").get_attribute("data-revision") != revision)
    local = tab.probe("theta")
    assert tab.driver.find_elements(By.CSS_SELECTOR, '[data-testid="outdated"]')  # Python was not asked
    assert local != approx(before) and local == approx(tab.release().probe("theta"), rel=1e-9)


def test_the_weights_are_dragged_and_no_text_is_selected(tab):
    tab.visit("/").drag("weights", tab.probe("handle"), (1, 1), (0.5, 0.2))
    assert tab.probe("theta")[1:] == approx((0.5, 0.2), abs=0.03)
    style = "const css = getComputedStyle(arguments[0]); return css.userSelect ?? css.webkitUserSelect"
    assert tab.run(style, tab.part("panel-weights")) == "none"


def test_training_plays_to_its_end(tab):
    last = tab.visit("/?data=and&loss=perceptron").step
    assert tab.visit("/?data=and&loss=perceptron&step=0").press("Step").step == 1 < last
    tab.button("Play").click()
    tab.until(lambda: tab.step == last)
    assert list(tab.settle().probe("theta")) == [-4, 3, 2]


def test_every_page_opens_by_its_link_and_back_returns(tab):
    drawn = tab.visit("/").drag("data", (-2.5, 2.5)).probe("x")
    tab.go_to("Losses").driver.back()
    assert np.array_equal(tab.settle("home").probe("x"), drawn)
    for page in list(PAGES.values())[1:]:
        assert tab.go_to(page.title).driver.find_elements(
            By.CSS_SELECTOR, ".panels :is(canvas, button)"
        )


def test_the_header_is_within_reach_at_the_width_of_an_ipad(tab):
    tab.driver.set_window_size(820, 900)
    tab.open("/").until(lambda: not tab.run(f"return ({OUT_OF_REACH})(arguments[0])", HEADER))
    tab.part("stTopNavSection").click()
    assert tab.go_to("Lessons").part("stage").get_attribute("data-page") == "lessons"


def test_share_copies_a_link_that_restores_the_scene(tab):
    drawn = tab.visit("/?data=moons").drag("data", (-2, 2.5)).probe("x")

    def share():
        tab.press("Share").until(lambda: "The link is copied." in tab.find("dialog").text)
        return [tab.find(f"#share-{noun}").get_property("value") for noun in ("link", "snippet")]

    link, _ = share()
    assert tab.pasted() == link
    _, snippet = share()
    assert tab.press("Copy the snippet").pasted() == snippet
    share()
    assert tab.press("Copy the snippet").press("Copy the link").pasted() == link
    assert tab.run("sessionStorage.clear(); return errors") == []
    assert np.array_equal(tab.open(link).probe("x"), drawn)


def test_a_file_is_opened(tab, tmp_path):
    (tmp_path / "own.csv").write_text(table(12))
    tab.visit("/").press("Open").find("input[type=file]").send_keys(str(tmp_path / "own.csv"))
    tab.button("Use 12 points")
    tab.find('[data-test-script-state="notRunning"]')
    tab.until(lambda: not tab.driver.find_elements(By.CSS_SELECTOR, '[data-testid="stSkeleton"]'))
    tab.settle().button("Use 12 points").click()  # the preview above it has loaded, so it holds still
    tab.until(lambda: tab.part("readout-points").text == "12")
    rows = np.loadtxt(tmp_path / "own.csv", delimiter=",", skiprows=1, usecols=(0, 1))
    assert tab.settle().probe("x") == approx(rows.ravel())


def test_a_figure_is_saved(tab):
    tab.visit("/").find('[aria-label="More for Data space"]').click()
    tab.press("Save Data space as PNG")
    file = tab.downloads / "data.png"
    tab.until(lambda: file.exists() and b"IEND" in file.read_bytes()[-12:])  # how a whole PNG ends
    picture = np.array(Image.open(file).convert("RGB"), int)
    assert picture.shape[1] >= 1800
    for orange_blue_or_purple in ((232, 134, 12), (31, 119, 201), (162, 28, 175)):
        assert (np.abs(picture - orange_blue_or_purple).sum(axis=2) < 6).sum() > 1000


def test_a_plotly_figure_is_saved(tab):
    tab.visit("/geometry?tab=cone").find('[aria-label="More for All three weights"]').click()
    tab.press("Make a figure of All three weights").find('.figure-sheet[aria-busy="false"]')
    tab.press("Save as PNG")
    file = tab.downloads / "cone.png"
    tab.until(lambda: file.exists() and b"IEND" in file.read_bytes()[-12:])
    picture = np.array(Image.open(file).convert("RGB"), int)
    assert picture.shape == (2250, 4000, 3)
    assert (np.abs(picture - (162, 28, 175)).sum(axis=2) < 6).sum() > 1000  # the purple path


def test_after_an_arrow_key_is_held_for_200_edits_a_page_link_still_works(tab):
    """WebKit throws after 100 writes of the address in 10 s, or 30 s in older Safari."""
    plot = tab.visit("/?data=and&pick=0&steps=5&big=data").part("panel-data")
    tab.run(RECORD_WRITES)
    tab.run("arguments[0].focus()", plot)
    stage, path = tab.part("stage"), [tab.probe("x")[0]]
    for _ in range(200):  # the key repeats as fast as fits come, which gives the most writes
        ActionChains(tab.driver).send_keys(Keys.ARROW_LEFT).perform()
        path.append(tab.driver.execute_async_script(ONCE_FITTED, stage))
    assert (np.diff(path) < 0).all()
    assert tab.go_to("Losses").probe("x")[0] == path[-1]
    writes = np.array(tab.run("return writes"))
    assert len(writes) and (writes[100:] - writes[:-100] > 30_000).all()
