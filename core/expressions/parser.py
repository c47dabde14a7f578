"""The small language in which a person can type a formula. Text is parsed into a tree, and never run.

sum     = product { ("+" | "-") product }
product = signed { ("*" | "/") signed | power }
signed  = ("+" | "-") signed | power
power   = atom [ "_+" ] [ "^" signed ]
atom    = number | variable | "e" | "(" sum ")" | "|" sum "|"
        | function "(" sum { "," sum } ")" | function signed

Square and curly brackets serve as round ones. A product needs no sign, unless it could then be read in
two ways. `core.expressions.tokens` lists the other spellings.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from string import ascii_letters
from typing import NoReturn

from core.expressions.tokens import Token, plain_text, tokens_of
from core.once import once

LONGEST = 200
"""Characters."""
DEEPEST = 30
"""Brackets, signs and powers within each other."""
FUNCTIONS = {
    "exp": 1,
    "log": 1,
    "sqrt": 1,
    "abs": 1,
    "max": 2,
    "min": 2,
    "tanh": 1,
    "sigmoid": 1,
    "sin": 1,
    "cos": 1,
}
"""The functions that a tree can hold, each with its number of arguments."""
_CLOSING = {"(": ")", "[": "]", "{": "}"}


@dataclass(frozen=True)
class Expression:
    """An operator or a function with its `arguments`, a variable, or else "number" with its `value`.

    "negative" is the minus sign before one argument.
    """

    name: str
    arguments: tuple["Expression", ...] = ()
    value: float = 0.0

    def parts(self) -> Iterator["Expression"]:
        """Itself, and all that it holds."""
        yield self
        for argument in self.arguments:
            yield from argument.parts()

    @once
    def names(self) -> frozenset[str]:
        """The variables, functions and operators that are in it."""
        return frozenset({self.name}).union(*(argument.names for argument in self.arguments))

    def uses(self, *names: str) -> bool:
        """Whether any of these variables, functions or operators is in it."""
        return not self.names.isdisjoint(names)


def call(name: str, *arguments: Expression | float) -> Expression:
    """The tree of an operator or a function, applied to trees or numbers."""
    trees = (
        a if isinstance(a, Expression) else Expression("number", value=float(a)) for a in arguments
    )
    return Expression(name, tuple(trees))


ONE = Expression("number", value=1.0)
_E = call("exp", 1)
_SHORTHANDS: dict[str, tuple[int, Callable[..., Expression]]] = {
    "log2": (1, lambda a: call("/", call("log", a), call("log", 2))),
    "log10": (1, lambda a: call("/", call("log", a), call("log", 10))),
    "log1p": (1, lambda a: call("log", call("+", 1, a))),
    "softplus": (1, lambda a: call("log", call("+", 1, call("exp", a)))),
    "logaddexp": (2, lambda a, b: call("log", call("+", call("exp", a), call("exp", b)))),
    "relu": (1, lambda a: call("max", 0, a)),
    "square": (1, lambda a: call("^", a, 2)),
    "pow": (2, lambda a, b: call("^", a, b)),
}
"""Functions that are written out in terms of `FUNCTIONS`: the number of arguments, and the tree."""
_ARGUMENTS = FUNCTIONS | {name: count for name, (count, _) in _SHORTHANDS.items()}


class ExpressionError(ValueError):
    """`text[start:end]` is the spot at fault. It is empty where something is missing at the end."""

    def __init__(self, reason: str, text: str, start: int, end: int) -> None:
        where = f"At character {start + 1}" if start < len(text) else "At the end"
        super().__init__(f"{where}: {reason}")
        self.reason, self.text, self.start, self.end = reason, text, start, end


def parse(text: str, variables: Sequence[str]) -> Expression:
    """The tree of a formula in these `variables`. Any other text raises `ExpressionError`."""
    if len(text) > LONGEST:
        raise ExpressionError(
            f"a formula may have at most {LONGEST} characters.", text, LONGEST, len(text)
        )
    parser = _Parser(text, variables)
    tree = parser.sum()
    parser.expect("")
    return tree


def renamed(text: str, variables: Sequence[str], others: Sequence[str]) -> str:
    """A formula as it was typed, but with `others` for its `variables`. Raises `ExpressionError`."""
    parse(text, variables)
    names = {old: new for old, new in zip(variables, others, strict=True) if old != new}
    if any(letter.isalpha() and letter not in (*ascii_letters, "σ", "ŷ") for letter in text):
        text = plain_text(text)  # the t of eᵗ cannot be replaced where it stands
    for token in reversed(_Parser(text, variables).tokens):
        if token.kind == "name" and token.text in names:
            text = text[: token.start] + names[token.text] + text[token.end :]
    return text


def has_space_for_a_sign(text: str, variables: Sequence[str]) -> bool:
    """Whether a space, and not a ~, is all that stands between two values, as in "z t"."""
    parser = _Parser(text[:LONGEST], variables)
    with suppress(ExpressionError):
        parser.sum()
    return any(text[:start].endswith(" ") for start in parser.unsigned_factors)


class _Parser:
    """One method for each rule of the grammar."""

    def __init__(self, text: str, variables: Sequence[str]) -> None:
        self.text, self.variables = text, variables
        self.tokens = tokens_of(text, [*variables, *_ARGUMENTS, "frac"])
        self.place, self.depth = 0, 0
        self.closers = [""]
        """What ends each of the brackets and bars that are open, the innermost last."""
        self.unsigned_factors: list[int] = []
        """The places in the text where a factor begins with no * before it."""

    @property
    def token(self) -> Token:
        return self.tokens[self.place]

    @property
    def next(self) -> str:
        """The next token's text, or "" at the end."""
        return self.token.text

    @property
    def factor_follows(self) -> bool:
        """Whether a value comes next, with no sign before it."""
        opens = self.next in _CLOSING or (self.next == "|" and self.closers[-1] != "|")
        return opens or self.token.kind in ("number", "name")

    @property
    def space_follows(self) -> bool:
        return self.text[: self.token.start].endswith((" ", "~"))

    def take(self) -> str:
        self.place += 1
        return self.tokens[self.place - 1].text

    def fail(self, reason: str) -> NoReturn:
        start, end = self.token.start, self.token.end
        if self.token.kind == "unknown":
            typed = self.text[start:end]
            shown = typed if typed.isprintable() else ascii(typed)[1:-1]
            reason = (
                f"“{shown}” has no meaning here. Use {', '.join(self.variables)}, numbers, + − * / ^, "
                f"brackets, and {', '.join(FUNCTIONS)}."
            )
        raise ExpressionError(reason, self.text, start, end)

    def expect(self, token: str) -> None:
        if self.next == token:
            self.take()
        elif token == ",":
            self.fail("a comma and a second value are missing.")
        elif self.next == ",":
            self.fail("a comma belongs only between two values, as in max. Write 0.5 for a half.")
        elif self.next == "_+":
            self.fail("put the power in brackets, or write max(0, …).")
        elif token:
            self.fail(f"a closing {'bar' if token == '|' else 'bracket'} “{token}” is missing.")
        else:
            self.fail("this bracket closes nothing.")

    def sum(self) -> Expression:
        tree = self.product()
        while self.next in ("+", "-"):
            tree = call(self.take(), tree, self.product())
        return tree

    def product(self) -> Expression:
        tree = last = self.signed()
        while self.next in ("*", "/") or self.factor_follows:
            if self.factor_follows:
                self.unsigned_factors.append(self.token.start)
                self.refuse_unclear_product(tree, last)
            sign = "*" if self.factor_follows else self.take()
            last = self.signed()
            tree = call(sign, tree, last)
        return tree

    def refuse_unclear_product(self, so_far: Expression, last: Expression) -> None:
        """Fail if a factor with no sign, after the `last` of a product `so_far`, has two readings."""
        if self.token.kind == "number" or (
            self.space_follows and last == ONE
        ):  # nobody multiplies by 1
            self.fail(f"a sign such as * or + is missing before “{self.next}”.")
        is_divisor = so_far.name == "/" and so_far.arguments[1] is last
        if is_divisor and so_far.uses(*self.variables):  # 1/2 z is half of z
            self.fail("this could be above or below the fraction's line. Add brackets or a *.")

    def signed(self) -> Expression:
        self.depth += 1
        if self.depth > DEEPEST:
            self.fail(f"there are more than {DEEPEST} brackets, signs or powers within each other.")
        if self.next in ("+", "-"):
            tree = call("negative", self.signed()) if self.take() == "-" else self.signed()
        else:
            tree = self.power()
        self.depth -= 1
        return tree

    def power(self) -> Expression:
        base = self.atom()
        if self.next == "_+":
            self.take()
            base = call("max", 0, base)
        if self.next != "^":
            return base
        self.take()
        is_bare = self.next not in _CLOSING
        exponent = self.signed()
        is_letter = self.next in self.variables
        if is_bare and self.factor_follows and (base is _E or is_letter) and not self.space_follows:
            self.fail("this could be inside or outside the power. Add brackets, as in e^(2z).")
        return call("exp", exponent) if base is _E else call("^", base, exponent)

    def atom(self) -> Expression:
        if self.token.kind == "number":
            if not math.isfinite(float(self.next)):
                self.fail("this number is too large.")
            return Expression("number", value=float(self.take()))
        if self.next in self.variables:
            return Expression(self.take())
        if self.next in _ARGUMENTS:
            return self.function(self.take())
        if self.next == "e":
            self.take()
            return _E
        if self.next == "frac":
            self.take()
            return call("/", *self.enclosed(), *self.enclosed())
        if self.next == "|":
            return call("abs", *self.enclosed())
        return self.enclosed()[0]

    def function(self, name: str) -> Expression:
        if self.next in _CLOSING:
            arguments = self.enclosed(_ARGUMENTS[name])
        elif _ARGUMENTS[name] > 1:
            self.fail(f"an opening bracket is missing after {name}.")
        else:
            arguments = [self.signed()]
            if self.next == "/" or (self.factor_follows and self.next not in _ARGUMENTS):
                self.fail(f"this could be inside or outside {name}. Add brackets.")
        if name in _SHORTHANDS:
            return _SHORTHANDS[name][1](*arguments)
        return call(name, *arguments)

    def enclosed(self, count: int = 1) -> list[Expression]:
        """So many values, with commas between them, in brackets or bars."""
        if self.next not in (*_CLOSING, "|"):
            self.fail("a number, a letter or a function is missing.")
        self.closers.append(_CLOSING.get(self.take(), "|"))
        values = [self.sum()]
        while len(values) < count:
            self.expect(",")
            values.append(self.sum())
        self.expect(self.closers.pop())
        return values
