"""A seeded walk over all that could lose a drawing.

WALK_SEEDS="3 4 5" takes other walks. With an even seed, the browser's storage is turned off.
"""

import os
import random
from contextlib import ExitStack

import numpy as np
import pytest
from playwright.sync_api import Error

from playground.site import PAGES
from scripts.harness import Visitor
from scripts.servers import serve
from tests.browser import acts
from tests.browser.test_sharing import exported

SEEDS = [int(seed) for seed in os.environ.get("WALK_SEEDS", "1 2").split()]
LINKS = ["/", "/?data=moons&n=20", "/geometry", "/regression?n=15", "/lessons?lesson=line&slide=2"]
DEEPEST_UNDO = 30
TESTED_APART = {
    "do_draw_during_a_restart",
    "do_draw_and_reload_with_no_server",
    "do_save_with_no_server_and_open_the_file",
    "do_second_tab",
}
"""Slow actions that test_nothing_lost.py takes with storage on. The usual walk then skips them."""


class Walk:
    """Each `do_` method is one action. `drawing` is the newest points that were drawn or loaded."""

    def __init__(self, visitor, network, restart, seed):
        self.visitor, self.page, self.network, self.restart = visitor, visitor.page, network, restart
        self.random = random.Random(seed)
        self.drawing = None

    def held(self):
        """The points of the scene on show. A tab with drawing tools must be showing them."""
        points = self.page.evaluate("history.state.scene.points")
        if points and self.can_draw():
            assert acts.shows(self.visitor, np.transpose(points["x"]).ravel())
        return points and points["x"]

    def can_draw(self):
        return self.visitor.button("Erase").count() and self.page.get_by_test_id("panel-data").count()

    def check(self):
        """Undo until the drawing is on show, and redo as far. Python must answer every step."""
        start, undone = self.held(), 0
        while self.drawing and self.held() != self.drawing:
            assert undone < DEEPEST_UNDO and self.visitor.button("Undo").is_enabled(), "it is lost"
            acts.undo(self.visitor)
            undone += 1
        for _ in range(undone):
            acts.undo(self.visitor, "Control+y")
        assert self.held() == start

    def add_a_point(self):
        left, right, bottom, top = self.visitor.window("data")
        count = len(self.visitor.probe("t"))
        while len(self.visitor.probe("t")) == count:  # the spot may be taken
            across, up = self.random.uniform(0.1, 0.9), self.random.uniform(0.2, 0.9)
            acts.tap(self.visitor, (left + across * (right - left), bottom + up * (top - bottom)))
        return self.visitor.probe("x")

    def draw_during(self, leave, come_back):
        if not self.can_draw():
            self.do_link("/")
        leave()
        x = self.add_a_point()
        come_back()
        assert acts.shows(self.visitor.settle(), x)
        self.drawing = self.held()

    def leave_the_document(self):
        """Only a warning, given beforehand, excuses a loss."""
        if "will not store" in self.visitor.text("notices"):
            self.drawing = None

    def travel(self, entries):
        can = self.page.evaluate("navigation.canGoBack" if entries < 0 else "navigation.canGoForward")
        if can:
            there = f"navigation.entries()[navigation.currentEntry.index + {entries}]"
            if not self.page.evaluate(f"{there}.sameDocument"):
                self.leave_the_document()
            self.visitor.travel(entries)

    def do_draw(self):
        self.draw_during(lambda: None, lambda: None)

    def do_draw_while_asleep(self):
        self.draw_during(self.network.cut, self.network.mend)

    def do_draw_during_a_restart(self):
        self.draw_during(lambda: (self.network.cut(), self.restart()), self.network.mend)

    def do_draw_and_reload_at_once(self):
        self.draw_during(lambda: None, self.page.reload)

    def do_draw_and_reload_with_no_server(self):
        before = []

        def leave():
            before.append(self.page.evaluate("location.href"))
            self.network.cut()

        def come_back():
            self.page.wait_for_function(
                "([n, old]) => history.state.scene.points?.t.length === n && location.href !== old",
                arg=[len(self.visitor.probe("t")), *before],
            )
            with self.page.expect_event("load"), pytest.raises(Error, match="net::"):
                self.page.reload()  # loads the browser's error page
            self.network.mend()
            self.page.reload()

        self.draw_during(leave, come_back)

    def do_save_with_no_server_and_open_the_file(self):
        saved = []

        def come_back():
            saved.append(exported(self.visitor, "Scene file (JSON)").read_bytes())
            self.network.mend()

        self.draw_during(self.network.cut, come_back)
        drawing = self.drawing
        self.do_link("/?data=xor")
        acts.open_scene(self.visitor, saved[0])
        assert self.held() == drawing
        self.drawing = drawing

    def do_open_a_table(self):
        acts.load(self.visitor, 30, self.random.choice(["ab", "abc", ""]), self.random.random())
        self.drawing = self.held()

    def do_page_link(self):
        here = self.page.locator('a[aria-current="page"]').first.inner_text().strip()
        titles = [page.title for page in PAGES.values() if page.title != here]
        self.visitor.go_to(self.random.choice(titles))

    def press_any(self, selector):
        if buttons := self.visitor.stage.locator(selector).all():
            self.random.choice(buttons).click()

    def do_tab(self):
        while not self.visitor.stage.locator(".tabs").count():
            self.do_page_link()
        self.press_any('.tabs button[aria-pressed="false"]')

    def do_dataset(self):
        self.press_any(".thumbnails button:visible")

    def do_back(self):
        self.travel(-1)

    def do_back_and_forward(self):
        for entries in (-1, -1, 1, 1):
            self.travel(entries)

    def do_back_and_page_link(self):
        self.travel(-1)
        self.do_page_link()

    def do_reload(self):
        before = self.held()
        self.leave_the_document()
        acts.reload(self.visitor)
        assert self.held() == before

    def do_link(self, link=None):
        self.leave_the_document()
        self.visitor.open(link or self.random.choice(LINKS))

    def do_second_tab(self):
        other = Visitor(self.visitor.context, self.visitor.url).open(self.page.url)
        twin = Walk(other, self.network, self.restart, self.random.random())
        assert twin.held() == self.held() or "will not store" in self.visitor.text("notices")
        twin.do_draw()
        assert other.errors == []
        other.page.close()

    def do_fill_the_storage_for_a_while(self):
        self.page.evaluate(acts.FILL_STORAGE)
        for action in (self.do_draw, self.do_dataset, self.do_back, self.do_reload, self.do_draw):
            action()
            self.visitor.settle()
            self.check()
        self.page.evaluate(
            """for (const area of [localStorage, sessionStorage]) {
              for (const key of Object.keys(area)) if (key.startsWith("junk")) area.removeItem(key);
            }"""
        )


@pytest.mark.parametrize("seed", SEEDS)
def test_the_newest_drawing_is_always_on_show_or_within_reach_of_undo(new_profile, network, seed):
    visitor = new_profile(network.url)
    names = [name for name in vars(Walk) if name.startswith("do_")]
    names += ["do_draw", "do_page_link", "do_tab", "do_dataset", "do_back"]
    if seed % 2 == 0:
        visitor.context.add_init_script(acts.STORAGE_OFF)
        names.remove("do_fill_the_storage_for_a_while")
    elif "WALK_SEEDS" not in os.environ:
        names = [name for name in names if name not in TESTED_APART]
    with ExitStack() as servers:

        def restart():
            network.port = servers.enter_context(serve()).port

        walk = Walk(visitor.open("/"), network, restart, seed)
        for name in ["do_draw", *walk.random.sample(names, len(names))]:
            print(name, "at", walk.page.url[:80])  # shown if the walk fails
            getattr(walk, name)()
            walk.visitor.settle()
            walk.check()
