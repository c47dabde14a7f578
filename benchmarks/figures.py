"""How long a figure of 20,000 points takes, in Python alone and from the click to the saved file."""

from statistics import median
from time import perf_counter

import playground
from benchmarks.rows import Rows
from scripts.harness import Visitor, chromium
from scripts.servers import serve

PANELS = {"data": "Data space", "weights": "Weight space", "loss": "Loss vs score"}
LINK = "/?data=overlapping&n=20000"
TARGET_SECONDS = 3


def _in_python(panel: str, seed: int) -> float:
    """Each seed has new points, so training is part of the time."""
    began = perf_counter()
    playground.figure(f"{LINK}&seed={seed}", panel).to_json()
    return perf_counter() - began


def _in_the_app(visitor: Visitor, title: str) -> tuple[float, float]:
    """The seconds until the figure is on show, and then until its SVG is saved."""
    visitor.stage.get_by_label(f"More for {title}").click()
    began = perf_counter()
    visitor.button(f"Make a figure of {title}").click()
    visitor.page.locator('.figure-sheet[aria-busy="false"]').wait_for()
    shown = perf_counter()
    with visitor.page.expect_download():
        visitor.page.locator('[aria-label="Save as SVG"]').click()
    saved = perf_counter()
    visitor.page.keyboard.press("Escape")
    visitor.settle()
    return shown - began, saved - shown


def export() -> Rows:
    """The median of three, which leaves out the first loading of Plotly."""
    target = f"≤ {TARGET_SECONDS} s"
    for panel, title in PANELS.items():
        seconds = median(_in_python(panel, seed) for seed in range(3))
        yield f"`figure`, 20,000 points: {title}", f"{seconds:.1f} s", target, seconds <= TARGET_SECONDS
    with serve() as app, chromium() as browser:
        visitor = Visitor(browser, app.url).open(LINK)
        for title in PANELS.values():
            times = [_in_the_app(visitor, title) for _ in range(3)]
            shown, saved = (median(each) for each in zip(*times, strict=True))
            result = f"on show in {shown:.1f} s, saved in {saved:.1f} s"
            yield (
                f"Export → Figure, likewise: {title}",
                result,
                target,
                max(shown, saved) <= TARGET_SECONDS,
            )
