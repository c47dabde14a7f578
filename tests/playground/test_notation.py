"""A notation changes the app's letters everywhere, and nothing else."""

import json
import re
from dataclasses import fields, is_dataclass

import numpy as np
import pytest

import playground
from core import Dataset
from playground.parts.glossary import GLOSSARIES
from playground.parts.pins import pinned
from playground.scene import Scene
from playground.scene.link import read_link, write_link
from playground.scene.notation import NOTATIONS, Notation
from playground.scene.points import Points
from playground.scene.settings import EXPR
from playground.scene.viewing import PANELS
from playground.sequences.playing import abridged, as_a_student
from playground.sequences.quantities import QUANTITIES
from playground.sequences.reading import read_sequence
from playground.sequences.sequence import COURSE, StepSequence
from playground.sequences.step import Numeric, Question, Step
from playground.server.commands import reply
from playground.site import PAGES, PLOT_PAGES, compose, marked_view
from playground.stage.controls import Segmented, TextBox, Toggle
from playground.stage.layout import Axis, Panel, View, text
from playground.stage.spelling import spelled
from playground.stage.text import Maths, say, tex_as_written
from playground.stage.wire import encode
from playground.tabs.presentation import presented
from tests.lessons.places import PLACES
from tests.playground.evaluating import blocks_of, every_tab, is_refused, probes
from tests.playground.live_pages import parts_in
from tests.playground.reading import Screen

UNUSED = Notation("unused", *"бгджзилпфцш")
"""Letters that no notation has. Under `y`, a y that was forgotten would pass for the target."""
FOREIGN = {"t": "ŷτΘ", "y": "tαΘ", "theta": "twbWηŷ", "unused": "tywbhWαηλθŷ"}
NOT_SHOWN = {"kind", "testid", "field", "subject", "key", "first", "follows", "prefix", "source"}
NOT_SHOWN |= {"changes", "drag", "click", "also", "reset", "opens", "command", "probes", "retrained"}
NOT_SHOWN |= {"shapes"}  # of a thumbnail


def words_in(item):
    """Every string of a view that a person can come to read, whether or not it is on show now."""
    if isinstance(item, str):
        yield item
    elif isinstance(item, Maths):
        yield from symbols_in(item.math)
    elif isinstance(item, list | tuple | dict):
        for part in item:
            yield from words_in(part)
    elif is_dataclass(item) and type(item).__module__.startswith("playground.stage"):
        for name in {each.name for each in fields(item)} - NOT_SHOWN:
            part = getattr(item, name)
            if name == "options" and hasattr(item, "value") and item.kind != "tabs":
                part = [option[1::2] for option in part]
            is_identifier = name == "name" and getattr(item, "kind", "") != "handle"
            is_identifier |= (
                name == "value" and hasattr(item, "label") and isinstance(part, str | tuple)
            )
            if isinstance(item, TextBox) and item.name == EXPR.name and name == "value":
                yield part
            elif not is_identifier:
                yield from words_in(part)


def symbols_in(tree):
    tag, attributes, inside = tree
    if not isinstance(inside, str):
        for part in inside:
            yield from symbols_in(part)
    elif tag == "mtext" or attributes.get("mathvariant") != "normal":
        yield inside


def strays(view, notation):
    """The words that hold a mark, or a lone letter that the notation does not have."""
    lone = re.compile(rf"‹\w+›|(?<![A-Za-z'’])[{FOREIGN[notation.name]}](?![A-Za-z])")
    return sorted({words for words in words_in(spelled(view, notation)) if lone.search(words)})


def numbers_of(view, scene):
    """All the formulas and arrays that the browser gets."""
    sent = encode(presented(view, scene))
    end = 4 + int.from_bytes(sent[:4], "little")
    return json.loads(sent[4:end])["nodes"], sent[end:]


@np.errstate(all="ignore")
def check(scene):
    view = marked_view(scene)
    for notation in (UNUSED, *NOTATIONS.values()):
        assert strays(view, notation) == [], notation.name
    return view


