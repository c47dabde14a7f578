"""Use the app in Chromium as a person would."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Browser, BrowserContext, Error, Locator, Page, sync_playwright

from core.arrays import Array

LAPTOP, PHONE = (1366, 768), (390, 844)
_QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"
# Without the last of these, Chromium encodes a PNG only in idle time, for which it may wait seconds.
_FRUGAL = "--in-process-gpu --num-raster-threads=1 --enable-blink-features=NoIdleEncodingForWebTests"
# A page lives for seconds here, so V8 should spend less on optimising and on collecting garbage.
_SHORT_LIVED = (
    "--js-flags=--invocation-count-for-maglev=4000 --invocation-count-for-turbofan=60000 "
    "--min-semi-space-size=32 --initial-old-space-size=256 --single-threaded-gc --no-memory-reducer "
    "--no-flush-bytecode"
)
_IS_AT_ITS_ADDRESS = """() => {
  const page = document.querySelector('[data-testid="stage"]')?.dataset.page;
  return page && location.pathname.endsWith(page === "home" ? "/" : `/${page}`);
}"""

_SETTLED = '[data-testid="stage"][data-settled="true"]'
# Playwright's own waiting looks again only after pauses that grow to half a second.
_SETTLE = """async (settled) => {
  const frame = () => new Promise(requestAnimationFrame), deadline = performance.now() + 5000;
  // A font that arrives later would move the plots.
  const isStill = () => document.querySelector(settled) && document.fonts.status === "loaded";
  await frame();
  do await frame();
  while (!isStill() && performance.now() < deadline);
  return performance.now() < deadline;
}"""
# With storage off, the app keeps a drawing in the window's name.
FORGET_STORED = 'localStorage.clear(), sessionStorage.clear(), window.name = ""'
VISIT_ANEW = """async ([address, forget]) => {
  const main = document.querySelector('link[href$="/main.js"]');
  if (!main) return false;
  (await import(main.href)).visitAnew(address);
  if (forget) FORGET;
  return true;
}""".replace("FORGET", FORGET_STORED)
_END_VISIT = """async (settled) => {
  // A test often ends just before Python's last answer, which costs less than a new tab.
  for (let frames = 0; frames < 60 && !document.querySelector(settled); frames++) {
    await new Promise(requestAnimationFrame);
  }
  const hasDialog = document.querySelector('[data-testid="stDialog"]');
  if (!document.querySelector(settled) || hasDialog) return false;
  (await import(document.querySelector('link[href$="/main.js"]').href)).endVisit();
  return true;
}"""
# Playwright carries one string much faster than a list of numbers.
_PROBE = (
    """(name) => document.querySelector('[data-testid="stage"]').probe(name).map(Number).join(" ")"""
)
_PLOT_IN_VIEW = """(panel) => {
  const plot = document.querySelector(`[data-testid="panel-${panel}"]`);
  if (!plot?.dataset.area) return null;
  plot.scrollIntoViewIfNeeded();
  const { x, y } = plot.getBoundingClientRect();
  return [x, y, plot.dataset.area, plot.dataset.window].join();
}"""


@contextmanager
def chromium(shell: bool = False) -> Iterator[Browser]:
    """$CHROMIUM, or the one on the PATH, or else Playwright's own.

    With `shell`, Chromium's headless shell comes first: the same engine, and a profile costs far less.
    """
    names = ["chromium-headless-shell", "chromium"]
    found = filter(None, map(shutil.which, names if shell else reversed(names)))
    path = os.environ.get("CHROMIUM") or next(found, None)
    with sync_playwright() as playwright:
        flags = [*_QUIET.split(), *([*_FRUGAL.split(), _SHORT_LIVED] if shell else [])]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


class Visitor:
    """One browser tab on the app. Positions are in a panel's own units."""

    def __init__(
        self,
        browser: Browser | BrowserContext,
        url: str,
        size: tuple[int, int] = LAPTOP,
        watches_text: bool = True,
        **context: Any,
    ) -> None:
        """In a `Browser` the tab gets a new profile. In another visitor's `context` it shares hers.

        A new profile asks for reduced motion, so that nothing glides or plays by itself.
        `Screen.faults` needs `watches_text`, which slows the painting a little.
        """
        self.url = url
        context.setdefault("reduced_motion", "reduce")
        self.context = (
            browser.new_context(viewport={"width": size[0], "height": size[1]}, **context)
            if isinstance(browser, Browser)
            else browser
        )
        self.page: Page = self.context.new_page()
        self.page.set_default_timeout(60_000)
        if watches_text:
            self.page.add_init_script(path=Path(__file__).with_name("legibility.js"))
        self.stage = self.page.get_by_test_id("stage")
        self.errors: list[str] = []
        """What the stage's own code threw or logged."""
        self.page.on("pageerror", lambda error: self.errors.append(str(error.stack)))
        self.page.on(
            "console",
            lambda line: (
                self.errors.append(line.text)
                if line.type == "error" and "/component/" in line.location["url"]
                else None
            ),
        )

    def open(self, path: str = "/") -> "Visitor":
        """Load a path, or a whole address, and wait for its picture."""
        self.page.goto(path if "://" in path else self.url + path)
        return self.settle()

    def unload(self) -> None:
        """Leave the app, close the profile's other tabs, and empty what it stored for `url`.

        The tab keeps its compiled scripts, so it loads the app again at a third of the cost.
        """
        for page in self.context.pages:
            if page != self.page:
                page.close()
        self.page.goto(f"{self.url}/_stcore/health")
        self.page.evaluate(FORGET_STORED)
        self.context.clear_cookies()

    def settle(self) -> "Visitor":
        """Wait until Python has answered every edit and nothing moves."""
        with suppress(Error):  # the page may be loading again
            if self.page.evaluate(_SETTLE, _SETTLED):
                return self
        self.page.locator(_SETTLED).wait_for()
        return self

    def go_to(self, title: str) -> "Visitor":
        """Switch page through the navigation bar."""
        old = self.stage.element_handle()
        self.page.get_by_role("link", name=title, exact=True).first.click()
        self.page.wait_for_function("(stage) => !stage.isConnected", arg=old)
        return self.settle()

    def travel(self, entries: int) -> "Visitor":
        """Press the browser's Back (-1) or Forward (1), and wait for the page in the address."""
        (self.page.go_back if entries < 0 else self.page.go_forward)()
        self.page.wait_for_function(_IS_AT_ITS_ADDRESS)
        return self.settle()

    def probe(self, name: str) -> Array:
        """One of the view's `probes`, flat, as the browser has it now."""
        return np.array(self.page.evaluate(_PROBE, name).split(), dtype=float)

    def text(self, testid: str) -> str:
        """An element's text, with plain minus signs."""
        return (
            (self.page.get_by_test_id(testid).text_content() or "")
            .replace("−", "-")
            .replace("\xa0", " ")
        )

    def button(self, name: str) -> Locator:
        """A button of the stage."""
        return self.stage.get_by_role("button", name=name, exact=True)

    def reveal(self, control: Locator) -> Locator:
        """Open the folds and menus, one by one, until a control is on show."""
        if control.count():
            return control
        self._next_frames()  # a menu that was just opened has still to be filled
        closed = self.stage.locator(':is(.aids > .plain, .fold)[aria-expanded="false"]')
        while not control.count() and closed.count():
            closed.first.click()
            self._next_frames()
        for menu in self.stage.locator(".screen summary").all():
            if control.count():
                break
            menu.click()
            self._next_frames()
        return control

    def resize(self, size: tuple[int, int]) -> "Visitor":
        """Change the window's size and wait for the result."""
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.wait_for_function("([w, h]) => innerWidth === w && innerHeight === h", arg=size)
        return self.settle().settle()

    def press(self, name: str) -> "Visitor":
        """Click a button and wait for the result."""
        self.reveal(self.button(name)).click()
        return self.settle()

    def open_tab(self, title: str) -> "Visitor":
        """Switch tab, in the bar or in the list that stands in for it on a narrow screen."""
        listed = self.stage.locator("select.tabs").count()
        return self.choose("Tabs", title) if listed else self.press(title)

    def type(self, label: str, value: object) -> "Visitor":
        """Type into a number box. A slider's box is named after it: "Rate value"."""
        box = self.reveal(self.stage.get_by_role("textbox", name=label, exact=True))
        box.fill(str(value))
        box.press("Enter")
        return self.settle()

    def choose(self, label: str, option: str) -> "Visitor":
        """Pick from a drop-down list."""
        self.reveal(self.stage.get_by_role("combobox", name=label, exact=True)).select_option(
            label=option
        )
        return self.settle()

    def window(self, panel: str) -> list[float]:
        """(left, right, bottom, top) of what a panel shows."""
        return _numbers(self.page.get_by_test_id(f"panel-{panel}").get_attribute("data-window") or "")

    def pixel(self, panel: str, at: Sequence[float] | Array) -> tuple[float, float]:
        """Where a position is on the screen."""
        found = self.page.evaluate(_PLOT_IN_VIEW, panel)
        found = found or self.page.wait_for_function(_PLOT_IN_VIEW, arg=panel).json_value()
        plot_x, plot_y, x, y, width, height, left, right, bottom, top = _numbers(found)
        across, down = (at[0] - left) / (right - left), (top - at[1]) / (top - bottom)
        return float(plot_x + x + across * width), float(plot_y + y + down * height)

    def click(self, panel: str, at: Sequence[float] | Array) -> "Visitor":
        """Click a position and wait for the result."""
        self.page.mouse.click(*self.pixel(panel, at))
        return self.settle()

    def hover(self, panel: str, at: Sequence[float] | Array) -> "Visitor":
        """Rest the pointer on a position."""
        self.page.mouse.move(*self.pixel(panel, at))
        return self.settle()

    def drag(
        self, panel: str, start: Sequence[float] | Array, end: Sequence[float] | Array
    ) -> "Visitor":
        """Drag from one position to another and wait for the result."""
        with self.holding(panel, start):
            self.page.mouse.move(*self.pixel(panel, end), steps=8)
        return self.settle()

    @contextmanager
    def holding(self, panel: str, at: Sequence[float] | Array) -> Iterator[None]:
        """Keep the mouse button down, from a position, while the block runs."""
        self.page.mouse.move(*self.pixel(panel, at))
        self.page.mouse.down()
        yield
        self.page.mouse.up()

    def _next_frames(self) -> None:
        self.page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )


def _numbers(text: str) -> list[float]:
    return [float(part) for part in text.split(",")]


class WarmVisitor(Visitor):
    """A tab that loads Streamlit once. Every later address starts a new visit in the loaded page."""

    def open(self, path: str = "/", forget: bool = False) -> Visitor:
        """Open a path or an address. With `forget`, the browser's storage is emptied first."""
        is_loaded = self.page.evaluate(VISIT_ANEW, [path if "://" in path else self.url + path, forget])
        return self.settle() if is_loaded else super().open(path)

    def begin(self, path: str) -> "WarmVisitor":
        """Open a path in the loaded page, and wait only for its first picture."""
        self.page.evaluate(VISIT_ANEW, [self.url + path, False])
        self.page.locator('[data-testid="stage"][data-ready="true"]').wait_for()
        return self

    def tidy_up(self) -> bool:
        """End the visit, so that the tab idles at no cost. Returns whether it can be used again."""
        if self.errors or len(self.context.pages) > 1:
            return False
        with suppress(Error):  # the page may be loading again
            if self.page.evaluate(_END_VISIT, _SETTLED):
                self.page.mouse.move(0, 0)
                return True
        return False
