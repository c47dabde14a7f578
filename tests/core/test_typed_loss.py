"""Typed losses: the parser, exact slopes, and what trying a loss out finds."""

import random
import re
from contextlib import suppress

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit

from core import NoOptimum, Recipe, solve, train
from core.expressions.latex import to_tex
from core.expressions.parser import FUNCTIONS, LONGEST, ExpressionError, parse
from core.expressions.typed_loss import VARIABLES, typed_loss
from core.generators import generate
from core.losses import LOSSES
from playground.stage.text import Maths, tex
from tests.memory import most_memory

Z, T = np.tile(np.linspace(-3.03, 2.9, 25), 2), np.repeat([0.0, 1.0], 25)
IN_PYTHON = {
    "exp": np.exp,
    "log": np.log,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "sin": np.sin,
    "cos": np.cos,
    "tanh": np.tanh,
}
IN_PYTHON |= {"max": np.maximum, "min": np.minimum, "sigmoid": expit, "number": np.float64}
SPELLINGS = {
    "squared": [".5*(z-t)^2", "½(z − t)²", "1/2 (t-z)**2", "0.5(z-t)(z-t)", "L = np.square(Z - T)/2"],
    "logistic_squared": ["0.5*(sigmoid(z)-t)^2", "(y − t)^2 / 2", "½(σ(z)−t)²", "(1/(1+e^-z)-t)^2/2"],
    "cross_entropy": [
        "log(1 + exp(-s*z))",
        "ln(1+e^(−sz))",
        "-t*log(y) - (1-t)*log(1-y)",
        "−t log y − (1 − t) log(1 − y)",
        "-[t ln σ(z) + (1-t) ln(1-σ(z))]",
        "max(z,0)-z*t+log(1+exp(-abs(z)))",
        "relu(z) - tz + log1p(np.exp(-|z|))",
        "-t*log(1/(1+exp(-z)))-(1-t)*log(1-1/(1+exp(-z)))",
        "-t*log(e^z/(e^z+1))-(1-t)*log((1+e^z)⁻¹)",
        "log(1+exp(z)) - t*z",
        "np.logaddexp(0, -s*z)",
        "-log(y^t(1-y)^(1-t))",
    ],
    "hinge": [
        "max(0, 1 - s*z)",
        "Max(1-sz, 0)",
        "max{0, 1 − 𝑠𝑧}",
        "[1 - sz]₊",
        "(1-sz+|1-sz|)/2",
        "-min(0, s z - 1)",
        "max(0, max(0, 1-sz))",
        "t*max(0,1-z) + (1-t)*max(0,1+z)",
    ],
    "exponential": ["exp(-s*z)", "e⁻ˢᶻ", "t e^-z + (1-t) e^z"],
    "perceptron": ["max(0,-s*z)", "max(-sz, 0)", "(|z| - sz)/2"],
}
SAME_AS = {text: name for name, texts in SPELLINGS.items() for text in [*texts, LOSSES[name].tex]}


def some_formula(rng, depth):
    """With few brackets, so that the order of operations matters."""
    kind = rng.choice(["leaf", "infix", "infix", "infix", "call", "call", "minus", "brackets"])
    if not depth or kind == "leaf":
        return rng.choice(["z", "z", "t", "s", "y", "2", "0.5", "1", "3e-1"])
    first, second = (some_formula(rng, depth - 1) for _ in range(2))
    if kind == "call":
        name = rng.choice(list(FUNCTIONS))
        return f"{name}({', '.join([first, second][: FUNCTIONS[name]])})"
    infix = f"{first}{rng.choice(['+', ' - ', '*', ' / ', '^'])}{second}"
    return {"infix": infix, "minus": f"-{first}", "brackets": f"({infix})"}[kind]


