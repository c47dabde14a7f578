"""Record the manual's pictures from the real app: `make pictures`."""

import io
from itertools import pairwise

import numpy as np
from PIL import Image
from sklearn.datasets import load_wine

from scripts.harness import Visitor, chromium
from scripts.screens import SCREENS
from scripts.servers import ROOT, serve

FOLDER = ROOT / "docs" / "pictures"
FRAME_MS = 90
SCREENSHOTS = {
    "topics": "/topics",
    "cone": "/geometry?tab=cone",
    "geometry": "/geometry?tab=perceptron",
    "features": "/features?tab=lift",
    "losses": "/losses?tab=step",
    "multiclass": "/multiclass?tab=compare",
    "regression": "/regression",
    "numerics": "/numerics?tab=gradient",
    "lessons": "/lessons?lesson=weights&slide=4",
}
"""By the name of its file, the address of each."""
POINTER = """() => {
  const dot = document.body.appendChild(document.createElement("div"));
  dot.style.cssText = "position:fixed;z-index:9999999;left:-13px;top:-13px;width:26px;height:26px;"
    + "border:3px solid #1c2230;border-radius:50%;pointer-events:none";
  const follow = (event) => { dot.style.translate = `${event.clientX}px ${event.clientY}px`; };
  addEventListener("pointermove", follow, true);
}"""
"""Screenshots leave the mouse pointer out, so a ring stands in for it."""


def record(visitor: Visitor) -> list[Image.Image]:
    """Drag a point, then the weights, then step through training from there."""
    frames: list[Image.Image] = []

    def shoot(times: int = 1) -> None:
        visitor.page.wait_for_timeout(150)
        frames.extend([Image.open(io.BytesIO(visitor.page.screenshot())).convert("RGB")] * times)

    def drag(panel: str, *stops: list[float]) -> None:
        with visitor.holding(panel, stops[0]):
            for start, end in pairwise(stops):
                for at in np.linspace(start, end, 11)[1:]:
                    visitor.page.mouse.move(*visitor.pixel(panel, at))
                    shoot()
        visitor.settle()
        shoot(4)

    visitor.page.evaluate(POINTER)
    point = visitor.probe("x")[:2].tolist()
    drag("data", point, [0.9, -0.6], [2.2, -0.9])
    drag("weights", visitor.probe("handle").tolist(), [0.2, 1.9], [-0.3, 0.6])
    for _ in range(16):
        visitor.press("Step")
        shoot(2)
    shoot(10)
    return frames


def save(visitor: Visitor, name: str) -> None:
    """A screenshot in 255 colours, which keeps the repository small."""
    picture = Image.open(io.BytesIO(visitor.page.screenshot())).convert("RGB")
    picture.quantize(255, Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


def open_wine(visitor: Visitor) -> Visitor:
    """Fill the Open dialog with scikit-learn's table of wines."""
    content = load_wine(as_frame=True).frame.to_csv(index=False).encode()
    visitor.press("Open").page.locator("input[type=file]").set_input_files(
        {"name": "wine.csv", "mimeType": "text/csv", "buffer": content}
    )
    visitor.page.get_by_role("img", name="Scatter plot").wait_for()
    visitor.page.locator('[data-test-script-state="notRunning"]').wait_for()
    visitor.page.get_by_role("dialog").get_by_text("Standardise").wait_for()
    visitor.page.get_by_text("Features (one or two)").wait_for()
    return visitor.settle()


def point_at_one(visitor: Visitor) -> Visitor:
    """Rest the pointer on an example near the boundary, whose line then crosses weight space."""
    points = visitor.probe("x").reshape(-1, 2)
    nearest = points[np.linalg.norm(points - [0.5, 0.9], axis=1).argmin()]
    return visitor.hover("data", nearest.tolist()).settle()


def draw(visitor: Visitor) -> Visitor:
    """Add a few points to a dataset, and rest the pointer on the last."""
    spots = [[-1.9, 2.4], [2.4, -1.0], [1.8, -0.6]]
    for spot in spots:
        visitor.click("data", spot)
    return visitor.hover("data", spots[-1]).settle()


def open_figure(visitor: Visitor) -> Visitor:
    """Open Export → Figure, and wait for the figure."""
    visitor.stage.get_by_text("Export", exact=True).click()
    visitor.press("Figure").page.locator('.figure-sheet[aria-busy="false"]').wait_for()
    visitor.page.wait_for_timeout(500)  # it fades in
    return visitor


def main() -> None:
    """Write all the pictures into docs/pictures."""
    FOLDER.mkdir(exist_ok=True)
    with serve() as server, chromium() as browser:
        visitor = Visitor(browser, server.url)
        for name, address in SCREENSHOTS.items():
            save(visitor.open(address), name)
        save(point_at_one(visitor.open("/?data=blobs")), "playground")
        save(open_wine(visitor.open("/?data=blobs")), "open")
        save(open_figure(visitor.open("/?data=blobs")), "exporting")
        pinned = visitor.open("/?data=overlapping&rate=0.5&steps=60&panels=progress").press("Pin")
        save(pinned.type("Rate value", 0.05).press("Training settings"), "training")
        save(draw(visitor.open("/?data=blobs")), "drawing")
        projector = Visitor(browser, server.url, **SCREENS["projector"].options)
        save(projector.open("/geometry?tab=perceptron&mode=present"), "presenting")
        frames = record(Visitor(browser, server.url).open("/?rate=0.4").press("Training settings"))
    palette = frames[len(frames) // 2].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FOLDER / "playground.gif", save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


if __name__ == "__main__":
    main()
