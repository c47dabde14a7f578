"""What a benchmark reports."""

from collections.abc import Iterator
from typing import TypeAlias

Rows: TypeAlias = Iterator[tuple[str, str, str, bool]]
"""(measure, result, target, whether it was met)"""
