"""The code that a student hands in, and finding codes in any text. docs/formats.md describes it."""

import base64
import json
import re
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from core.work import spend
from playground.scene.scene import VERSION

LONGEST_NAME = 60
MOST_CODES = 2000
"""The most codes that are marked at a time."""
LARGEST_ANSWERS = 200_000
"""Bytes of JSON."""
_START, _END = "LP1-", "-END"
_STAMP = 5
"""Bytes. The version, the name's length and the name come next."""
_MARKUP = re.compile(r"</?[A-Za-z][A-Za-z0-9:]*([^\S\n][^<>\n]{0,200})?/?>|&#?\w{2,6};|\\[nr]")
"""What a platform's export can put where a line was wrapped."""
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_OTHER = bytes(byte for byte in range(128) if not re.match("[A-Za-z0-9\n-]", chr(byte)))
_HEADLESS = re.compile(f"[A-Z2-7]{{24}}{_END}")
_HEAD = re.compile("[A-Z2-7]{8}A[I-Z][A-Z2-7]{6}|[a-z2-7]{8}a[i-p][a-d][a-z2-7]{5}")
"""How a code's letters begin: a stamp, then a small version. Words that follow "LP1-" seldom do."""
_PIECE_WORK, _LINE_WORK, _LETTER_WORK = 20, 0.2, 0.1
"""In the units of `core.work`: what follows one "LP1-", a line, and a letter or a byte of a code."""


@dataclass(frozen=True)
class HandIn:
    """A name, and an answer for each step that asks, to the version of a homework with this stamp.

    An answer is any JSON: a choice, settings, a number, a list of numbers or a sentence.
    """

    stamp: str
    name: str
    answers: list[Any]
    version: int = VERSION
    """The version of the answers' settings."""

    @property
    def code(self) -> str:
        """Capitals, digits and two dashes, so that no platform changes it."""
        name, answers = self.name.encode(), json.dumps(self.answers, separators=(",", ":")).encode()
        head = bytes.fromhex(self.stamp) + bytes([self.version, len(name)])
        body = head + name + zlib.compress(answers, 9, -15)
        letters = base64.b32encode(body + zlib.crc32(body).to_bytes(4)).decode().rstrip("=")
        return _START + letters + _END


@dataclass(frozen=True)
class Damaged:
    """A code that cannot be read. `name` is what its first part spells, if that is left."""

    name: str = ""


def codes_in(text: str) -> Iterator[tuple[int, HandIn | Damaged]]:
    """Each code, with the line on which it starts. Line wraps, case and other text do no harm."""
    spend(_LINE_WORK * text.count("\n"))
    plain = _DASHES.sub("-", _MARKUP.sub("", text)).encode("ascii", "ignore")
    lines = plain.translate(None, _OTHER).decode().split("\n")
    ends, joined = list(accumulate(map(len, lines))), "".join(lines)
    spend(_PIECE_WORK * joined.upper().count(_START))
    place = 0
    for index, piece in enumerate(re.split(_START, joined, flags=re.IGNORECASE)):
        letters, end, _ = piece.upper().partition(_END)
        code, taken = _read(letters.replace("-", ""), bool(end)) if index else Damaged(), 0
        if index and (isinstance(code, HandIn) or _HEAD.match(piece.replace("-", ""))):
            taken = len(letters + end)
            yield bisect_right(ends, place - len(_START)) + 1, code
        for rest in _HEADLESS.finditer(piece, taken):
            yield bisect_right(ends, place + rest.start()) + 1, Damaged()
        place += len(piece) + len(_START)


def _decoded(letters: str) -> bytes:
    """As many bytes as the letters spell before the first one that does not belong."""
    good = re.split("[^A-Z2-7]", letters, maxsplit=1)[0]
    spend(_LETTER_WORK * len(good))
    return base64.b32decode(good + "A" * (-len(good) % 8))[: len(good) * 5 // 8]


def _read(letters: str, is_ended: bool) -> HandIn | Damaged:
    whole = _decoded(letters[: 2 * LARGEST_ANSWERS])
    if len(whole) < _STAMP + 2:
        return Damaged()
    body, check, (version, length) = whole[:-4], whole[-4:], whole[_STAMP : _STAMP + 2]
    after_name = _STAMP + 2 + length
    name = whole[_STAMP + 2 : after_name].decode(errors="replace")[:LONGEST_NAME]
    damaged = Damaged(name if name.isprintable() and "\ufffd" not in name else "")
    if not is_ended or zlib.crc32(body).to_bytes(4) != check:
        return damaged
    try:
        unpacked = zlib.decompressobj(-15).decompress(body[after_name:], LARGEST_ANSWERS)
        spend(_LETTER_WORK * len(unpacked))
        answers = json.loads(unpacked, parse_constant=int)  # refuses NaN and Infinity
        json.dumps(answers, allow_nan=False)  # and numbers too large to be anything else
    except (ValueError, RecursionError, zlib.error):
        return damaged
    return (
        HandIn(whole[:_STAMP].hex(), name, answers, version) if isinstance(answers, list) else damaged
    )
