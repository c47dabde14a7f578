"""A loopback relay that holds every byte back, as a distant server would."""

import socket
import socketserver
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from threading import Thread


def _relay(source: socket.socket, sink: socket.socket, seconds: float) -> None:
    queue: SimpleQueue[tuple[float, bytes]] = SimpleQueue()

    def read() -> None:
        with suppress(OSError):
            while chunk := source.recv(1 << 16):
                queue.put((time.monotonic() + seconds, chunk))
        queue.put((0, b""))

    Thread(target=read, daemon=True).start()
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while (item := queue.get())[1]:
            time.sleep(max(0, item[0] - time.monotonic()))
            sink.sendall(item[1])
        sink.shutdown(socket.SHUT_WR)


@contextmanager
def delayed(port: int, seconds: float) -> Iterator[str]:
    """An address for a local port, with `seconds` of delay each way."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as server:
                Thread(target=_relay, args=(self.request, server, seconds), daemon=True).start()
                _relay(server, self.request, seconds)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as relay:
        relay.daemon_threads = True
        Thread(target=relay.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{relay.server_address[1]}"
        relay.shutdown()
