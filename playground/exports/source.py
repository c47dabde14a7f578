"""A formula as NumPy source, so that exported scripts take their maths from `core` as well."""

from collections.abc import Callable
from typing import Any

from playground.stage.formula import Formula, apply

_SUM, _PRODUCT, _SIGN, _ATOM = 1, 2, 3, 4
_INFIX = {
    "less": ("<", 0),
    "less_equal": ("<=", 0),
    "greater": (">", 0),
    "greater_equal": (">=", 0),
    "add": ("+", _SUM),
    "subtract": ("-", _SUM),
    "multiply": ("*", _PRODUCT),
    "divide": ("/", _PRODUCT),
}


def source_of(function: Callable[..., Any], *arguments: str) -> str:
    """The expression that `function` computes from variables of these names."""
    return _write(function(*(apply("input", options=name) for name in arguments)))


def _write(item: Any, context: int = 0) -> str:
    text, binding = _expression(item) if isinstance(item, Formula) else (repr(item), _ATOM)
    return f"({text})" if binding < context else text


def _expression(formula: Formula) -> tuple[str, int]:
    name, inputs = formula.operation, formula.inputs
    options: Any = formula.options
    if name == "input":
        return options, _ATOM
    if name == "multiply" and (power := _power(formula)) > 1:
        return f"{_write(inputs[0], _ATOM)} ** {power}", _SIGN
    if name in _INFIX:
        symbol, binding = _INFIX[name]
        return f"{_write(inputs[0], binding)} {symbol} {_write(inputs[1], binding + 1)}", binding
    if name == "negative":
        return f"-{_write(inputs[0], _ATOM)}", _SIGN
    if name == "index":  # features only ever take a column
        return f"{_write(inputs[0], _ATOM)}[:, {inputs[-1]}]", _ATOM
    if name == "where" and inputs[1] is inputs[2]:
        return f"np.full_like({_write(inputs[0])}, {inputs[1]})", _ATOM
    arguments = [_write(each) for each in inputs]
    if options:
        arguments.append(f"axis={options[0]}, keepdims={options[1]}")
    return f"{'sigmoid' if name == 'expit' else f'np.{name}'}({', '.join(arguments)})", _ATOM


def _power(formula: Formula) -> int:
    """k if the product is a·(a·(...)) of k equal factors, which is how a formula records a power."""
    base, rest = formula.inputs
    if rest is base:
        return 2
    nested = isinstance(rest, Formula) and rest.operation == "multiply" and rest.inputs[0] is base
    return inner + 1 if nested and (inner := _power(rest)) else 0
