"""`playground.figure`: every panel converts, and its traces hold the numbers that the stage shows."""

import json
import re
import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression

from core import Dataset
from playground import figure
from playground.figures.figure import CONVERTERS, figure_of
from playground.figures.sheet import FAILED, figure_sheet
from playground.figures.style import COLORS, SIZES, TYPE_SIZES, Style
from playground.library import scene_at
from playground.scene import Scene
from playground.scene.points import Points
from playground.site import compose
from playground.stage import WEB, marks
from scripts.servers import ROOT
from tests.lessons.places import PLACES
from tests.playground.evaluating import evaluator, every_tab, panels_of
from tests.playground.replay import needs_node, run_node

NAMES = ['<a href="x">$a$</a>', "</script>%{x} &amp;"]
"""Plotly would read a link, maths, a field and an entity in these, and a page would end its script."""


def link_of(scene):
    return f"/{scene.page}?tab={scene.chosen['tab']}"


def named(made, name):
    return [trace for trace in made.data if trace.name == name and trace.type != "bar"]


def places(traces, letters="xy"):
    found = [np.column_stack([trace[letter] for letter in letters]) for trace in traces]
    found = np.vstack([np.empty((0, len(letters))), *found]).astype(float)
    return found[np.isfinite(found).all(axis=1)]


def is_among(wanted, found, unit):
    return all((np.abs(found - each) <= 1e-9 * unit).all(axis=1).any() for each in wanted)


def covers(region, spot):
    """Whether a filled trace covers a position, by counting the edges that a ray from it crosses."""
    corners, crossings = np.column_stack([region.x, region.y]) - spot, 0
    for ring in np.split(corners, np.flatnonzero(np.isnan(corners[:, 0]))):
        ring = ring[np.isfinite(ring[:, 0])]
        for (x, y), (next_x, next_y) in zip(ring, np.roll(ring, -1, axis=0), strict=True):
            crossings += (y > 0) != (next_y > 0) and x + (next_x - x) * y / (y - next_y) > 0
    return crossings % 2 == 1


def own_scene(tmp_path):
    x, t = [(0, 1), (1, 0), (2, 3), (3, 2)], [0, 0, 1, 1]
    points = Points.of(
        Dataset.of_classes(x, t), classes=tuple(NAMES), axes=tuple(NAMES), target=NAMES[0], own=True
    )
    file = tmp_path / "scene.json"
    about = {"format": "linear-playground-scene", "version": 1}
    file.write_text(json.dumps(Scene("home").with_points(points).to_json() | about))
    return file


def test_every_kind_of_mark_has_a_converter():
    kinds = {
        each.kind for each in vars(marks).values() if isinstance(each, type) and hasattr(each, "kind")
    }
    assert kinds - {"label"} <= set(CONVERTERS)