@pytest.mark.sweep
@every_tab
def test_no_tab_has_a_stray_letter(tab):
    view = check(tab.but(panels=list(PANELS.options)))
    for control in blocks_of(view):
        if isinstance(control, Toggle):
            check(tab.but(**{control.name: not control.value}))
        elif isinstance(control, Segmented):
            for value in {value for value, _ in control.options} - {control.value}:
                check(tab.but(**{control.name: value}))


@pytest.mark.sweep
@pytest.mark.parametrize("place", PLACES, ids=lambda place: f"{place.lesson.name}-{place.number}")
def test_no_step_of_a_lesson_has_a_stray_letter(place):
    check(place.scene)


@pytest.mark.parametrize("page", sorted(PAGES.keys() - PLOT_PAGES.keys()))
def test_no_list_of_lessons_or_topics_has_a_stray_letter(page):
    check(Scene(page))


@pytest.mark.sweep
@pytest.mark.parametrize("quantity", QUANTITIES)
def test_no_number_question_has_a_stray_letter(quantity):
    asked = Question("", numeric=Numeric(quantity))
    step = Step("", Scene("home").but(n=4, penalty="l2"), question=asked)
    view = check(as_a_student(StepSequence([step])).but(answered=True))
    assert "The numbers" in words_in(view)


@pytest.mark.parametrize(
    "forgotten",
    [
        text("the output y"),
        text(tex_as_written("w_1 x_1")),
        text("cost", help="A larger α gives smaller weights."),
        Panel("plot", "", [], (0, 1, 0, 1), Axis("b")),
    ],
)
def test_a_forgotten_letter_is_found(forgotten):
    assert strays(View([], [forgotten]), UNUSED)


@pytest.mark.sweep
@every_tab
@np.errstate(all="ignore")
def test_no_number_differs(tab):
    usual = numbers_of(compose(tab), tab)
    for scene in (tab.but(notation="y"), tab.but(notation="theta")):
        assert numbers_of(compose(scene), scene) == usual


@pytest.mark.parametrize(
    ("notation", "formula", "strength"),
    [
        ("t", "[−tlogy−(1−t)log(1−y)] + 0.01 ‖w‖2", "Strength α"),
        ("y", "[−ylogŷ−(1−y)log(1−ŷ)] + 0.01 ‖w‖2", "Strength λ"),
        ("theta", "[−ylogh−(1−y)log(1−h)] + 0.01 ‖θ‖2", "Strength λ"),
    ],
)
def test_the_cost_reads_as_in_the_notes(notation, formula, strength):
    screen = Screen(Scene("home").but(notation=notation, penalty="l2", alpha=0.01))
    assert screen.text("cost-formula") == f"cost = mean of {formula}"
    assert screen.block("alpha").label == strength


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (r"$z = w \cdot x + b$", "z=θ·x+θ0"),
        (r"$b_k + \text{the cost}$", "θ0,k+the cost"),
        (r"$\eta \alpha$ and ‹w›₁, ‹b›", "αλ and θ₁, θ₀"),
        (r"$‹hidden›_j + h + \lambda$", "aj+δ+τ"),
    ],
)
def test_letters_under_theta(written, read):
    assert Screen(Scene("lessons")).plain(spelled(say(written), NOTATIONS["theta"])) == read


@pytest.mark.parametrize("name", NOTATIONS)
def test_a_letter_has_one_meaning_or_its_entry_gives_both(name):
    symbols = {meaning: symbol for symbol, meaning, _ in GLOSSARIES[name]}
    assert symbols["learning rate"] == {"t": "η", "y": "η", "theta": "α"}[name]
    shared = [each for each in symbols if ", or " in each and not each.startswith("margin")]
    assert shared == ["multiplier, or hidden unit" if name == "theta" else "hidden unit, or nudge"]


def test_her_columns_keep_their_names():
    data = Dataset(np.arange(5.0)[:, None], np.array([0.0, 1, 1, 3, 4]), None)
    scene = Scene("regression").but(notation="theta")
    hers = Screen(scene.with_points(Points.of(data, axes=("α",), target="t", own=True))).block("data")
    assert (hers.x.label, hers.y.label) == ("α", "t")
    assert Screen(scene.with_points(Points.of(data))).block("data").y.label == "y"


