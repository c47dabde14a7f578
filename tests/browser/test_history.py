"""One undo history for the whole visit, across tabs, pages, links, Back and Forward."""

import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from scripts.network import network_to
from tests.browser.acts import load, notices, reload, shows, undo

BRING_BACK = "Undo, and bring my points back"
HAS_ANOTHER_REVISION = "(old) => document.querySelector('.stage').dataset.revision !== old"
STALL_UNTIL_TWO_WAIT = """() => {
  const { send } = WebSocket.prototype, waiting = [];
  WebSocket.prototype.send = function (message) {
    if (waiting.push(message.slice()) < 2) return;
    WebSocket.prototype.send = send;
    for (const each of waiting) this.send(each);
  };
}"""
"""A slow network: the next two messages reach the server together."""
CLICK_TWO_LINKS = """async (titles) => {
  for (const title of titles) {
    [...document.links].find((link) => link.innerText === title).click();
    await new Promise((done) => setTimeout(done, 150));
  }
}"""
CLICK_AS_A_REQUEST_LEAVES = """(link) => {
  const { clearMarks } = performance; // host.js calls it with every request
  performance.clearMarks = () => {
    performance.clearMarks = clearMarks;
    link.click();
  };
}"""


def draw_five(visitor):
    visitor.press("Clear")
    left, right, bottom, top = visitor.window("data")
    for i in range(1, 6):
        visitor.click(
            "data", (left + (right - left) * i / 7, bottom + (top - bottom) * (0.2 + i % 2 * 0.6))
        )
    assert len(visitor.probe("t")) == 5
    return visitor.probe("x")


def test_a_scene_that_back_shows_does_not_overwrite_the_drawing(visit):
    visitor = visit()
    x = draw_five(visitor.go_to("Geometry"))
    assert visitor.travel(-1).text("readout-points") == "40"
    assert shows(visitor.go_to("Geometry"), x) and visitor.text("notices") == ""
    assert len(visitor.press("Undo").probe("t")) == 4


def test_points_that_were_added_on_another_page_outlast_back(visit):
    visitor = visit().click("data", (-2, 2)).go_to("Features")
    visitor.click("data", (-2.2, -2.2)).click("data", (2.2, -2.2)).travel(-1).click("data", (-1.5, 2))
    assert visitor.go_to("Features").text("readout-points") == "44" and visitor.text("notices") == ""


def test_a_point_and_a_link_in_one_moment_open_the_page_with_the_point(cold_visit):
    """The old page's request reaches the server just after the link."""
    visitor, replies = cold_visit(None), []
    with visitor.page.expect_websocket() as opened:
        visitor.open()
    opened.value.on("framereceived", lambda frame: replies.append(ForwardMsg.FromString(frame)))
    link = visitor.page.get_by_role("link", name="Playground", exact=True)
    for added in (1, 2, 3):
        visitor.go_to("Features").page.evaluate(STALL_UNTIL_TWO_WAIT)
        link.evaluate(CLICK_AS_A_REQUEST_LEAVES)
        visitor.page.mouse.click(*visitor.pixel("data", (-added / 2, 2.8)))
        expect(visitor.stage).to_have_attribute("data-page", "home", timeout=60_000)
        assert visitor.settle().text("readout-points") == str(40 + added)
    # Pages that share a fragment go blank only in some tries, so check that these two have one each.
    assert len({reply.delta.fragment_id for reply in replies} - {""}) == 2


def test_a_second_link_before_the_first_is_answered_opens_its_page(server, cold_visit):
    with network_to(server.port, delay=0.1) as slow:
        visitor = cold_visit(url=slow.url).go_to("Features")
        visitor.page.evaluate(CLICK_TWO_LINKS, ["Geometry", "Playground"])
        expect(visitor.stage).to_have_attribute("data-page", "home", timeout=60_000)
        assert visitor.settle().click("data", (-2, 2)).text("readout-points") == "41"
        visitor.unload()


def test_a_notice_stays_where_it_arose(visit):
    visitor = visit().click("data", (-2, 2)).press("Moons")
    assert "41 points were replaced" in visitor.text("notices")
    assert visitor.press("Present").text("notices") == ""
    visitor.press("Leave").press("Undo").press("Start lesson 1")
    assert visitor.text("notices") == ""
    assert visitor.go_to("Playground").text("readout-points") == "41"


