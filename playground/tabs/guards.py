"""When a scene does not suit a page: a sentence, and a way on in one click. Undo leads back."""

from dataclasses import replace
from typing import Literal

import numpy as np

from core.expressions.parser import ExpressionError
from core.expressions.typed_features import LARGEST
from core.expressions.typed_loss import CUSTOM
from core.features import Feature
from playground.charts.data_space import data_panel, examples
from playground.charts.live import LivePoints
from playground.experiments.typed_features import Undefined, typed_problem
from playground.formulas.formula import GRID
from playground.scene import Scene, counted
from playground.scene.kinds import FIELDS, Choice
from playground.scene.loss import loss_of, typing_error
from playground.scene.settings import DATA, EXPR, LOSS, TAB, TYPED
from playground.stage import marks
from playground.stage.controls import Button, text_box
from playground.stage.layout import Block, Caption, Panel, View, card, row, text
from playground.stage.text import Tagged, Toned, Words, say, tex
from playground.tabs.fits import live_points


def refusal(sentence: Words, *ways_on: Block) -> View:
    """A page that says why it cannot show the scene."""
    words = text(sentence, testid="refusal")
    return View([], [card("refusal", "", [words, row(*ways_on)], grow=0)])


def own_data() -> Block:
    """A button that goes to the page's default data."""
    return Button("Use this page's own data", {DATA: None})


def wrong_model(scene: Scene, wanted: str) -> View:
    """Refuse the scene's loss, which is not what is `wanted`."""
    return refusal(
        f"{LOSS.options[scene[LOSS]]} is not {wanted}.",
        Button("Use this page's own model", {LOSS: None}, primary=True),
    )


def readable_loss(scene: Scene, choice: Choice = LOSS) -> View | None:
    """If the `choice` is a typed loss, refuse text that is no loss, and point at the spot."""
    error = typing_error(scene) if scene[choice] == CUSTOM else None
    if error is None:
        return None
    return retype(scene, choice, str(error), _with_spot(error))


def _with_spot(error: ExpressionError) -> Words:
    """The typed text, with the spot at fault marked."""
    spot = Toned("bad", Tagged("typed-spot", error.text[error.start : error.end] or " "))
    return Tagged("typed-text", [error.text[: error.start], spot, error.text[error.end :]])


def retype(scene: Scene, choice: Choice, sentence: str, shown: Words = "") -> View:
    """Why a typed loss cannot be used, with its box."""
    ways_on = row(
        Button("Start from an example", {EXPR: None}, help="Replace this text by a loss that works."),
        Button("Use a built-in loss", {choice: None}, help="Your text is kept for later."),
    )
    words = [text(shown) if shown else None, text(sentence, testid="refusal")]
    children = [*words, text_box(scene, EXPR), text(EXPR.help), ways_on]
    points = live_points(scene)
    why = card("refusal", "This loss cannot be used yet", children, grow=1.3, help=EXPR.help)
    return View([], [why, data_panel("data", points, examples(points))])


def usable_typing(scene: Scene) -> View | None:
    """Refuse a typed loss or typed features that cannot be used."""
    return readable_loss(scene) or _usable_features(scene)


def _usable_features(scene: Scene) -> View | None:
    """Refuse text that is no feature, and a feature that is undefined at a point."""
    if (problem := typed_problem(scene)) is None:
        return None
    points = live_points(scene)
    remove = Button("Remove the typed features", {TYPED: None}, help="Undo brings them back.")
    if isinstance(problem, ExpressionError):
        words = [text(_with_spot(problem)), text(str(problem), testid="refusal")]
        panel = data_panel("data", points, examples(points))
    else:
        words = [text(_undefined_at(scene, problem), testid="refusal")]
        panel = _where_defined(points, problem.feature)
    children = [*words, text_box(scene, TYPED), text(TYPED.help), row(remove)]
    why = card("refusal", "This feature cannot be used yet", children, grow=1.3, help=TYPED.help)
    return View([], [why, panel])


def _undefined_at(scene: Scene, problem: Undefined) -> Words:
    feature, first, others = problem.feature, int(problem.rows[0]), len(problem.rows) - 1
    x = scene.points.x[first]
    is_large = LARGEST <= abs(feature.value(x[None])[0]) < np.inf
    return say(
        "{} is {} at point {}, where {}.{} Change the formula, or move or erase {}.",
        tex(feature.tex),
        "too large" if is_large else "undefined or infinite",
        f"{first + 1:,}",
        " and ".join(
            f"x{j} = {value:.6g}".replace("-", "−") for j, value in zip("₁₂", x, strict=False)
        ),
        f" It also fails at {counted(others, 'other point')}." if others else "",
        "these points" if others else "this point",
    )


