"""The playground page, used as a person would, with its numbers held against `core`."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from core import Dataset, Recipe, train
from core.generators import generate
from core.losses import BINARY_LOSSES
from core.objective import Objective
from scripts.harness import PHONE


def points(visitor):
    return np.column_stack([visitor.probe("x").reshape(-1, 2), visitor.probe("t")])


def inside(polygon, at):
    corners = polygon.reshape(-1, 2)
    edges, offsets = np.roll(corners, -1, axis=0) - corners, at - corners
    return len(corners) > 0 and bool((edges[:, 0] * offsets[:, 1] > edges[:, 1] * offsets[:, 0]).all())


def test_it_opens_fitted_on_one_screen_and_calls_no_other_host(new_profile, server):
    visitor, requests = new_profile(), []
    visitor.page.on("request", lambda request: requests.append(request.url))
    visitor.open("/")
    assert requests and all(url.startswith((server.url, "blob:", "data:")) for url in requests)
    assert visitor.text("status").startswith("Converged")
    assert inside(visitor.probe("region"), visitor.probe("handle"))
    for name in ("data", "weights", "loss"):
        box = visitor.page.get_by_test_id(f"panel-{name}").bounding_box()
        assert min(box["width"], box["height"]) >= 340
    assert visitor.page.get_by_test_id("stMain").evaluate("(e) => e.scrollHeight <= e.clientHeight")


def test_every_loss_shows_cores_numbers(visit):
    visitor = visit("/?data=moons&n=60&penalty=l1&standardize=1&start=0.3,-1,2&step=7&loss=squared")
    data = generate("moons", 60)
    for name, loss in BINARY_LOSSES.items():
        visitor.choose("Model", loss.model)
        theta = visitor.probe("theta")
        z = theta[0] + data.x @ theta[1:]
        objective = Objective(data, Recipe(name, "l1", 0.01 * (name != "zero_one"), standardize=True))
        assert visitor.probe("z") == approx(z)
        assert visitor.probe("losses") == approx(loss.value(z, data.t))
        assert visitor.probe("slopes") == approx(loss.slope(z, data.t))
        assert visitor.probe("cost") == approx(objective.cost(objective.to_working(theta)))


def test_drawing_moving_erasing_and_undoing(visit):
    visitor = visit("/?loss=squared&rate=0.1")
    before, window = points(visitor), visitor.window("data")
    visitor.click("data", (-2, 2))
    assert points(visitor)[-1] == approx((-2, 2, 1), abs=0.03)
    visitor.drag("data", (-2, 2), (2.5, -2))
    drawn = points(visitor)
    assert drawn[-1] == approx((2.5, -2, 1), abs=0.03)
    fit = train(Dataset.of_classes(drawn[:, :2], drawn[:, 2]), Recipe("squared")).final
    assert visitor.probe("theta") == approx(fit.theta)
    assert visitor.press("Switch class").click("data", (2.5, -2)).probe("t")[-1] == 0
    assert len(points(visitor.press("Erase").click("data", (2.5, -2)))) == 40
    visitor.press("Spray").drag("data", (-2.5, 2.5), (-0.5, 2.5))
    assert int(visitor.text("readout-points")) > 44
    assert visitor.window("data") == window
    for _ in range(5):
        visitor.press("Undo")
    assert (points(visitor) == before).all()
    assert len(points(visitor.press("Redo"))) == 41


def test_clicks_that_outrun_the_server_all_arrive(visit):
    visitor = visit("/?n=20&steps=20000&loss=hinge")
    spots = [visitor.pixel("data", (-2.7 + 0.35 * i, -2.7)) for i in range(12)]
    for spot in spots:
        visitor.page.mouse.click(*spot)
    assert visit(visitor.settle().page.url).text("readout-points") == "32"


def test_the_handle_is_in_the_region_exactly_when_all_points_are_right(visit):
    visitor = visit()
    left, right, bottom, top = visitor.window("weights")
    seen = set()
    with visitor.holding("weights", visitor.probe("handle")):
        for across, up in np.random.RandomState(0).uniform(0.03, 0.97, (25, 2)):
            at = (left + across * (right - left), bottom + up * (top - bottom))
            visitor.page.mouse.move(*visitor.pixel("weights", at))
            theta, data = visitor.probe("theta"), generate("blobs")
            all_right = ((theta[0] + data.x @ theta[1:] >= 0) == data.t).all()
            assert theta[1:] == approx(at, abs=0.03)
            assert inside(visitor.probe("region"), theta[1:]) == all_right
            seen.add(all_right)
    assert seen == {True, False}
    assert visitor.settle().stage.get_attribute("data-step") == "0"
    assert visitor.probe("theta") == approx(theta)


def test_weights_by_boundary_keyboard_and_typing(visit):
    visitor = visit("/?data=or&loss=zero_one")
    assert "goes nowhere" in visitor.text("status")
    visitor.type("w₁", 1).type("w₂", 1).type("b", -1.5)
    assert visitor.text("readout-train-accuracy") == "50%"
    visitor.drag("data", (1.25, 0.25), (0.3, 0.2))
    assert visitor.probe("theta") == approx((-0.5, 1, 1), abs=0.02)
    assert visitor.text("readout-train-accuracy") == "100%"
    visitor.page.get_by_test_id("weight-handle").press("ArrowRight")
    assert visitor.settle().probe("theta")[1] > 1


def test_playing_stepping_and_scrubbing(visit):
    visitor = visit("/?data=and&loss=perceptron")
    assert re.findall(r"= (-?[\d.]+)", visitor.text("readout-weights")) == ["-4.000", "3.000", "2.000"]
    end = visitor.stage.get_attribute("data-step")
    assert visitor.press("Back").stage.get_attribute("data-step") == str(int(end) - 1)
    assert list(visitor.press("Reset").press("Step").probe("theta")) == [-1, 0, 0]
    visitor.stage.get_by_role("slider", name="Playhead").press("End")
    expect(visitor.stage).to_have_attribute("data-step", end)
    revision = visitor.settle().stage.get_attribute("data-revision")
    visitor.button("Play").click()
    expect(visitor.stage).to_have_attribute("data-step", re.compile(r"^[5-9]$"), timeout=30_000)
    assert visitor.stage.get_attribute("data-revision") == revision
    assert 5 <= int(visitor.press("Pause").stage.get_attribute("data-step")) < int(end)


def test_an_example_lights_up_from_any_panel(visit):
    visitor = visit("/?data=and&loss=hinge&start=-3,1.5,0.5&step=0")
    for panel, at in (("data", (1, 1)), ("loss", (-1, 2)), ("weights", (2, 1))):
        visitor.hover(panel, at)
        numbers = "target t = 1, score z = -1, output y = 0, loss = 2, slope = -1"
        assert visitor.text("caption-loss") == f"Example 4: {numbers}"
        visitor.page.mouse.move(5, 5)
        assert visitor.settle().text("caption-loss").startswith("Each dot")


def test_the_address_holds_the_scene(visit):
    visitor = visit("/?data=moons&test=0.3&loss=hinge")
    visitor.press("Erase").click("data", points(visitor)[3, :2]).press("Add and move")
    visitor.click("data", (-2, 2.5)).choose("Axes", "b and w₁").press("Back").press("Back")
    other = visit(visitor.page.url)
    for name in ("x", "t", "is_test", "theta", "handle"):
        assert (other.probe(name) == visitor.probe(name)).all()
    assert other.stage.get_attribute("data-step") == "498"


def test_a_zoom_survives_edits(visit):
    visitor = visit()
    zoomed = visitor.press("Zoom in on Weight space").window("weights")
    assert visitor.click("data", (-2, -2)).window("weights") == zoomed


def test_too_few_points_get_a_sentence_and_drawing_goes_on(visit):
    visitor = visit().press("Clear")
    assert "no points" in visitor.text("status")
    assert "one class" in visitor.click("data", (1, 1)).text("status")
    visitor.press("Draw class 0").click("data", (-1, -1))
    assert visitor.text("readout-train-accuracy") == "100%"
    assert "NaN" not in visitor.stage.inner_text()


@pytest.mark.parametrize(
    ("query", "where", "words"),
    [
        ("loss=squared&rate=50", "status", "Diverged"),
        ("penalty=none", "status", "No optimum exists"),
        ("data=xor", "caption-weights", "Not separable"),
        ("n=many&pts=eJyrVqpQ", "notices", "“n” must be a whole number"),
    ],
)
def test_bad_input_gets_a_sentence(visit, query, where, words):
    visitor = visit(f"/?{query}")
    assert words in visitor.text(where)
    assert not re.search("NaN|Infinity|Traceback", visitor.stage.inner_text())
    count = int(visitor.text("readout-points"))
    left, right, bottom, top = visitor.window("data")
    visitor.click("data", (0.95 * left + 0.05 * right, 0.95 * top + 0.05 * bottom))
    assert int(visitor.text("readout-points")) == count + 1


def test_one_feature_is_drawn_on_a_line(visit):
    visitor = visit("/?data=not").click("data", (-0.3, 0.6))
    assert visitor.probe("x") == approx([0, 1, -0.3], abs=0.01)


def test_touch_draws_and_drags_and_a_swipe_scrolls(visit):
    visitor = visit(size=PHONE, has_touch=True, is_mobile=True)
    session = visitor.context.new_cdp_session(visitor.page)

    def swipe(start, end):
        path = np.linspace(visitor.pixel("data", start), visitor.pixel("data", end), 8)
        for i, (x, y) in enumerate(path):
            event = {"type": "touchMove" if i else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            session.send("Input.dispatchTouchEvent", event)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return visitor.settle().page.get_by_test_id("stMain").evaluate("(main) => main.scrollTop")

    visitor.page.touchscreen.tap(*visitor.pixel("data", (-2.5, -2.5)))
    visitor.settle()
    assert swipe((-2.5, -2.5), (-2.5, 0)) == 0
    assert points(visitor)[40] == approx((-2.5, 0, 1), abs=0.05)
    assert swipe((0.5, -2.5), (0.5, 2)) > 0
    assert visitor.text("readout-points") == "41"


def test_edits_leave_no_growing_record_of_timings(visit):
    visitor = visit()
    for i in range(8):
        visitor.click("data", (-2.8 + 0.4 * i, -2.8))
    count = "['mark', 'measure'].flatMap((kind) => performance.getEntriesByType(kind)).length"
    assert visitor.text("readout-points") == "48" and visitor.page.evaluate(count) <= 4


def test_the_words_catch_up_while_the_weights_are_still_held(visit):
    visitor = visit()
    with visitor.holding("weights", visitor.probe("handle")):
        for at in ((0.2, 0.1), (1.0, -0.3), (0.6, 1.2)):
            visitor.page.mouse.move(*visitor.pixel("weights", at), steps=3)
            cost = visitor.page.get_by_test_id("readout-cost")
            expect(cost).to_have_text(f"{visitor.probe('cost')[0]:.4f}", timeout=30_000)
            assert visitor.probe("handle") == approx(at, abs=0.02)


def test_on_a_phone_the_offer_of_replaced_points_leaves_the_play_bar_and_the_status_free(visit):
    visitor = visit(size=(390, 560)).click("data", (0, 2)).press("Controls")
    visitor.stage.locator('[data-control="data"] button').nth(1).click()
    visitor.settle().press("Close the controls")
    offer, bar = (visitor.stage.locator(each).bounding_box() for each in (".replaced", ".playbar"))
    assert bar["y"] + bar["height"] <= offer["y"]
    status = visitor.resize((390, 844)).stage.locator('.last [role="status"]').bounding_box()
    assert status["y"] + status["height"] <= visitor.stage.locator(".replaced").bounding_box()["y"]


def test_when_presenting_the_offer_of_replaced_points_leaves_the_buttons_free(visit):
    visitor = visit(size=(1024, 768)).click("data", (0, 2)).open("/?mode=present&data=moons")
    leave = visitor.button("Leave").bounding_box()
    assert leave["y"] + leave["height"] <= visitor.stage.locator(".replaced").bounding_box()["y"]
