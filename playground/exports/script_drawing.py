"""The end of every exported script: what the weights `theta` predict, drawn with Plotly."""

import inspect

from playground.experiments.experiment import Experiment
from playground.experiments.shown import Shown
from playground.exports.script_features import plain_feature_lines
from playground.exports.script_parts import function, score_lines, sides_line, title_of
from playground.exports.script_reports import reports
from playground.figures.dots import SYMBOLS
from playground.figures.lettering import literal
from playground.figures.style import COLORS


def drawing(fit: Shown, with_sklearn: bool = False, scores: str = "") -> str:
    """Source that defines `scores`, `predict` and `figure`. Run as a program, it shows the figure.

    A model whose scores do not come from `theta` gives the source of its own `scores`.
    """
    experiment = fit.experiment
    points = experiment.points
    sets = '("Training", x, target, "")'
    if experiment.is_test.any():
        sets += ', ("Test", x_test, target_test, "-open")'
    every = "np.vstack([x, x_test])" if experiment.is_test.any() else "x"
    level = experiment.coding.threshold if fit.threshold is None else fit.threshold
    picture = (
        _regions(experiment, level) if points.classes else _CURVE if points.inputs == 1 else _SURFACE
    )
    lines = [
        f"examples = [{sets}]",
        f"low, high = {every}.min(axis=0), {every}.max(axis=0)",
        "room = np.where(high > low, 0.08 * (high - low), 1)",
        "ticks = np.linspace(low - room, high + room, 300).T",
        'axes = [literal(name) for name in [*names["features"], names["target"]]]',
        f'figure = go.Figure(layout={{"title": {title_of(fit)!r}, "template": "simple_white"}})',
        *picture,
        'if __name__ == "__main__":',
        "    figure.show()",
    ]
    imports = "# The rest draws the result.\nimport html\n\nimport plotly.graph_objects as go"
    parts = [
        scores or _scores(experiment),
        _predict(experiment, level),
        *reports(fit, with_sklearn),
        imports,
        inspect.getsource(literal).strip(),
    ]
    return "\n\n\n".join([*parts, "\n".join(lines)]) + "\n"


def _scores(experiment: Experiment) -> str:
    lines = [
        '"""A row of scores z for each row of inputs."""',
        *plain_feature_lines(experiment),
        "X = np.column_stack([np.ones(len(x)), phi])",
        *score_lines(experiment.model, "X"),
        "return z",
    ]
    if any(feature.typed for feature in experiment.features):
        quiet = '@np.errstate(all="ignore")  # where a feature is undefined, the score is NaN'
        return f"{quiet}\n{function('scores(x)', lines)}"
    return function("scores(x)", lines)


def _predict(experiment: Experiment, threshold: float) -> str:
    coding = experiment.coding
    if coding.scheme == "values":
        return function("predict(x)", ["return scores(x)[:, 0]"])
    if coding.scheme == "binary":
        return function("predict(x)", [f"return (scores(x)[:, 0] >= {threshold:.15g}).astype(int)"])
    lines = ["standing = scores(x)"]
    if coding.scheme == "ovo":
        lines = [
            *sides_line(experiment),
            f"z = scores(x) - {coding.threshold:g}" if coding.threshold else "z = scores(x)",
            "votes = (np.where(z >= 0, 1, -1)[:, None] == sides).sum(axis=2)",
            "standing = np.where(votes == votes.max(axis=1, keepdims=True), z @ sides.T, -np.inf)",
        ]
    last = f"return {coding.classes - 1} - standing[:, ::-1].argmax(axis=1)"
    return function("predict(x)", [*lines, f"{last}  # a tie goes to the later class"])


