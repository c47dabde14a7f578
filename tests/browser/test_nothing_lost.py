"""Reloads, a server that is away, and storage that is old, full or off."""

import json
from itertools import repeat
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from playwright.sync_api import Error, expect
from pytest import approx

from playground.scene.link import read_file, read_link
from scripts.harness import Visitor
from scripts.network import network_to
from scripts.servers import ROOT, serve
from tests.browser.acts import (
    FILL_STORAGE,
    STORAGE_OFF,
    fitted,
    load,
    new_server,
    notices,
    open_scene,
    reload,
    shows,
    table,
    tap,
    undo,
    wait_until_away,
    wait_until_back,
)
from tests.browser.test_open import Dialog
from tests.browser.test_sharing import exported

STORED_BY_V1 = json.loads((ROOT / "tests/fixtures/v1/storage.json").read_text(encoding="utf-8"))
"""What version 1 left in a browser, and what it showed from that. Never regenerate it."""
WATCH_FOR_STREAMLITS_WARNING = """new MutationObserver(() => {
  window.hasWarned ||= document.body.textContent.includes("Connection error");
}).observe(document.body, { childList: true, subtree: true })"""


def test_edits_made_while_the_server_is_away_arrive_afterwards(cold_visit, network):
    visitor = cold_visit("/?loss=squared&rate=0.1", url=network.url).click("data", (-2, 2))
    visitor.page.evaluate(WATCH_FOR_STREAMLITS_WARNING)
    network.cut()
    wait_until_away(visitor)
    visitor.page.wait_for_function("window.hasWarned")
    expect(visitor.page.get_by_text("Connection error")).to_have_count(0, timeout=30_000)
    for spot in ((-2.5, 2.5), (-1.5, 2.5)):
        visitor.page.mouse.click(*visitor.pixel("data", spot))
    expect(visitor.page.get_by_test_id("readout-points")).to_have_text("43")
    with new_server(network):
        assert visitor.settle().probe("theta") == approx(fitted(visitor))
        expect(notices(visitor)).to_be_hidden()
        assert points_in(visitor.page.url) == 43


def test_an_untouched_tab_is_fitted_after_each_restart(cold_visit):
    with serve() as first:
        visitor = cold_visit("/?loss=squared&rate=0.1", url=first.url)
    for spots in ([], [(2, -2)]):
        wait_until_away(visitor)
        with serve(first.port):
            wait_until_back(visitor)
            for spot in spots:
                assert visitor.click("data", spot).probe("theta") == approx(fitted(visitor))
    assert visitor.text("readout-points") == "41"


def test_an_untouched_tab_is_fitted_after_a_cut_that_outlasts_its_session(cold_visit):
    with (
        serve(settings={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}) as server,
        network_to(server.port) as network,
    ):
        visitor = cold_visit("/?loss=squared&rate=0.1", url=network.url)
        network.cut()
        wait_until_away(visitor)
        visitor.page.wait_for_timeout(1500)  # longer than the session is kept
        network.mend()
        wait_until_back(visitor)
        assert visitor.click("data", (-2, 2)).probe("theta") == approx(fitted(visitor))


def test_a_reload_keeps_an_edit_that_the_server_never_saw(cold_visit, network):
    visitor = cold_visit(url=network.url)
    network.cut()
    tap(visitor, (-2, 2))
    expect(visitor.page.get_by_test_id("readout-points")).to_have_text("41")
    visitor.page.evaluate("() => { WebSocket.prototype.send = () => {}; }")  # until the reload
    network.mend()
    assert reload(visitor).text("readout-points") == "41"


def test_points_too_many_for_the_address_are_kept_in_the_browser(cold_visit, visit):
    visitor = cold_visit("/?n=2500&loss=squared&steps=20").click("data", (-2.6, 2.6))
    x, address = visitor.probe("x"), visitor.page.url
    assert "kept=" in address and len(address) < 200
    visitor.page.reload()
    assert np.array_equal(visitor.settle().probe("x"), x)
    visitor.page.evaluate("sessionStorage.clear()")
    visitor.open("/?data=xor")
    assert np.array_equal(visitor.open(address).probe("x"), x)
    assert visitor.text("notices") == ""
    assert "another browser" in visit(address).text("notices")


