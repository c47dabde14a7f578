"""What a notebook or a script can ask of the app, with no browser and no server."""

import html
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TypeAlias
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from playground.charts.layers import PATH
from playground.figures.figure import figure_of, panels_of
from playground.figures.style import Style
from playground.formulas.evaluator import evaluator_for
from playground.live_pages import live_page_of, page_of_steps
from playground.scene import Scene, brief
from playground.scene.arrays import numbers_from, points_from
from playground.scene.link import read_file, read_link
from playground.scene.notation import NOTATION
from playground.scene.settings import STANDARDIZE, START
from playground.scene.viewing import HIDE, PANELS
from playground.sequences.marking import whole_table
from playground.sequences.playing import expanded
from playground.sequences.reading import is_sequence, read_sequence
from playground.sequences.submissions import submissions_in
from playground.site import PAGES, PLOT_PAGES, compose
from playground.tabs.page import tab_of
from playground.tabs.privacy import for_export

Link: TypeAlias = str | PathLike[str]
Data: TypeAlias = tuple[ArrayLike, ArrayLike]


def scene_at(link: Link) -> Scene:
    """The scene of a link, or of a scene file given by its path. A ValueError names any fault."""
    if _is_file(link):
        scene = read_file(Path(link).read_bytes())
        _check_page(scene.page)
        return expanded(scene)
    address = urlsplit(str(link).strip())
    query = dict(parse_qsl(address.query, keep_blank_values=True))
    last = address.path.rstrip("/").rpartition("/")[2]
    # A whole address may lead to a host's own path, and Hugging Face names the page in the query.
    is_hosts_own = bool(address.netloc) and last not in PAGES
    page = query.pop("page", None) or ("home" if is_hosts_own or not last else last)
    _check_page(page)
    scene, problems = read_link(page, query)
    if problems:
        raise ValueError(" ".join(problem.split(", so ")[0].rstrip(".") + "." for problem in problems))
    return expanded(scene)


def _is_file(link: Link) -> bool:
    return not isinstance(link, str) or (link.lower().endswith(".json") and "?" not in link)


def _check_page(name: str) -> None:
    if name not in PAGES:
        raise ValueError(f"There is no page called “{brief(name)}”. The pages are: {', '.join(PAGES)}.")


def _scene_with(link: Link, data: Data | None, weights: ArrayLike | None) -> Scene:
    """The link's scene, with a notebook's own examples and weights in place of the link's."""
    scene = scene_at(link)
    if data is None and weights is None:
        return scene
    scene = scene.resolved.but(notation=scene[NOTATION])  # of a lesson's step, its scene
    if scene.page not in PLOT_PAGES:
        raise ValueError("This link has no plots, so it takes no data and no weights.")
    if data is not None:
        scene = _with_data(scene, data)
    return scene if weights is None else _with_weights(scene, weights)


def _with_data(scene: Scene, data: Data) -> Scene:
    kind = PAGES[scene.page].kind
    points = points_from(data, as_classes=kind != "values")
    scene = scene.with_points(points)
    if kind == "classes" and len(points.classes or ()) > 2 and tab_of(scene).accepts(scene.resolved):
        raise ValueError(
            f"y holds {len(points.classes or ())} classes, and this tab takes two. "
            "Use the link “/multiclass”."
        )
    if points.is_badly_scaled() and not scene.has(STANDARDIZE):
        return scene.but(standardize=True)
    return scene


