"""A hall that edits: what one edit costs the server, and how many people one command can serve."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil

from benchmarks.load import Guest, guest_of
from benchmarks.rows import Rows
from core.arrays import Array
from scripts.servers import ROOT, Server, serve

PAUSE, EDITS, LONGEST_MS = 3, 3, 500
"""In a trial, each person edits every `PAUSE` seconds, `EDITS` times."""
FEWEST_PEOPLE, MOST_PEOPLE, TRIALS = 10, 640, 7
"""The number of people is found by bisection between the first two."""


def _processes(server: Server) -> list[psutil.Process]:
    own = psutil.Process(server.process.pid)
    return [own, *own.children(recursive=True)]


def _processor_seconds(server: Server) -> float:
    return float(sum(sum(each.cpu_times()[:2]) for each in _processes(server)))


async def _costs_of_an_edit(servers: list[Server], turns: int = 6, edits: int = 20) -> list[float]:
    """Each server's milliseconds, Streamlit's included. They take turns, so load slows them alike."""
    async with AsyncExitStack() as stack:
        guests = [await stack.enter_async_context(guest_of(server)) for server in servers]
        for guest in guests:
            await guest.ask()
            await guest.edit()
        began = [_processor_seconds(server) for server in servers]
        for guest in guests * turns:
            for _ in range(edits):
                await guest.edit()
        used = np.subtract([_processor_seconds(server) for server in servers], began)
    return list(1000 * used / (turns * edits))


def edit(beside: Path | None) -> Rows:
    """The server's processor time for one edit. A whole drag is one edit."""
    measure = "Server processor time for one edit"
    with serve() as ours:
        if not beside:
            yield measure, f"{asyncio.run(_costs_of_an_edit([ours]))[0]:.1f} ms", "", None
            return
        with serve(folder=beside) as theirs:
            now, then = asyncio.run(_costs_of_an_edit([ours, theirs]))
    yield measure, f"{now:.1f} against {then:.1f} ms: {now / then:.2f}", "≤ 0.4", now <= 0.4 * then


async def _keep_up(guests: list[Guest], offsets: Array) -> bool:
    """Whether 95% of their edits are answered in time. A wait counts from when the edit was due."""
    began, late, most_late = time.perf_counter(), 0, 0.05 * EDITS * len(guests)

    async def edit_in_turn(guest: Guest, offset: float) -> None:
        nonlocal late
        for due in began + offset + PAUSE * np.arange(EDITS):
            await asyncio.sleep(due - time.perf_counter())
            if late > most_late:
                return
            await guest.edit()
            late += time.perf_counter() - due > LONGEST_MS / 1000

    await asyncio.gather(*map(edit_in_turn, guests, offsets))
    return late <= most_late


@dataclass(frozen=True)
class Capacity:
    """The most `people` who were served in time, and the server's memory by then."""

    people: int
    megabytes: float


async def _capacity(server: Server) -> Capacity:
    random = np.random.RandomState(0)
    async with AsyncExitStack() as stack:
        guests: list[Guest] = []

        async def keeps_up(people: int) -> bool:
            while len(guests) < people:
                guests.append(await stack.enter_async_context(guest_of(server)))
                await guests[-1].ask()
            return await _keep_up(guests[:people], random.uniform(0, PAUSE, people))

        await keeps_up(160)  # a first crowd, which starts any helper processes
        served, too_many = FEWEST_PEOPLE, MOST_PEOPLE
        for _ in range(TRIALS):
            people = round((served * too_many) ** 0.5)
            served, too_many = (people, too_many) if await keeps_up(people) else (served, people)
        megabytes = sum(each.memory_info().rss for each in _processes(server)) / 1e6
    return Capacity(served if served > FEWEST_PEOPLE else 0, megabytes)


def _capacities(*folders: Path) -> Iterator[Capacity]:
    for folder in folders:
        with serve(folder=folder) as server:
            yield asyncio.run(_capacity(server))


def people(beside: Path | None) -> Rows:
    """How many people can edit at once, to within 5%. This program shares the cores with the server."""
    measure = f"People who edit every {PAUSE} s, with p95 ≤ {LONGEST_MS} ms"
    ours, *others = _capacities(ROOT, *([beside] if beside else []))
    for theirs in others:
        result = f"{ours.people} against {theirs.people}: × {ours.people / max(theirs.people, 1):.1f}"
        yield measure, result, "≥ × 3", ours.people >= 3 * theirs.people > 0
    if not others:
        yield measure, str(ours.people), "", None
    yield "The memory of all its processes", f"{ours.megabytes:.0f} MB", "< 1 GB", ours.megabytes < 1000
