"""Many visitors on one server, over Streamlit's own websocket on loopback.

A time runs from sending a request to receiving the view, so it is an upper bound on the server's share.
"""

import asyncio
import json
import time
from base64 import b64encode
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks.rows import Rows
from core import Run
from core.training import STOPS
from playground.experiments.experiment import experiment_of
from playground.scene import Scene
from playground.site import PLOT_PAGES
from scripts.servers import Server, serve

USUAL = PLOT_PAGES["home"].scene(n=200)
HEAVIEST = USUAL.but(data="spirals", n=20_000, degree=6, loss="hinge", penalty="l1", steps=100_000)


def packed_run(run: Run) -> str:
    """A run as the stage sends it with a request."""
    head = [STOPS.index(run.stop), run.updates, len(run.steps)]
    numbers = np.concatenate([head, run.steps, run.costs, run.thetas], axis=None, dtype="<f8")
    return b64encode(numbers.tobytes()).decode()


def _edits() -> Iterator[tuple[dict[str, Any], str]]:
    """The usual scene with one point somewhere new, and the run that the browser makes for it.

    The runs are made beforehand, so there are few. A new name for the target makes each scene one that
    no cache holds.
    """
    random, made = np.random.RandomState(0), []
    for _ in range(40):
        x = USUAL.points.x.copy()
        x[random.randint(len(x))] = random.uniform(-3, 3, 2).round(2)
        scene = USUAL.with_points(replace(USUAL.points, x=x))
        made.append((scene.to_json(), packed_run(experiment_of(scene).run)))
    for number, (sent, run) in enumerate(cycle(made)):
        yield sent | {"points": sent["points"] | {"target": f"t{number}"}}, run


_EDITS = _edits()


class Guest:
    """Speaks as the stage does, with no browser. The server may be of an earlier release."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.stage, self.fragment = socket, "", ""
        self.version, self.sends_runs = 0, False

    async def ask(self, scene: Scene | None = None) -> float:
        """Open the link, or send a scene; return the seconds until its view arrives."""
        return await self._exchange(scene.to_json() if scene else None)

    async def edit(self) -> float:
        """Move a point somewhere new; return the seconds until the view arrives."""
        scene, run = next(_EDITS)
        return await self._exchange(scene, {"runs": [run]} if self.sends_runs else None)

    async def _exchange(
        self, scene: dict[str, Any] | None, extra: dict[str, Any] | None = None
    ) -> float:
        message = BackMsg()
        message.rerun_script.query_string = "n=200"
        if scene:
            sent = scene | {"version": self.version}
            request = {"id": str(time.perf_counter()), "tries": 1, "scene": sent} | (extra or {})
            state = json.dumps({"request": request})
            message.rerun_script.widget_states.widgets.add(id=self.stage, json_value=state)
            message.rerun_script.fragment_id = self.fragment
        began = time.perf_counter()
        await self.socket.send(message.SerializeToString())
        async with asyncio.timeout(60):
            while True:
                reply = ForwardMsg.FromString(await self.socket.recv(decode=False))
                if (component := reply.delta.new_element.bidi_component).id:
                    break
        if not scene:
            self.stage, self.fragment = component.id, reply.delta.fragment_id
            length = int.from_bytes(component.bytes[:4], "little")
            self.version = json.loads(component.bytes[4 : 4 + length])["scene"]["version"]
            self.sends_runs = self.version >= 3
        return time.perf_counter() - began


@asynccontextmanager
async def guest_of(server: Server) -> AsyncIterator[Guest]:
    """A guest who is connected, and has yet to open the link."""
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    async with connect(
        address, subprotocols=[Subprotocol("streamlit")], max_size=None, proxy=None
    ) as socket:
        yield Guest(socket)


def p95(seconds: ArrayLike) -> float:
    """The milliseconds within which 95% of some times fall."""
    return 1000 * float(np.percentile(np.asarray(seconds, dtype=float), 95))


async def _arrive(server: Server, after: float) -> float:
    await asyncio.sleep(after)
    began = time.perf_counter()
    async with guest_of(server) as guest:
        await guest.ask()
        return time.perf_counter() - began


async def _edit(server: Server, seed: int, edits: int) -> list[float]:
    """Move a point somewhere new every three seconds, starting at a random moment."""
    random = np.random.RandomState(seed)
    await asyncio.sleep(random.uniform(0, 3))
    times = []
    async with guest_of(server) as guest:
        await guest.ask()
        start = time.perf_counter()
        for edit in range(1, edits + 1):
            await asyncio.sleep(start + 3 * edit - time.perf_counter())
            times.append(await guest.edit())
    return times


async def _class(server: Server) -> tuple[list[float], list[list[float]]]:
    await _arrive(server, 0)
    moments = np.random.RandomState(0).uniform(0, 10, 100)
    opens = await asyncio.gather(*(_arrive(server, after) for after in moments))
    return opens, await asyncio.gather(*(_edit(server, seed, 12) for seed in range(60)))


def whole_class() -> Rows:
    """A hall opens one link; then a class edits."""
    with serve() as server:
        opens, edits = (p95(times) for times in asyncio.run(_class(server)))
    yield "100 visitors open one link in 10 s, p95", f"{opens:.0f} ms", "≤ 1 s", opens <= 1000
    yield "60 visitors edit every 3 s, p95", f"{edits:.0f} ms", "≤ 300 ms", edits <= 300


async def _hog(server: Server, seconds: float) -> list[float]:
    end = time.perf_counter() + seconds
    async with guest_of(server) as guest:
        await guest.ask()
        return [
            await guest.ask(HEAVIEST.but(seed=seed)) for seed in range(99) if time.perf_counter() < end
        ]


async def _neighbours(server: Server) -> list[list[float]]:
    await _arrive(server, 0)
    return await asyncio.gather(_hog(server, 18), *(_edit(server, seed, 5) for seed in range(10)))


def heavy_neighbour() -> Rows:
    """Ten visitors edit while another asks for the heaviest scene without a pause."""
    with serve() as server:
        heavy, *others = asyncio.run(_neighbours(server))
    light = p95(others)
    yield "The heaviest scene, slowest", f"{max(heavy):.1f} s", "≤ 3 s", max(heavy) <= 3
    yield "Ten visitors beside it, p95", f"{light:.0f} ms", "≤ 1 s", light <= 1000
