"""What a person feels, measured in Chromium."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from playwright.sync_api import Browser

from benchmarks.rows import Row, Rows
from benchmarks.slow_scenes import measured
from playground import live_page
from playground.scene import Scene
from playground.site import PLOT_PAGES
from scripts.harness import Visitor, chromium
from scripts.network import network_to
from scripts.servers import ROOT, serve

BASELINE = (sys.executable, "-m", "streamlit", "run", "benchmarks/baseline.py")
NETWORK = "/features?tab=learn"
SLOW_TABS = 2
_REQUESTS = """async () => {
  const shown = await stopwatch.firstPicture;
  return 1 + performance.getEntriesByType("resource").filter((each) => each.startTime < shown).length;
}"""


@contextmanager
def _timed(browser: Browser, url: str) -> Iterator[Visitor]:
    """A visitor with an empty cache, and the stopwatch in every page."""
    visitor = Visitor(browser, url, watches_text=False, reduced_motion="no-preference")
    visitor.page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
    yield visitor
    visitor.context.close()


def _first_picture(browser: Browser, url: str) -> float:
    with _timed(browser, url) as visitor:
        visitor.page.goto(url, wait_until="commit")
        return float(visitor.page.evaluate("stopwatch.firstPicture"))


def _click(visitor: Visitor, pixel: tuple[float, float], counts_from: str) -> float:
    visitor.page.mouse.move(*pixel)
    visitor.page.evaluate("(kind) => stopwatch.arm(kind)", counts_from)
    visitor.page.mouse.click(*pixel)
    lap = float(visitor.page.evaluate("stopwatch.lap"))
    visitor.page.wait_for_timeout(400)
    return lap


def _watch(visitor: Visitor, pixel: tuple[float, float] | None, seconds: float = 7) -> dict[str, float]:
    """Frames and refits a second, while dragging from a pixel or, with None, while playing."""
    if pixel:
        visitor.page.mouse.move(*pixel)
        visitor.page.mouse.down()
    else:
        visitor.button("Play").click()
    circle = pixel and [*pixel, 40, 40]
    rates: dict[str, float] = visitor.page.evaluate("(a) => stopwatch.watch(...a)", [seconds, circle])
    visitor.page.mouse.up()
    return rates


def _a_point(visitor: Visitor) -> tuple[float, float]:
    t = visitor.probe("t")
    at = np.column_stack([visitor.probe("x").reshape(len(t), -1), t])[:, :2]
    return visitor.pixel("data", at[at.sum(axis=1).argmin()])


def _open_menus(visitor: Visitor) -> None:
    visitor.stage.locator('.fold[aria-expanded="false"]').evaluate_all(
        "(all) => all.map((a) => a.click())"
    )
    visitor.stage.locator("details:not(.utilities)").evaluate_all(
        "(all) => all.map((menu) => menu.open = true)"
    )
    visitor.settle()


def _controls(visitor: Visitor, address: str) -> Iterator[tuple[float, str]]:
    """The time that each control of a tab takes, from the tab's default state."""
    _open_menus(visitor.open(address))
    controls = visitor.stage.locator(".control:not(.tabs *)")
    for name in controls.evaluate_all("(all) => all.map((each) => each.dataset.control)"):
        control = visitor.stage.locator(f'.control[data-control="{name}"]').first
        if control.count() and (lap := control.evaluate("(each) => stopwatch.operate(each)")):
            yield lap, f"{name} on `{address}`"
            _open_menus(visitor.settle().open(address))


def _tabs() -> dict[str, Scene]:
    """Each tab's address, and its scene."""
    return {
        f"/{page.name.removeprefix('home')}?tab={tab.name}": page.scene(tab=tab.name)
        for page in PLOT_PAGES.values()
        for tab in page.tabs
    }


def _baseline_click(browser: Browser, url: str) -> float:
    with _timed(browser, url) as visitor:
        visitor.page.goto(url)
        visitor.page.evaluate("stopwatch.firstPicture")
        box = visitor.page.get_by_test_id("stSlider").bounding_box()
        assert box is not None
        spots = [(box["x"] + 300 + 60 * i, box["y"] + 0.68 * box["height"]) for i in range(13)]
        return median(_click(visitor, spot, "pointerup") for spot in spots)


def _slowest_control(browser: Browser, url: str, addresses: list[str]) -> tuple[float, str]:
    with _timed(browser, url) as visitor:
        return max(lap for address in addresses for lap in _controls(visitor, address))


def _requests(browser: Browser, url: str) -> int:
    with _timed(browser, url) as visitor:
        visitor.page.goto(url, wait_until="commit")
        return int(visitor.page.evaluate(_REQUESTS))