def _where_defined(points: LivePoints, feature: Feature) -> Panel:
    """Data space, shaded where a feature has a value, with a ring round each point that has none."""
    fails = ~(np.abs(feature.value(points.x)) < LARGEST)
    defined = np.where(np.abs(feature.value(GRID)) < LARGEST, 0.5, np.nan)
    drawn = [
        marks.Shading(defined, [(0, "muted", 0.15), (1, "muted", 0.15)], 160, legend="Has a value"),
        marks.Dots(points.at, 3.5, ring=True, color="bad", where=fails, legend="Has no value"),
        *examples(points),
    ]
    key = "The feature has a value in the grey part. A {} marks a point where it has none."
    return data_panel("data", points, drawn, caption=Caption(say(key, Toned("bad", "red ring"))))


def suits(scene: Scene, kind: Literal["binary", "values"]) -> bool:
    """Whether the scene's loss fits two classes, or values."""
    return loss_of(scene).task in (kind, "either")


def classes(scene: Scene) -> View | None:
    """Refuse data that has values."""
    if scene.points.classes is not None:
        return None
    elsewhere = Button("Open it in Regression", scene=_data_of(scene).on("regression"), primary=True)
    return refusal("This data has values, and this page is about classes.", elsewhere, own_data())


def values(scene: Scene) -> View | None:
    """Refuse anything but values and a loss for them."""
    if (names := scene.points.classes) is None:
        if scene[LOSS] == CUSTOM and not suits(scene, "values"):
            why = "A loss for values must depend on the error z − ‹t› alone, as abs(z - ‹t›) does."
            return retype(scene, LOSS, why)
        return None if suits(scene, "values") else wrong_model(scene, "a model for values")
    page = "home" if len(names) == 2 else "multiclass"
    elsewhere = Button("Classify it", scene=_data_of(scene).on(page), primary=True)
    return refusal("This data has classes, and this page is about values.", elsewhere, own_data())


def binary(scene: Scene) -> View | None:
    """Refuse anything but two classes and a loss for them."""
    points = scene.points
    if points.classes is None:
        return classes(scene)
    if len(points.classes) > 2:
        two = replace(points.rows(points.t < 2), classes=points.classes[:2])
        return refusal(
            f"This data has {len(points.classes)} classes, and this page is about two.",
            Button("Keep the first two classes", scene=scene.with_points(two), primary=True),
            Button("Open it in Multiclass", scene=_data_of(scene).on("multiclass")),
            own_data(),
        )
    if not suits(scene, "binary"):
        return wrong_model(scene, "a model for two classes")
    return None


def no_test_points(scene: Scene) -> View | None:
    """For a tab that trains on all its points: refuse a person's own test points."""
    points = scene.points
    if not points.own_test.any():
        return None
    training, everything = points.rows(~points.own_test), replace(points, test_ids=())
    page, title = ("home", "Playground") if points.classes else ("regression", "Regression")
    tested = counted(int(points.own_test.sum()), "test point")
    return refusal(
        f"Your data has {tested}, and this tab makes no test.",
        Button("Remove the test points", scene=scene.with_points(training)),
        Button("Train on them too", scene=scene.with_points(everything)),
        Button(f"Keep them, and go to {title}", scene=_data_of(scene).on(page), primary=True),
    )


def one_score(scene: Scene) -> View | None:
    """Refuse more than two classes, and a loss that does not suit the data."""
    return binary(scene) if scene.points.classes else values(scene)


def canvas(scene: Scene, controls: Block, sentence: Words) -> View:
    """For too few points: somewhere to draw them, and a sentence on what to add."""
    shown = live_points(scene)
    words = card("refusal", "", [text(sentence, testid="refusal"), row(own_data())], grow=2)
    return View([controls], [data_panel("data", shown, examples(shown)), words])


_FAILED = "These settings could not be worked out for this data. The points are safe."
TOO_MUCH_WORK = (
    "These settings take too much work to show. Use fewer points or features, or a simpler loss. "
    "The points are safe."
)


def failure(scene: Scene, why: str = _FAILED) -> View:
    """The view shown when building the real one raised an error."""
    return refusal(
        why,
        Button(
            "Reset the model, and keep the data",
            scene=_data_of(scene).but(tab=scene[TAB]),
            primary=True,
        ),
        Button("Start afresh", scene=Scene(scene.page).but(tab=scene[TAB])),
    )


def _data_of(scene: Scene) -> Scene:
    """The scene's data, named outright so that it means the same on any page."""
    chosen = {name: scene[field] for name, field in FIELDS.items() if field.role == "data"}
    return Scene(scene.page).but(**chosen).with_points(scene.drawn)