def by_python(text, z):
    """Python's own reading of a formula that this test wrote."""
    source = re.sub(r"\d[\d.]*(e-\d)?", r"number(\g<0>)", text).replace("^", "**")
    return eval(source, IN_PYTHON | {"z": z, "t": T, "s": 2 * T - 1, "y": expit(z)}) + 0 * z


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(8))
@np.errstate(all="ignore")
def test_random_formulas_mean_what_they_do_in_python_and_have_its_slopes(seed):
    rng, slopes = random.Random(seed), 0
    for _ in range(75):
        text = some_formula(rng, 4)
        if len(text) > LONGEST or not re.search("[zy]", text):
            continue
        loss, theirs = typed_loss(text), by_python(text, Z)
        assert isinstance(tex(loss.tex), Maths), text
        left, right = ((by_python(text, Z + h) - theirs) / h for h in (-1e-6, 1e-6))
        is_calm = (np.abs(theirs) < 1e3) & (np.abs(left - right) < 1e-4 * (1 + np.abs(left)))
        assert loss.value(Z, T)[is_calm] == approx(theirs[is_calm], rel=1e-7, abs=1e-9), text
        ours = loss.slope(Z, T)
        known = is_calm & np.isfinite(ours)
        assert ours[known] == approx(((left + right) / 2)[known], rel=1e-4, abs=1e-5), text
        slopes += known.sum()
        with suppress(FloatingPointError), np.errstate(all="raise"):
            by_python(text, Z)  # if no part of it is infinite or undefined, the slope is not either
            assert (known == is_calm).all() or "^" in text, text  # (−2)^(1^z) has no slope by the rule
    assert slopes > 1250


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(8))
def test_any_text_gives_a_loss_or_points_at_a_spot(seed):
    rng = random.Random(seed)
    pieces = [
        *"zzzty s+-*/^(),.e019",
        *FUNCTIONS,
        "1e999",
        "__import__",
        "'",
        "\n",
        "\0",
        *"²⁻½₊₂|{}]\\σ√İ_",
        "٣",
        "[",
        "$",
    ]
    losses = 0
    for _ in range(750):
        text = some_formula(rng, 2) if rng.random() < 0.5 else ""
        for _ in range(rng.choice([1, 1, 2, 5, 90])):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(pieces) * rng.choice([1, 1, 1, 40]) + text[at:]
        try:
            losses += typed_loss(text).slope(Z, T).shape == Z.shape
        except ExpressionError as error:
            assert 0 <= error.start <= error.end <= len(text) and error.reason.endswith("."), text
    assert losses > 6


@pytest.mark.parametrize(
    ("text", "spot", "words"),
    [
        ("z2", "2", "sign such as"),
        ("e^-sz", "z", "inside or outside the power"),
        ("z/2t", "t", "above or below"),
        ("log y(1-y)", "(", "inside or outside log"),
        ("|z-t", "", "closing bar"),
        ("(z-t]", "]", "closing bracket"),
        ("½ test(z)", "test", "has no meaning"),
        ("(z - t", "", "closing bracket"),
        ("z)", ")", "closes nothing"),
        ("max(z)", ")", "second value"),
        ("0,5*z", ",", "0.5"),
        ("max z", "z", "opening bracket"),
        ("z +", "", "is missing"),
        ("", "", "is missing"),
        ("1e999*z", "1e999", "too large"),
        ("t^2", "t^2", "must depend on the score"),
        ("__import__('os')", "_", "has no meaning"),
        ("log(1 exp(z))", "exp", "sign such as"),
        ("(" * 99 + "z" + ")" * 99, "(", "more than 30"),
        ("z" + "+z" * 101, "z+z", "at most 200"),
    ],
)
def test_a_mistake_is_pointed_at(text, spot, words):
    with pytest.raises(ExpressionError, match=re.escape(words)) as caught:
        typed_loss(text)
    assert text[caught.value.start : caught.value.end] == spot