def test_a_file_for_another_page_is_undone_and_back_has_the_drawing_too(visit):
    visitor = visit().click("data", (-2, 2))
    x = visitor.probe("x")
    loaded = load(visitor, 12, targets="abc").probe("x")
    assert "/multiclass?" in visitor.page.url and "41 points were replaced" in visitor.text("notices")
    assert shows(visitor.travel(-1), x)
    assert shows(visitor.travel(1), loaded)
    assert shows(visitor.press("Undo"), x) and "/?" in visitor.page.url
    assert shows(visitor.press("Redo"), loaded) and "/multiclass?" in visitor.page.url


@pytest.mark.parametrize(
    ("path", "replace"),
    [
        pytest.param("/", lambda visitor: visitor.type("Seed value", 7), id="seed"),
        pytest.param("/multiclass", lambda visitor: visitor.type("Classes value", 4), id="classes"),
        pytest.param("/", lambda visitor: visitor.press("Moons"), id="dataset"),
        pytest.param("/", lambda visitor: visitor.open("/?data=xor"), id="link"),
    ],
)
def test_replaced_points_get_a_notice_with_undo_that_outlasts_a_reload(visit, path, replace):
    visitor = visit(path)
    x = draw_five(visitor)
    assert not shows(replace(visitor), x)
    reload(visitor)
    assert "Your 5 points were replaced" in visitor.text("notices")
    assert shows(visitor.press(BRING_BACK), x) and f"{path}?" in visitor.page.url
    assert visitor.text("notices") == ""
    assert len(undo(visitor).probe("t")) == 4


def test_the_notice_keeps_what_was_drawn_since_and_can_be_dismissed(visit):
    visitor = visit()
    first = draw_five(visitor)
    second = visitor.press("Moons").click("data", (-2, 2)).probe("x")
    assert shows(visitor.press(BRING_BACK), first)
    assert reload(visitor.press("Dismiss this offer")).text("notices") == ""
    assert shows(undo(visitor), second)


def test_undo_leaves_the_presenter_view_alone(visit):
    visitor = visit().click("data", (-2, 2)).press("Present")
    visitor.page.get_by_test_id("panel-data").hover()
    visitor.press("Enlarge Data space").press("Undo")
    assert visitor.text("readout-points") == "40"
    assert visitor.stage.get_attribute("data-mode") == "present"
    expect(visitor.page.get_by_test_id("panel-weights")).to_have_count(0)


def test_ctrl_z_undoes_the_edit_from_a_list_or_a_box(visit):
    visitor = visit()
    model = visitor.stage.get_by_role("combobox", name="Model")
    box = visitor.stage.get_by_role("textbox", name="Points value")
    visitor.choose("Model", "Perceptron")
    model.focus()
    undo(visitor)
    expect(model).to_have_value("cross_entropy")
    assert visitor.type("Points value", 25).text("readout-points") == "25"
    box.press("7")
    assert undo(visitor).text("readout-points") == box.input_value() == "25"
    assert undo(visitor).text("readout-points") == box.input_value() == "40"
    assert undo(visitor, "Control+y").text("readout-points") == box.input_value() == "25"


def test_a_tab_without_drawing_tools_has_undo_too(visit):
    visitor = visit().click("data", (-2, 2)).go_to("Losses")
    expect(visitor.button("Erase")).to_have_count(0)
    assert visitor.press("Undo").text("readout-points") == "40"
    assert visitor.press("Redo").text("readout-points") == "41"


def test_undo_can_outrun_the_pages(visit):
    visitor = visit().click("data", (-2, 2))
    x = visitor.probe("x")
    visitor.choose("Model", "Perceptron")
    for title in ("Regression", "Multiclass", "Regression"):
        visitor.go_to(title).press("Clear")
    for _ in range(6):
        visitor.page.keyboard.press("Control+z")
    expect(visitor.stage).to_have_attribute("data-page", "home", timeout=60_000)
    assert shows(visitor.settle(), x)


def test_a_flood_of_edits_ends_with_the_last_one_in_the_address(visit):
    """tests/session/address.test.js holds the pace of the writes to Safari's limit."""
    visitor = visit("/?data=and&loss=perceptron&step=0")
    for key in ["ArrowRight", "ArrowLeft"] * 15 + ["ArrowRight"] * 2:  # more than one burst of writes
        revision = visitor.stage.get_attribute("data-revision")
        visitor.page.keyboard.press(key)
        visitor.page.wait_for_function(HAS_ANOTHER_REVISION, arg=revision)
    assert "step=2" in visitor.settle().page.url
    expect(notices(visitor.go_to("Geometry"))).to_be_hidden()