def test_her_captions_and_choices_stay_as_she_wrote_them():
    question = Question(r"Is $\alpha$ like ‹t›?", ("$w$", "b"))
    steps = StepSequence([Step("", Scene("home"), text="Here $y = t$, and w.", question=question)])
    screen = Screen(as_a_student(steps).but(notation="theta"))
    said = [screen.text(name) for name in ("lesson-text", "lesson-question", "choice-0", "choice-1")]
    assert said == ["Here y=t, and w.", "Is α like ‹t›?", "A. w", "B. b"]


@pytest.mark.parametrize(
    ("typed", "kept", "in_y", "in_theta"),
    [
        ("(y - t)^2", "(y - t)^2", "(ŷ - y)^2", "(h - y)^2"),
        ("y:sqrt(1 + (z-y)²)", "sqrt(1 + (z-t)²)", "sqrt(1 + (z-y)²)", "sqrt(1 + (z-y)²)"),
        (r"y:-y log \hat{y} - yhat", "-t log y - y", "-y log ŷ - ŷ", "-y log h - h"),
        ("theta:tanh(sh) + y", "tanh(sy) + t", "tanh(sŷ) + y", "tanh(sh) + y"),
        ("zᵗ", "zᵗ", "z^(y)", "z^(y)"),
    ],
)
def test_a_typed_loss_keeps_its_meaning(typed, kept, in_y, in_theta):
    scene = Scene("home").but(loss="custom", expr=typed, steps=3)
    assert scene[EXPR] == kept
    for name, shown in (("y", in_y), ("theta", in_theta)):
        box = next(b for b in blocks_of(compose(scene.but(notation=name))) if b.name == EXPR.name)
        assert (box.value, box.prefix) == (shown, f"{name}:")
        again = scene.but(expr=box.prefix + box.value)
        assert probes(again, ["losses"]) == probes(scene, ["losses"]) or np.isnan(probes(scene)["cost"])


@pytest.mark.parametrize(
    ("typed", "why"),
    [("y:(z - t)^2", "“t” has no meaning here. Use z, y, s, ŷ,"), ("theta:log(cosh(z - y))", "“cosh”")],
)
def test_what_the_notation_cannot_read_is_refused_and_kept(typed, why):
    scene = Scene("home").but(loss="custom", expr=typed, notation=typed.partition(":")[0])
    screen = Screen(scene)
    assert is_refused(screen.view) and screen.block("expr").value == typed.partition(":")[2]
    assert any(why in words for words in words_in(screen.view))


@pytest.mark.parametrize(
    ("typed", "first", "then", "meant"),
    [
        ("y:(z - t)^2", "y", "t", "(z - t)^2"),
        ("(ŷ - y)^2", "t", "y", "(y - t)^2"),
        ("y:(h - y)^2", "y", "theta", "(y - t)^2"),
        ("y:(z - y)^2", "y", "t", "(z - t)^2"),
    ],
)
def test_a_loss_in_another_notations_letters_works_once_that_is_chosen(typed, first, then, meant):
    scene = Scene("home").but(loss="custom", expr=typed, notation=first, steps=3)
    menu = presented(compose(scene), scene)["actions"][0]
    changes = next(each.changes for each in menu.inside if each.name == f"notation-{then}")
    scene = scene.but(notation=then, **{field.name: to for field, to in changes.items()})
    assert scene[EXPR] == meant and not is_refused(compose(scene))


def test_a_target_that_is_taken_for_a_sign_gets_a_warning():
    scene = Scene("home").but(loss="custom", notation="y", steps=3)
    warning = "Here y is 0 or 1, so this loss ignores class 0. For ±1, type s."
    assert warning in Screen(scene.but(expr="y:max(0,1-y*z)")).status
    assert "ignores" not in Screen(scene.but(expr="y:max(0,1-(2y-1)*z)")).status