def test_brackets_are_typeset_where_they_matter():
    assert to_tex(parse("-(z-t)^2*(1+z)/2", VARIABLES)) == r"\frac{-{(z - t)}^{2} \cdot (1 + z)}{2}"
    assert to_tex(parse("1-(z-(t))", VARIABLES)) == "1 - (z - t)"


def test_the_variables_are_the_callers():
    assert parse("2x₁x_2", ["x1", "x2"]) == parse("2*x1*x2", ["x1", "x2"])
    with pytest.raises(ExpressionError, match="Use x1, x2, numbers"):
        parse("x1 + z", ["x1", "x2"])


@pytest.mark.parametrize(("text", "name"), SAME_AS.items())
def test_a_built_in_loss_typed_out_trains_alike_and_has_its_traits(text, name):
    typed, known, data = typed_loss(text), LOSSES[name], generate("overlapping")
    traits = "convex keeps_falling has_kinks threshold task is_bottomless probability"
    for trait in traits.split():
        assert getattr(typed, trait) == getattr(known, trait), trait
    z, t = np.array([-300.0, -40, -1, -0.3, 0, 0.5, 1, 40, 300]), np.array([[0.0], [1.0]])
    assert typed.value(z, t) == approx(known.value(z, t))
    both_sides = (known.slope(z - 1e-10, t) + known.slope(z + 1e-10, t)) / 2
    assert typed.slope(z, t) == approx(both_sides, rel=1e-9, abs=1e-9)
    first = SPELLINGS[name][0]
    assert typed.stiffness == approx(typed_loss(first).stiffness)
    # The built-in perceptron takes one example at a time, and a typed loss takes them all.
    other = Recipe("custom" if known.one_at_a_time else name, "l2", 0.01, steps=40, expr=first)
    ours = train(data, Recipe("custom", "l2", 0.01, steps=40, expr=text))
    assert ours.thetas == approx(train(data, other).thetas, abs=1e-10)


def test_the_typed_perceptron_loss_leaves_zero():
    data = generate("blobs")
    assert np.all(train(data, Recipe("custom", expr="max(0,-s*z)")).final.predict(data.x) == data.t)


def test_a_term_of_the_other_class_may_overflow():
    loss = typed_loss("t*exp(-z) + (1-t)*exp(z)")
    assert loss.value(np.array([800.0]), np.ones(1)) == loss.slope(np.array([800.0]), np.ones(1)) == 0


@pytest.mark.parametrize(
    ("text", "falls"),
    [
        ("-s*z", True),
        ("-exp(z)", True),
        ("-log(1 + z^2)", True),
        ("-tanh(s*z)", False),
        ("1/(1+z^2)", False),
    ],
)
def test_a_loss_with_no_floor_is_found(text, falls):
    assert typed_loss(text).is_bottomless == falls


@pytest.mark.filterwarnings("error")
def test_overflow_and_bad_uses_end_in_a_sentence():
    data = generate("overlapping")
    assert "overflowed" in train(data, Recipe("custom", expr="exp(exp(z + 9))")).message
    with pytest.raises(NoOptimum, match="typed loss"):
        solve(data, Recipe("custom"))
    with pytest.raises(ValueError, match="z - t alone"):
        train(generate("line"), Recipe("custom", expr="max(0, 1 - s*z)"))


def test_a_long_formula_on_many_scores_is_right_and_takes_little_memory():
    loss = typed_loss("+".join(f"abs(z-{k}*t)" for k in range(2, 14)))
    random = np.random.default_rng(0)
    z, t = random.normal(0, 9, (20_000, 45)), random.integers(0, 2, (20_000, 1)).astype(float)
    with most_memory() as peak:
        value, slope = loss.value(z, t), loss.slope(z, t)
    assert np.allclose(value, sum(np.abs(z - k * t) for k in range(2, 14)))
    assert np.array_equal(slope, sum(np.sign(z - k * t) for k in range(2, 14)))
    assert peak() < 6 * z.nbytes