@pytest.mark.sweep
@every_tab
def test_every_panel_holds_the_evaluators_numbers(tab):
    view = compose(tab)
    for panel in panels_of(view):
        made = figure(f"{link_of(tab)}&hide=none", panel.name, flat=True)  # with every layer
        window = [*made.layout.xaxis.range, *made.layout.yaxis.range]
        found = places(trace for trace in made.data if trace.type == "scatter")
        for j, axis in enumerate((panel.x, panel.y)):
            if axis and axis.log:
                found[:, j] = np.log10(found[:, j])
        assert len(found) and all(trace.name for trace in made.data)
        unit = np.diff(window)[::2]
        value, finer = (
            evaluator(tab, view, **{f"window:{panel.name}": window, f"pixel:{panel.name}": pixel}).value
            for pixel in (unit / 400, unit / (800, 500))
        )
        for mark in panel.marks:
            if mark.probe or not isinstance(
                mark, marks.Dots | marks.Path | marks.Area | marks.Segments
            ):
                continue
            for formula in (getattr(mark, name) for name in mark.arrays):
                at = value(formula).reshape(-1, 2)
                drawn = np.isfinite(at).all(axis=1) & (np.abs(at) < 300).all(axis=1)
                for option in (mark.show, mark.where, mark.opacity):
                    drawn = drawn & (True if option is None else value(option).ravel() > 0.01)
                # What is measured in pixels, such as the length of an arrow, follows the figure's size.
                if np.array_equal(at, finer(formula).reshape(-1, 2), equal_nan=True):
                    at = np.broadcast_to(at, (len(drawn), 2))[drawn]
                    assert is_among(at[:: 1 + len(at) // 50], found, unit), (panel.name, mark.kind)


@pytest.mark.sweep
@every_tab
def test_a_whole_tab_converts_on_other_data_and_in_every_size(tab):
    for data, size in zip(("xor", "moons", "and", "blobs"), SIZES, strict=True):
        scene = tab.but(data=data, steps=20, test=0.3)
        with np.errstate(all="ignore"):
            view = compose(scene)
        if names := [panel.name for panel in panels_of(view)]:
            made = figure_of(scene, view, names, Style(size=size, greyscale=data == "moons"), {})
            assert made.layout.width == SIZES[size].width and made.data


@pytest.mark.sweep
@pytest.mark.parametrize(("size", "points"), list(product(SIZES, (TYPE_SIZES[0], TYPE_SIZES[-1]))))
def test_the_smallest_and_the_largest_type_fit_every_size(size, points):
    made = figure("/", size=size, type_size=points, title="A long title " * 12)
    assert made.layout.font.size == approx(points * 4 / 3)
    assert len(named(made, "Boundary")) == 1


def test_data_space_agrees_with_scikit_learn():
    link = "/?data=overlapping&penalty=l2&alpha=0.1&steps=2000"
    points, made = scene_at(link).points, figure(link, "data")
    model = LogisticRegression(C=1 / (2 * 0.1 * len(points)), tol=1e-10).fit(points.x, points.t)
    assert model.decision_function(places(named(made, "Boundary"))) == approx(0, abs=1e-3)
    for k in (0, 1):
        (examples,) = named(made, f"Class {k}")
        assert examples.showlegend and np.array_equal(places([examples]), points.x[points.t == k])
        names = re.findall(r"<br>([^=]+) = ", examples.hovertemplate)
        numbers = dict(zip(names, examples.customdata.T[1:], strict=True))
        assert numbers["score z"] == approx(model.decision_function(places([examples])), abs=1e-3)
    for spot in points.x[np.abs(model.decision_function(points.x)) > 0.1]:
        regions = [trace for trace in made.data if trace.type == "scatter" and trace.fill]
        over = {region.name for region in regions if covers(region, spot)}
        assert over == {f"Predicts class {model.predict([spot])[0]:.0f}"}


def test_regions_are_shapes_and_never_pixels():
    for link in ("/", "/features", "/multiclass"):
        made = figure(link)
        assert {trace.type for trace in made.data if trace.x[0] is not None} == {"scatter"}
        assert (
            any(trace.type == "scatter" and trace.fill for trace in made.data)
            and not made.layout.images
        )


@pytest.mark.parametrize(
    "link", ["/geometry?tab=cone", "/features?tab=lift", "/regression?data=correlated"]
)
def test_solids_are_true_3d_figures(link):
    (panel,) = (each for each in panels_of(compose(scene_at(link))) if each.solid)
    assert {trace.type for trace in figure(link, panel.name).data} == {"scatter3d", "mesh3d"}


def test_the_cones_path_is_the_perceptrons_and_its_body_gets_every_example_right():
    made = figure("/geometry?tab=cone&data=and", "cone")
    path = places(named(made, "Training")[:1], "xyz")
    assert np.vstack([path[0], path[-1]]) == approx(np.array([(0, 0, 0), (-4, 3, 2)]), abs=1e-9)
    signed = np.array([(-1, 0, 0), (-1, 0, -1), (-1, -1, 0), (1, 1, 1)])
    body = places(named(made, "All right"), "xyz")
    assert len(body) and (body @ signed.T > -1e-9).all()


def test_the_cones_box_holds_its_corners_and_its_tip_is_hollow():
    made = figure("/geometry?tab=cone&data=and", "cone")
    scene, body = made.layout.scene, places(named(made, "All right"), "xyz")
    low, high = np.transpose([scene[f"{letter}axis"].range for letter in "xyz"])
    assert (low < body).all() and (body < high).all()
    inside, ring = (trace.marker for trace in named(made, "Dots"))
    assert (inside.color, ring.symbol, ring.line.width) == ("rgba(255,255,255,1)", "circle-open", 0)


def test_the_step_the_layers_and_the_selection_are_the_links():
    weights = compose(scene_at("/")).experiment.run.thetas[3, 1:]
    assert places(named(figure("/?step=3", "weights"), "Weights"))[0] == approx(weights)
    assert named(figure("/", "weights"), "Equal cost")
    assert not named(figure("/?hide=contours", "weights"), "Equal cost")
    picked = scene_at("/").points.x[5]
    counts = [
        (places(figure(link, "data").data) == picked).all(axis=1).sum() for link in ("/", "/?pick=5")
    ]
    assert counts == [1, 2]


def test_greyscale_has_no_colour_and_keeps_the_classes_apart():
    made = figure("/multiclass", greyscale=True)
    colours = re.findall(r"rgba?\((\d+),(\d+),(\d+)", made.to_json())
    assert len(colours) > 20 and all(len(set(colour)) == 1 for colour in colours)
    assert len({named(made, f"Class {k}")[0].marker.symbol for k in range(3)}) == 3


@needs_node
def test_the_colours_are_the_screens():
    program = f"""
    import {{ Theme }} from "{(WEB / "ui/theme.js").as_uri()}";
    globalThis.getComputedStyle = () => ({{ color: "rgb(0, 0, 0)" }});
    const light = new Theme(null, () => [...Array(10).keys()]);
    const names = [...Object.keys(light.named), ...Array.from({{ length: 10 }}, (_, k) => "class" + k)];
    console.log(JSON.stringify(Object.fromEntries(names.map((name) => [name, light.color(name)]))));
    """
    assert run_node(program) == COLORS


def test_a_scene_file_gives_a_figure_in_which_names_stay_text(tmp_path):
    file = own_scene(tmp_path)
    made = figure(file, title=NAMES[0])
    assert made.to_json() == figure(str(file), title=NAMES[0]).to_json()
    assert made.layout.xaxis.title.text == '&lt;a href="x"&gt;&#36;a&#36;&lt;/a&gt;'
    everything = json.dumps(json.loads(made.to_json()))
    assert not any(part in everything for part in ("<a", "</script", "$", "%{x}"))


def legend_of(made):
    listed = sorted(
        (trace for trace in made.data if trace.showlegend), key=lambda each: each.legendrank
    )
    return [trace.name.replace("<br>", " ") for trace in listed]


def test_the_legend_leaves_out_what_is_labelled_and_what_colour_says():
    made = figure("/geometry?tab=region&data=not")
    assert legend_of(made) == ["Class 0", "Class 1", "Boundary", "Weights", "All right"]
    assert {"b ≥ 0", "b + w₁ &lt; 0"} <= {each.text for each in made.layout.annotations}
    assert "Ruled out by the newest point" in legend_of(figure("/geometry?tab=region&data=not&added=1"))
    assert not {"Best fit", "All right", "Loss for class 0"} & set(legend_of(figure("/")))
    ten = legend_of(figure("/multiclass?classes=10&n=100&test=0.3&steps=20", "data"))
    assert ten[:11] == [*(f"Class {k}" for k in range(10)), "Test example"] and len(ten) <= 14


def test_the_legend_keeps_what_nothing_else_explains():
    assert {"Lines of class 0", "Lines of class 1"} <= set(legend_of(figure("/?hide=none", "weights")))
    assert "Predicts class 2" in legend_of(figure("/multiclass", "data", greyscale=True))


@pytest.mark.parametrize("size", SIZES)
def test_a_tables_cells_stay_in_their_rows(size):
    made = figure("/multiclass?classes=10&n=100&steps=20", size=size)
    cells = [each for each in made.layout.annotations if each.yref == "y3" and each.y <= 0]
    low, high = made.layout.yaxis3.range
    row = made.layout.height * np.ptp(made.layout.yaxis3.domain) / (high - low)
    assert len(cells) == 50 and {each.xshift for each in cells} == {0}
    assert len({each.yshift for each in cells}) == 2 and max(each.yshift for each in cells) < row / 2


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Loss for $t=1$", "Loss for <i>t</i> = 1"),
        (r"$-x_1^2 + \alpha$", "−<i>x</i><sub>1</sub><sup>2</sup> + <i>α</i>"),
        (r"$\frac{1}{2}\mathbf{w}$, $\frac{1}{1+z}$", "½<b>w</b>, 1/(1 + <i>z</i>)"),
        (r"$\hat{y} \le \sqrt{2}$", "<i>y\u0302</i> ≤ √2"),
        (r"$z<0$ $\text{<a>}$", "<i>z</i> &lt; 0 &lt;a&gt;"),
        (r"From $5 to $10, \$a\$", "From &#36;5 to &#36;10, &#36;a&#36;"),
    ],
)
def test_a_title_takes_maths(typed, shown):
    assert figure("/?data=and", "loss", title=typed).layout.title.text.replace("\xa0", " ") == shown