@np.errstate(all="ignore")
def _with_weights(scene: Scene, weights: ArrayLike) -> Scene:
    given, tab = numbers_from("weights", weights), tab_of(scene)
    if tab.refusal(scene.resolved):
        return scene  # the data is at fault, which the caller reports
    view = compose(scene.but(step=0))
    if START not in tab.uses or "theta" not in view.probes:
        raise ValueError(f"The tab “{tab.title}” finds its own weights, so it takes none.")
    size = evaluator_for(scene.resolved).value(view.probes["theta"]).size
    model = view.experiment.model if view.experiment else None
    scores = model.outputs if model and not model.hidden else 1
    if scores == 1:
        shapes, order = [(size,), (1, size), (size, 1)], "the bias b first, and then the weights"
    else:
        shapes, order = [(scores, size // scores), (size,)], "a row (b, w₁, …) for each score"
    if given.shape not in shapes:
        raise ValueError(f"weights has shape {given.shape}, and must have shape {shapes[0]}: {order}.")
    return scene.but(start=given.ravel().tolist(), step=0)


def figure(
    link: Link = "/",
    panel: str | Sequence[str] | None = None,
    *,
    title: str | None = None,
    size: str = "page",
    type_size: float | None = None,
    legend: bool = True,
    greyscale: bool = False,
    flat: bool = False,
    data: Data | None = None,
    weights: ArrayLike | None = None,
    axes: Sequence[str | None] | Mapping[str, Sequence[str | None]] = (),
) -> go.Figure:
    """A panel as a Plotly figure; or several side by side; or, by default, all that the tab has.

    `link` is such as "/geometry?tab=cone", a whole address, or the path of a scene file. `size` is
    "slide", "half slide", "column" or "page", and `type_size` is in points. A lone panel has its own
    title, unless one is given. With `flat`, a 3-D panel is drawn as lines on the page, which stay sharp
    in print. `axes` renames the first panel's axes, or as a dict those of the panels that it names.
    A title and those names can hold `$maths$`.

    `data` is (X, y), as arrays or pandas, where X has one or two columns. `weights` are the bias and
    then a weight for each feature, in X's own units; with several scores, such a row for each.

    Raises ValueError for a link that cannot be read whole, for data or weights of a wrong shape, and
    for a wrong panel name, with the list of right ones.
    """
    scene = for_export(_scene_with(link, data, weights))
    if weights is not None:  # the app's own training did not lead to them
        scene = scene.but(hide=f"{PATH.name},{scene[HIDE]}")
    asked = [panel] if isinstance(panel, str) else list(panel or ())
    scene = scene.but(panels=[name for name in PANELS.options if name in (*asked, *scene[PANELS])])
    with np.errstate(all="ignore"):
        view = compose(scene)
    names = asked or list(panels_of(view))
    if not isinstance(axes, Mapping):
        axes = dict.fromkeys(names[:1] if len(axes) else [], axes)
    style = Style(title, size, type_size, legend, greyscale, flat, axes)
    return figure_of(scene, view, names, style, {})


def live_page(link: Link = "/", *, data: Data | None = None, weights: ArrayLike | None = None) -> str:
    """A scene as one HTML file that needs no server and no network. The arguments are `figure`'s.

    All that the browser can work out by itself goes on working, and other controls are left out. The
    link of a lesson, or the link or the file of a sequence, gives all its steps. With `data` or
    `weights` it gives only the scene of one step.

    Raises ValueError for a link that cannot be read whole, for a scene with nothing to show, and for
    homework.
    """
    is_whole_file = data is None and weights is None and _is_file(link)
    if is_whole_file and is_sequence(content := Path(link).read_bytes()):
        return page_of_steps(read_sequence(content))
    return live_page_of(for_export(_scene_with(link, data, weights)))


@dataclass(frozen=True)
class LivePage:
    """A live page, which a notebook shows in a frame that is `height` pixels high."""

    page: str = field(repr=False)
    height: int

    def _repr_html_(self) -> str:
        size = f'width="100%" height="{self.height}" style="border:0"'
        return f'<iframe srcdoc="{html.escape(self.page)}" title="Linear Playground" {size}></iframe>'


def show(
    link: Link = "/", *, data: Data | None = None, weights: ArrayLike | None = None, height: int = 720
) -> LivePage:
    """As the last line of a notebook's cell, this shows `live_page` there, `height` pixels high."""
    return LivePage(live_page(link, data=data, weights=weights), int(height))


@np.errstate(all="ignore")
def mark(sequence_file: str | PathLike[str], *files: str | PathLike[str]) -> pd.DataFrame:
    """The marks for the hand-in codes in some files, as the app's Mark the codes gives them.

    `sequence_file` is the homework's own file, with its keys. The `files` are what a learning platform
    gives: a zip, xlsx, CSV, HTML or text. There is a row for each student: `name`, `total`, `out of`,
    `note`, a mark and an answer for each step, `file`, `line`, and then the cells of the row that the
    code came from, as text. Where no code could be marked, `total` is missing and `note` says why.

    Raises ValueError for a file that cannot be read or is too large, and if there is no code.
    """
    sequence = read_sequence(Path(sequence_file).read_bytes())
    handed_in = submissions_in([(Path(each).name, Path(each).read_bytes()) for each in files])
    headings, rows = whole_table(sequence, handed_in)
    whole_numbers = ["total", "out of", "line", *(f"step {name}" for name in sequence.columns)]
    return pd.DataFrame(rows, columns=headings).astype(dict.fromkeys(whole_numbers, "Int64"))