def test_a_pin_is_named_in_the_notation():
    scene = Scene("home").but(loss="custom", expr="(z - t)^2", penalty="l2", steps=3, notation="y")
    screen = Screen(pinned(scene, scene.but(expr="(y - t)^2"), scene.but(alpha=2)))
    assert "(ŷ - y)^2" in screen.text("pinned-0") and "λ = 2" in screen.text("pinned-1")


def test_the_short_link_of_a_lesson_holds_the_notation():
    scene, problems = read_link("lessons", {"lesson": "entropy", "notation": "y"})
    assert not problems
    query = write_link(abridged(PLACES[0].scene.but(notation="y"))).query
    assert set(query.split("&")) == {"v=3", "notation=y", f"lesson={PLACES[0].lesson.name}", "slide=1"}
    assert compose(scene).panels


def test_homework_is_the_same_in_every_notation():
    step = Step("", Scene("home"), question=Question("Which?", ("This", "That"), key=1))
    file = StepSequence([step], homework=True).to_json()
    usual = read_sequence(json.dumps(file).encode())
    file["notation"] = file["steps"][0]["scene"]["settings"]["notation"] = "theta"
    other = read_sequence(json.dumps(file).encode())
    assert other.notation == "theta" and (other.stamp, other.packed) == (usual.stamp, usual.packed)

    asked = {
        "ask": "share",
        "root": "http://127.0.0.1/",
        "sequence": json.dumps(file),
        "confirmed": True,
    }
    links = [reply(Scene("home").but(notation=name), asked)["link"] for name in ("t", "theta")]
    assert links[1] != links[0] == links[1].replace("&notation=theta", "")

    student = as_a_student(usual).but(student="Ada", slide=1)
    work = {"ask": "hand in", "work": {}}
    assert reply(student.but(notation="y"), work)["code"] == reply(student, work)["code"]


@pytest.mark.sweep
@pytest.mark.parametrize("lesson", COURSE)
def test_a_copy_of_a_lesson_is_written_in_the_notation_on_show(lesson):
    copy = reply(Scene("home").but(notation="theta"), {"ask": "copy", "lesson": lesson})
    for step in read_sequence(json.dumps(copy).encode()).steps:
        words = [tex_as_written(piece) for piece in re.findall(r"\$([^$]+)\$", step.text)]
        assert all(isinstance(each, Maths) for each in words)
        assert "$" not in "".join(each for each in say(step.text) if isinstance(each, str))
        assert strays([words, re.sub(r"\$[^$]+\$", "", step.text)], NOTATIONS["theta"]) == []


def test_a_figure_is_in_the_notation_but_for_her_title():
    link = "/?notation=theta&loss=squared"
    layout = playground.figure(link, "weights", title="$w$ and b").layout
    assert layout.xaxis.title.text.startswith("θ₁")
    written = json.dumps(layout.to_plotly_json(), ensure_ascii=False)
    assert "<i>w</i> and b" in written and "‹" not in written


@pytest.mark.parametrize("link", ["/?penalty=l2&", "/lessons?lesson=hinge&"])
def test_a_live_page_is_in_the_notation(link):
    page = playground.live_page(f"{link}notation=theta")
    views = json.dumps(parts_in(page), ensure_ascii=False)
    views = re.sub(r'"subject": "[^"]*"', "", views)  # it is never shown
    assert "Strength λ" in views and "‹" not in views and "Strength α" not in views


@pytest.mark.sweep
@every_tab
def test_exports_hold_no_marks_and_programs_get_the_same_in_every_notation(tab):
    scene = tab.but(notation="theta")
    step = json.dumps(StepSequence([Step("", tab)]).to_json())
    for asked in ({"ask": "code"}, {"ask": "history"}):
        assert reply(scene, asked) == reply(tab, asked)
    for asked in ({"ask": "code"}, {"ask": "outline", "sequence": step, "whole": True}):
        assert "‹" not in json.dumps(reply(scene, asked), ensure_ascii=False)