def _regions(experiment: Experiment, threshold: float) -> list[str]:
    """Each class's region and examples. With one input, the examples stand on a line."""
    coding, is_flat = experiment.coding, experiment.points.inputs == 1
    first_input = "[:, :1]" if is_flat else ""
    numbers = experiment.points.symbol_order[: coding.classes]
    colors = [COLORS[f"class{k}"] for k in numbers]
    symbols = [list(SYMBOLS.values())[k][0] for k in numbers]
    lines = [
        f"colors = {colors!r}".replace("'", '"'),
        f"symbols = {symbols!r}".replace("'", '"'),
        f"across, up = {'ticks[0], np.array([-1, 1])' if is_flat else 'ticks'}",
        f"grid = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2){first_input}",
        "answers = np.where(np.isfinite(scores(grid)).all(axis=1), predict(grid), np.nan)",
        "figure.add_heatmap(",
        "    x=across, y=up, z=answers.reshape(len(up), -1), zmin=0, zmax=len(colors) - 1,",
        '    colorscale=colors, opacity=0.2, showscale=False, hoverinfo="skip",',
        ")",
    ]
    if coding.scheme == "binary":
        level = f"{threshold:.15g}"
        lines += [
            "figure.add_contour(",
            '    x=across, y=up, z=scores(grid).reshape(len(up), -1), name="Boundary",',
            f'    contours={{"type": "constraint", "value": {level}}},',
            '    line={"color": "black", "width": 2}, hoverinfo="skip",',
            ")",
        ]
    height = "0 * at[t == k, 0]" if is_flat else "at[t == k, 1]"
    upright = "yaxis_visible=False" if is_flat else "yaxis_title=axes[1]"
    tested = experiment.is_test.any()
    name = 'f"{kind}, class {literal(name)}"' if tested else 'f"Class {literal(name)}"'
    return [
        *lines,
        "for kind, at, t, hollow in examples:",
        '    for k, name in enumerate(names["classes"]):',
        "        figure.add_scatter(",
        f'            x=at[t == k, 0], y={height}, mode="markers",',
        f"            name={name},",
        '            marker={"color": colors[k], "symbol": symbols[k] + hollow, "size": 9},',
        "        )",
        f"figure.update_layout(xaxis_title=axes[0], {upright})",
        "figure.update_layout(xaxis_range=across[[0, -1]], yaxis_range=up[[0, -1]])",
    ]


_CURVE = [
    "for kind, at, t, hollow in examples:",
    f'    marker = {{"color": "{COLORS["class1"]}", "symbol": "circle" + hollow, "size": 9}}',
    '    figure.add_scatter(x=at[:, 0], y=t, mode="markers", name=kind, marker=marker)',
    f'line = {{"color": "{COLORS["accent"]}", "width": 3}}',
    'figure.add_scatter(x=ticks[0], y=predict(ticks.T), name="Fit", line=line)',
    "# A polynomial can swing far away, so the axis follows the examples.",
    "heights = np.concatenate([t for _, _, t, _ in examples])",
    "margin = 0.2 * np.ptp(heights) or 1",
    "figure.update_yaxes(range=[heights.min() - margin, heights.max() + margin])",
    "figure.update_layout(xaxis_title=axes[0], yaxis_title=axes[1])",
]


_SURFACE = [
    "across, up = ticks[:, ::5]",
    "grid = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)",
    "figure.add_surface(",
    '    x=across, y=up, z=predict(grid).reshape(len(up), -1), name="Fit", showlegend=True,',
    f'    colorscale=["{COLORS["accent"]}"] * 2, opacity=0.4, showscale=False,',
    ")",
    "for kind, at, t, hollow in examples:",
    f'    marker = {{"color": "{COLORS["class1"]}", "symbol": "circle" + hollow, "size": 4}}',
    "    x1, x2 = at.T",
    '    figure.add_scatter3d(x=x1, y=x2, z=t, mode="markers", name=kind, marker=marker)',
    'figure.update_scenes(camera_eye={"x": 1.1, "y": -1.9, "z": 0.8}, aspectmode="cube")',
    'figure.update_layout(template="plotly_white", margin={"t": 50, "b": 0})',
    "figure.update_scenes(xaxis_title=axes[0], yaxis_title=axes[1], zaxis_title=axes[2])",
]