def first_picture(beside: Path | None) -> Rows:
    """With an empty browser cache, against the baseline. The servers take turns."""
    with ExitStack() as stack:
        urls = [stack.enter_context(serve(folder=each)).url for each in (ROOT, beside) if each]
        plain, browser = stack.enter_context(serve(command=BASELINE)), stack.enter_context(chromium())
        rounds = [[_first_picture(browser, url) for url in (plain.url, *urls)] for _ in range(6)]
        theirs, ours, *others = np.median(rounds[1:], axis=0)  # the first round warms up
        requests = [_requests(browser, url) for url in urls]
    result = f"{ours:.0f} against {theirs:.0f} ms: {ours / theirs:.2f}"
    result += "".join(f"; beside it, {each / theirs:.2f}" for each in others)
    yield "First picture, empty browser cache", result, "≤ 0.45", bool(ours <= 0.45 * theirs)
    result = "; beside it, ".join(map(str, requests))
    yield "Requests for the first picture", result, "≤ 40", requests[0] <= 40


def slow_controls(beside: Path | None) -> Rows:
    """The controls of the tabs that take the server longest. `latency` tries those of every tab."""
    tabs = {address: scene for address, scene in _tabs().items() if address != NETWORK}
    seconds = {address: min(measured(scene)[0] for _ in range(2)) for address, scene in tabs.items()}
    addresses = sorted(seconds, key=seconds.__getitem__)[-SLOW_TABS:]
    with serve(command=BASELINE) as plain, chromium() as browser:
        theirs = _baseline_click(browser, plain.url)
        for folder in filter(None, (ROOT, beside)):
            with serve(folder=folder) as app:
                ours, name = _slowest_control(browser, app.url, addresses)
            result = f"{ours:.0f} against {theirs:.0f} ms: {ours / theirs:.2f} ({name})"
            if folder == ROOT:
                yield f"Slowest control of {SLOW_TABS} slow tabs", result, "≤ 0.7", ours <= 0.7 * theirs
            else:
                yield "Slowest control of those tabs, beside it", result, "", None


def latency() -> Rows:
    """A click and every control, against the baseline's slider in the same run."""
    with serve() as app, serve(command=BASELINE) as plain, chromium() as browser:
        theirs = _baseline_click(browser, plain.url)
        with _timed(browser, app.url) as visitor:
            visitor.open("/?n=200")
            spots = [visitor.pixel("data", (0.1 + 0.22 * i, 2.8)) for i in range(13)]
            ours = median(_click(visitor, spot, "pointerdown") for spot in spots)
        result = f"{ours:.0f} against {theirs:.0f} ms: {ours / theirs:.2f}"
        yield "Click to new fit painted, 200 points", result, "≤ 0.1", ours <= theirs / 10

        ours, name = _slowest_control(browser, app.url, [each for each in _tabs() if each != NETWORK])
        result = f"{ours:.0f} against {theirs:.0f} ms: {ours / theirs:.2f} ({name})"
        yield "Slowest control, network aside", result, "≤ 0.7", ours <= 0.7 * theirs
        ours, _ = _slowest_control(browser, app.url, [NETWORK])
        yield "Slowest control of the network", f"{ours:.0f} ms", "< 1 s", ours < 1000


def live() -> Rows:
    """A live page from disk, against the baseline from its server."""
    with TemporaryDirectory() as folder, serve(command=BASELINE) as plain, chromium() as browser:
        page = Path(folder, "live.html")
        size = page.write_text(live_page("/"), "ascii")
        pairs = [[_first_picture(browser, url) for url in (page.as_uri(), plain.url)] for _ in range(6)]
        ours, theirs = (median(times) for times in zip(*pairs[1:], strict=True))
        result = f"{ours:.0f} against {theirs:.0f} ms: {ours / theirs:.2f}"
        yield "A live page's first picture", result, "≤ 0.25", ours <= theirs / 4
        yield "Its size", f"{size / 1e6:.2f} MB", "< 1 MB", size < 1e6


PLAYBACK = {
    "/?n=2000&data=overlapping": 55,
    "/?n=10000&data=overlapping": 50,
    "/?n=20000&data=overlapping": 55,
    "/geometry?tab=perceptron&data=overlapping&n=200": 55,
    "/geometry?tab=cone&data=blobs&n=200": 55,
    "/features?n=200": 55,
    "/features?tab=lift&n=200": 55,
    "/features?tab=learn&n=200": 55,
    "/multiclass?n=1000&classes=5": 55,
    "/multiclass?n=1000&classes=5&tab=compare": 55,
    "/regression?n=1000&both_paths=1": 55,
}
REFITS = {
    "/?n=200": 30,
    "/features?n=200": 30,
    "/multiclass?n=200": 30,
    "/regression?n=200&both_paths=1": 30,
    "/losses?tab=boundaries&n=200": 4,
    "/features?tab=svm&n=100": 10,
    "/features?tab=svm&n=100&data=moons&kernel=rbf": 10,
}
REFITS_FAR_AWAY = {200: 30, 2000: 10}
"""By the number of points."""