def test_data_follows_from_page_to_page_and_back_returns(visit):
    visitor = visit("/?data=moons&loss=hinge")
    entry = visitor.page.evaluate("navigation.currentEntry.key")
    x = visitor.click("data", (-2, 2.5)).click("data", (2, 2.5)).probe("x")
    theta, address = visitor.probe("theta"), visitor.page.url
    assert visitor.page.evaluate("navigation.currentEntry.key") == entry
    assert np.array_equal(visitor.go_to("Features").probe("x"), x)
    assert "/features?" in visitor.page.url and "pts=" in visitor.page.url
    visitor.page.go_back()
    expect(visitor.page.get_by_test_id("panel-weights")).to_be_visible()
    expect(visitor.page.get_by_test_id("panel-loss")).to_be_visible()
    assert visitor.settle().page.url == address
    assert np.array_equal(visitor.probe("theta"), theta)
    assert np.array_equal(visitor.go_to("Regression").go_to("Playground").probe("theta"), theta)


def test_visitors_do_not_see_each_others_points(visit):
    first, second = visit(), visit()
    first.click("data", (-2, 2))
    assert second.press("L1").text("readout-points") == "40"
    assert second.open("/").text("readout-points") == "40"


def points_in(url):
    return len(read_link("home", dict(parse_qsl(urlsplit(url).query)))[0].points)


@pytest.mark.parametrize("which", ["as opened", "as it is now"])
def test_points_drawn_with_no_server_outlast_a_reload_that_fails(cold_visit, network, which):
    visitor = cold_visit("/?loss=squared&rate=0.1", url=network.url)
    network.cut()
    wait_until_away(visitor)
    tap(visitor, (-2, 2), (2, -2))
    x = visitor.probe("x")
    visitor.page.wait_for_url(lambda url: points_in(url) == 42)  # the first click has an address too
    address = "/?loss=squared&rate=0.1" if which == "as opened" else visitor.page.url
    with visitor.page.expect_event("load"), pytest.raises(Error, match="net::"):
        visitor.page.reload()  # loads the browser's error page
    network.mend()
    assert shows(visitor.open(address), x) and len(x) == 2 * 42
    assert visitor.probe("theta") == approx(fitted(visitor))
    assert undo(visitor).text("readout-points") == "41"


def test_with_no_server_files_are_saved_and_other_data_is_not_drawn_on(cold_visit, visit, network):
    visitor = cold_visit("/?loss=cross_entropy", url=network.url)  # version 1 would lose the penalty
    network.cut()
    wait_until_away(visitor)
    tap(visitor, (-2, 2))
    x = visitor.probe("x").reshape(-1, 2)
    content = exported(visitor, "Scene file (JSON)").read_bytes()
    saved = read_file(content)
    rows = np.loadtxt(exported(visitor, "Points (CSV)"), delimiter=",", skiprows=1, encoding="utf-8")
    assert np.array_equal(saved.points.x, x) and np.array_equal(rows[:, :2], x) and len(x) == 41
    visitor.button("Share").click()
    expect(notices(visitor)).to_contain_text("That needs the server")

    visitor.button("Moons").click()
    tap(visitor, (2, -2))
    expect(notices(visitor)).to_contain_text("nothing was drawn")
    expect(visitor.page.get_by_test_id("panel-data")).to_have_css("opacity", "0.25")
    network.mend()
    assert shows(visitor.settle(), visit("/?data=moons").probe("x"))
    assert shows(undo(visitor), x.ravel())
    opened = open_scene(visit("/regression"), content)
    assert shows(opened, x.ravel()) and opened.probe("theta") == approx(visitor.probe("theta"))


def test_back_with_no_server_loses_nothing_that_is_drawn_afterwards(cold_visit, network):
    visitor = cold_visit("/regression", url=network.url).go_to("Playground")
    network.cut()
    wait_until_away(visitor)
    visitor.page.go_back()
    tap(visitor, (-2, 2))
    x = visitor.probe("x")
    network.mend()
    expect(visitor.stage).to_have_attribute("data-page", "regression", timeout=90_000)
    assert shows(visitor.settle().travel(1), x) and len(x) == 2 * 41


def test_a_paste_outlasts_a_cut_and_a_restart(cold_visit, network):
    visitor = cold_visit(url=network.url)
    dialog = Dialog(visitor).paste(table(6)).says("Use 6 points")
    network.cut()
    wait_until_away(visitor)
    network.mend()
    wait_until_back(visitor)
    dialog.says("Use 6 points")
    network.cut()
    wait_until_away(visitor)
    with new_server(network):
        dialog.says("Your pasted text is kept").says("Use 6 points").press("Use 6 points")
        assert visitor.text("readout-points") == "6"


