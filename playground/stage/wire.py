"""A view as bytes: a length, JSON, then the arrays as raw float64. web/wire.js reads it back.

Each formula and array in the JSON is replaced by {"$": i}, an index into the list "nodes", in which
equal steps appear once.
"""

import json
import math
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from playground.formulas.formula import Formula
from playground.scene import Scene
from playground.stage.text import Words


def encode(tree: Mapping[str, Any]) -> bytes:
    """Encode a mapping of JSON values, arrays and formulas."""
    graph = _Graph()
    body = json.dumps(tree, default=graph.reference, separators=(",", ":"), check_circular=False)
    # JavaScript reads no bare NaN or Infinity, and a second pass for them is rarely needed.
    if "NaN" in body or "Infinity" in body:
        body = json.dumps(json.loads(body, parse_constant=lambda text: graph.reference(float(text))))
    nodes = json.dumps(graph.nodes, separators=(",", ":"), check_circular=False)
    head = f'{{"tree":{body},"nodes":{nodes}}}'.encode()
    return b"".join([len(head).to_bytes(4, "little"), head, *graph.arrays])


def with_envelope(envelope: Mapping[str, Any], view: bytes) -> bytes:
    """A whole response: a length, the envelope as JSON, and an encoded view."""
    head = json.dumps(envelope, separators=(",", ":")).encode()
    return b"".join([len(head).to_bytes(4, "little"), head, view])


def to_json(words: Words) -> object:
    """Words that hold no formula, as JSON values."""
    return json.loads(json.dumps(words, default=_as_json))


class _Graph:
    """It is asked about a thousand times for a view, so it keeps its calls few."""

    def __init__(self) -> None:
        self.nodes: list[tuple[str, tuple[int, ...], object]] = []
        self.arrays: list[bytes] = []
        self._by_content: dict[Hashable, int] = {}
        self._by_identity: dict[int, int] = {}
        self._seen: list[object] = []
        """Keeps alive all that has an entry by identity, so that nothing else gets its id."""

    def reference(self, item: object) -> object:
        if isinstance(item, Scene):
            return item.to_json()
        if hasattr(item, "__dataclass_fields__"):
            return _as_json(item)
        if isinstance(item, np.generic):
            return item.item()
        self._seen.append(item)
        return {"$": self._indices((item,))[0]}

    def _indices(self, items: tuple[Any, ...]) -> tuple[int, ...]:
        known, nodes = self._by_identity, self.nodes
        indices: tuple[int, ...] = ()
        for item in items:
            if (index := known.get(id(item))) is None:
                if type(item) is not Formula:
                    index = self._constant(item)
                elif item.operation == "same":
                    (index,) = self._indices(item.inputs)
                else:
                    node = (item.operation, self._indices(item.inputs), item.options)
                    if (index := self._by_content.setdefault(node, len(nodes))) == len(nodes):
                        nodes.append(node)
                known[id(item)] = index
            indices += (index,)
        return indices

    def _constant(self, item: Any) -> int:
        count = len(self.nodes)
        if isinstance(item, (int, float)) and math.isfinite(item):
            if (index := self._by_content.setdefault(float(item).hex(), count)) == count:
                self.nodes.append(("number", (), float(item)))
            return index
        array = np.asarray(item, dtype="<f8")
        raw = array.tobytes()
        if (index := self._by_content.setdefault((raw, array.shape), count)) == count:
            self.nodes.append(("array", (), array.shape))
            self.arrays.append(raw)
        return index


def _as_json(item: Any) -> dict[str, object]:
    """A block, a mark or words: its kind, and the fields that are not None."""
    unsent = getattr(item, "for_figures", ())
    given = {"kind": item.kind} if hasattr(item, "kind") else {}
    for name, value in vars(item).items():
        if value is not None and name not in unsent:
            given[name] = _by_name(value) if isinstance(value, (dict, list)) else value
    return given


def _by_name(value: object) -> object:
    """Changes, and lists of them, with each setting's name as its key."""
    if isinstance(value, dict):
        return {field.name: new for field, new in value.items()}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [_by_name(changes) for changes in value]
    return value