def frames() -> Rows:
    """Frame rates while playing and dragging, and refits during a drag."""
    with serve() as app, chromium() as browser, _timed(browser, app.url) as visitor:
        for path, target in PLAYBACK.items():
            fps = _watch(visitor.open(path), None)["fps"]
            yield f"Play, `{path}`", f"{fps:.0f} fps", f"≥ {target}", fps >= target
            if path.startswith("/?"):
                handle = visitor.open(path).pixel("weights", visitor.probe("handle"))
                fps = _watch(visitor, handle)["fps"]
                yield f"Weight drag, `{path}`", f"{fps:.0f} fps", f"≥ {target}", fps >= target
        for path, target in REFITS.items():
            rate = _watch(visitor, _a_point(visitor.open(path)))["refits"]
            yield (
                f"Refits, dragging a point, `{path}`",
                f"{rate:.0f} a second",
                f"≥ {target}",
                rate >= target,
            )
        strength = visitor.open("/?n=200").stage.get_by_role("slider", name="Strength α")
        box = visitor.reveal(strength).bounding_box()
        assert box is not None
        rate = _watch(visitor, (box["x"] + 50, box["y"] + 10))["refits"]
        yield "Refits, dragging α, `/?n=200`", f"{rate:.0f} a second", "≥ 30", rate >= 30


def _refits(visitor: Visitor, points: int, server: str) -> Row:
    rates, target = _watch(visitor, _a_point(visitor)), REFITS_FAR_AWAY[points]
    return (
        f"Refits, dragging one of {points:,} points, {server}",
        f"{rates['refits']:.0f} a second, at {rates['fps']:.0f} fps",
        f"≥ {target}, at ≥ 55 fps",
        rates["refits"] >= target and rates["fps"] >= 55,
    )


def distance() -> Rows:
    """A server 150 ms away, and then none."""
    with (
        serve() as app,
        network_to(app.port, delay=0.075) as network,
        chromium() as browser,
        _timed(browser, network.url) as visitor,
    ):
        for points in REFITS_FAR_AWAY:
            yield _refits(visitor.open(f"/?n={points}"), points, "at 150 ms of latency")
        visitor.open("/?n=200")
        for i in range(12):
            visitor.page.mouse.click(*visitor.pixel("data", (0.1 + 0.22 * i, 2.8)))
        x = visitor.settle().probe("x")
        arrived = (
            Visitor(browser, app.url).open(visitor.page.url.replace(network.url, app.url)).probe("x")
        )
        whole = len(x) == 2 * 212 and x.tolist() == arrived.tolist()
        yield "Quick clicks kept, with that latency", f"{len(arrived) // 2 - 200} of 12", "all", whole
    for points in REFITS_FAR_AWAY:
        with serve() as app, chromium() as browser, _timed(browser, app.url) as visitor:
            visitor.open(f"/?n={points}")
            app.stop()
            yield _refits(visitor, points, "with no server")


def endurance() -> Rows:
    """Memory over 10,000 refits. The first 4,000 fill the bounded caches."""
    yield from _memory("/geometry?tab=perceptron&data=blobs&n=200", "by Python", ("Server", "Browser"))
    yield from _memory("/?n=200&steps=20", "in the browser", ("Browser",))


def _memory(path: str, fitted: str, places: tuple[str, ...]) -> Rows:
    with serve() as app, chromium() as browser, _timed(browser, app.url) as visitor:
        visitor.open(path)
        devtools = visitor.context.new_cdp_session(visitor.page)
        readings = []
        for edits in (4000, 10_000):
            for _ in range(300):
                if int(visitor.stage.get_attribute("data-revision") or 0) < edits:
                    _watch(visitor, _a_point(visitor.settle()), 5)
            devtools.send("HeapProfiler.collectGarbage")
            heap = devtools.send("Runtime.getHeapUsage")
            on_server = psutil.Process(app.process.pid).memory_info().rss
            readings.append(
                {"Server": on_server, "Browser": heap["usedSize"] + heap["backingStorageSize"]}
            )
        done = int(visitor.stage.get_attribute("data-revision") or 0)
        for where in places:
            early, late = (reading[where] / 1e6 for reading in readings)
            yield (
                f"{where} memory after 4,000 and {done:,} refits {fitted}",
                f"{early:.0f} MB, then {late:.0f} MB",
                "within 5%",
                late <= 1.05 * early,
            )