def test_axes_can_be_renamed():
    layout = figure("/", ["data", "weights"], axes={"weights": [None, "$v$"]}).layout
    names = [layout[axis].title.text for axis in ("xaxis", "yaxis", "xaxis2", "yaxis2")]
    assert names == ["x₁", "x₂", "w₁", "<i>v</i>"]
    cone = {"link": "/geometry?tab=cone", "panel": "cone", "axes": ["bias", None, "height"]}
    assert figure(**cone).layout.scene.zaxis.title.text == "height"
    assert {"bias", "w₁", "height"} <= {
        each.text for each in figure(**cone, flat=True).layout.annotations
    }


@pytest.mark.sweep
@pytest.mark.parametrize("place", PLACES, ids=lambda place: f"{place.lesson.name}-{place.number}")
def test_every_plot_of_every_lesson_converts(place):
    assert figure(f"/lessons?lesson={place.lesson.name}&slide={place.number}").data


def test_a_whole_address_gives_the_same_figure():
    whole = figure("https://example.org/course/geometry?tab=cone", "data")
    assert whole.to_json() == figure("/geometry?tab=cone", "data").to_json()


@pytest.mark.parametrize(
    ("link", "options", "message"),
    [
        ("/", {"panel": "weight"}, "no panel called “weight”. The panels are: data, weights, loss."),
        ("/geometri", {}, "no page called “geometri”. The pages are: home, topics, geometry"),
        ("/?alpha=much", {}, "alpha"),
        ("/geometry?data=line", {}, "This view has no plots."),
        ("/", {"size": "poster"}, "one of: slide, half slide, column, page"),
        ("/", {"axes": ["a"]}, "The panel “data” has 2 axes, so give 2 names"),
        ("/", {"axes": {"dta": ["a", "b"]}}, "no panel called “dta”"),
        ("/", {"title": r"$\alpa=1$"}, r"The maths “\alpa=1” cannot be set"),
        ("/", {"title": "$x^$"}, "The maths “x^” cannot be set"),
        ("/", {"type_size": 0}, "from 6 to 32 points"),
    ],
)
def test_a_mistake_is_named(link, options, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        figure(link, **options)


def test_the_sheet_shows_the_screens_window_and_says_when_it_cannot():
    scene = scene_at("/")
    wanted = {"panels": ["data"], "windows": {"data": [0, 2, 1, 2]}, "style": {"size": "column"}}
    layout = json.loads(figure_sheet(scene, compose(scene), wanted)["figure"])["layout"]
    assert layout["xaxis"]["range"] + layout["yaxis"]["range"] == approx([0, 2, 1, 2])
    assert figure_sheet(scene, compose(scene), wanted | {"panels": ["gone"]})["problem"] == FAILED


def test_plotly_is_not_imported_until_a_figure_is_asked_for():
    code = """import sys, playground
assert not {"plotly", "numpy", "streamlit"} & set(sys.modules)
import playground.server.response
assert "playground.figures.figure" not in sys.modules
assert playground.figure("/", "data").data and "streamlit" not in sys.modules"""
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


def test_the_bands_of_many_errors_end_where_the_errors_are_that_many():
    scene = scene_at("/?data=overlapping&n=10000&loss=zero_one&steps=0")
    view = compose(scene)
    (panel,) = (each for each in panels_of(view) if each.name == "weights")
    (tally,) = (mark for mark in panel.marks if isinstance(mark, marks.Tally))
    planes = evaluator(scene, view).value(tally.planes).reshape(-1, 3)
    made = figure_of(scene, view, ["weights"], Style(), {"weights": (-3, 3, -3, 3)})
    corners = places(named(made, tally.legend or tally.layer.title))
    inner = corners[(np.abs(corners) < 2.9).all(axis=1)][::7]
    twentieths = 20 * np.mean(planes[:, :2] @ inner.T + planes[:, 2:] < 0, axis=0)
    assert len(inner) > 100 and np.quantile(np.abs(twentieths - twentieths.round()), 0.9) < 0.03
