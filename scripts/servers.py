"""Start the app on loopback, for as long as a block runs."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def free_port() -> int:
    """A port on loopback that nothing uses."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@dataclass
class Server:
    """A running Streamlit process."""

    process: subprocess.Popen[bytes]
    port: int

    @property
    def url(self) -> str:
        """Its address, with no slash at the end."""
        return f"http://127.0.0.1:{self.port}"

    def stop(self) -> None:
        """End it at once, as a crash would."""
        self.process.kill()
        self.process.wait()


@contextmanager
def serve(
    port: int | None = None,
    command: Sequence[str] = (sys.executable, "-m", "streamlit", "run", "playground/app.py"),
    settings: Mapping[str, str] | None = None,
    folder: Path = ROOT,
) -> Iterator[Server]:
    """Run a Streamlit command until the block ends. `settings` are environment variables."""
    port = port or free_port()
    environment = {
        **os.environ,
        "STREAMLIT_SERVER_PORT": str(port),
        "STREAMLIT_SERVER_ADDRESS": "127.0.0.1",
        "STREAMLIT_SERVER_HEADLESS": "true",
        "STREAMLIT_BROWSER_GATHER_USAGE_STATS": "false",
        **(settings or {}),
    }
    server = Server(
        subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL), port
    )
    try:
        wait_for(server.port, server.process)
        yield server
    finally:
        server.stop()


def wait_for(port: int, process: subprocess.Popen[bytes]) -> None:
    """Return once a process that we started answers HTTP on its port."""
    for _ in range(900):
        if process.poll() is not None:
            break
        try:
            connection = HTTPConnection("127.0.0.1", port, timeout=10)
            connection.request("GET", "/_stcore/health")
            connection.getresponse().close()
        except OSError:
            time.sleep(0.1)
        else:
            return
    raise RuntimeError(f"{process.args!r} did not start.")
