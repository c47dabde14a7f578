"""The pages. Each module has one function, `compose(scene) -> View`, and is imported on first use."""

from dataclasses import dataclass
from importlib import import_module

from playground.scene import Scene
from playground.stage.layout import View

__all__: list[str] = []


@dataclass(frozen=True)
class Page:
    """Data follows a person between pages of one `kind`."""

    title: str
    kind: str = "classes"


PAGES = {
    "home": Page("Playground"),
    "geometry": Page("Geometry"),
    "features": Page("Features"),
    "losses": Page("Losses"),
    "multiclass": Page("Multiclass"),
    "regression": Page("Regression", "values"),
    "numerics": Page("Numerics"),
    "lessons": Page("Lessons", "lessons"),
}


def compose(scene: Scene) -> View:
    """What the scene's page shows."""
    view: View = import_module(f"pages.{scene.page}").compose(scene)
    return view