def with_storage_off(visitor):
    visitor.page.add_init_script(STORAGE_OFF)
    return visitor.open("/")


@pytest.mark.parametrize("storage", ["on", "off", "full"])
def test_a_large_table_and_its_edits_do_not_push_out_the_first(cold_visit, new_profile, storage):
    visitor = with_storage_off(new_profile()) if storage == "off" else cold_visit()
    if storage == "full":
        visitor.page.evaluate(FILL_STORAGE)
    x, address = load(visitor, 12).probe("x"), visitor.page.url
    assert ("closing the tab would lose them" in visitor.text("notices")) == (storage != "on")
    # Only storage that works can be crowded. There, a copy for each edit would not fit.
    rows, edits = (20_000, 3) if storage == "on" else (200, 2)
    load(visitor.go_to("Regression"), rows, targets="")
    visitor.page.get_by_test_id("panel-data").focus()
    for key in ["]", *repeat("ArrowUp", edits)]:
        visitor.page.keyboard.press(key)
        visitor.settle()
    large = visitor.probe("x")
    assert shows(reload(visitor), large)
    assert shows(visitor.travel(-1), x) and "another browser" not in visitor.text("notices")
    assert shows(visitor.travel(1), large)
    if storage == "on":
        assert shows(Visitor(visitor.context, visitor.url).open(address), x)


def test_with_storage_off_the_page_says_what_a_reload_would_lose(new_profile):
    visitor = with_storage_off(new_profile())
    assert visitor.text("notices") == ""
    x = visitor.click("data", (-2, 2)).probe("x")
    assert "Undo cannot bring points back" in visitor.text("notices")
    assert shows(undo(visitor.press("Dismiss this warning").press("Moons")), x)
    assert shows(reload(visitor), x)


@pytest.mark.parametrize("storage", ["on", "off"])
def test_a_reload_that_overtakes_the_address_keeps_the_new_point(cold_visit, new_profile, storage):
    visitor = with_storage_off(new_profile()) if storage == "off" else cold_visit()
    address = visitor.click("data", (-2, 2)).page.url
    x = visitor.click("data", (2, -2)).probe("x")
    # This is what Chromium makes of it: the older address, and no state.
    with visitor.page.expect_event("load"):
        visitor.page.evaluate(
            "(address) => { history.replaceState(null, '', address); location.reload(); }", address
        )
    assert shows(visitor.settle(), x) and len(x) == 2 * 42


def test_two_browser_tabs_keep_their_own_points(cold_visit):
    first = load(cold_visit(), 12)
    second = Visitor(first.context, first.url).open(first.page.url)
    assert shows(second, first.probe("x"))
    drawn = [
        each.click("data", spot).probe("x") for each, spot in ((first, (20, 8)), (second, (45, 2)))
    ]
    assert len(drawn[0]) == len(drawn[1]) == 26 and not np.array_equal(*drawn)
    for visitor, x in zip((first, second), drawn, strict=True):
        assert shows(reload(visitor), x)
    assert undo(first).text("readout-points") == "12" and second.errors == []


def test_a_closed_tabs_points_are_kept_even_if_another_tab_had_pushed_them_out(cold_visit):
    first = load(cold_visit(), 12)
    x, address = first.probe("x"), first.page.url
    second = Visitor(first.context, first.url)
    second.page.goto(f"{first.url}/_stcore/health")
    second.page.evaluate("localStorage.clear()")
    first.page.goto("about:blank")
    assert shows(second.open(address), x)


@pytest.mark.parametrize("stored", STORED_BY_V1.values(), ids=STORED_BY_V1)
def test_what_version_1_stored_still_opens(cold_visit, stored):
    visitor = cold_visit(None)
    for area in ("sessionStorage", "localStorage"):
        visitor.page.evaluate(f"(items) => {{ Object.assign({area}, items); }}", stored[area])
    visitor.open(stored["address"])

    def check():
        assert visitor.text("notices") == "" and "v=3" in visitor.page.url
        for name, numbers in stored["shows"].items():
            assert visitor.probe(name) == approx(numbers), name

    check()
    reload(visitor)
    check()
