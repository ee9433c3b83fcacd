"""gunicorn's gevent worker, made to keep many connections quick and to stop promptly."""

import errno
import os
import signal
import time
from contextlib import AbstractContextManager, suppress
from functools import lru_cache, partial
from socket import MSG_PEEK
from typing import Any

import gevent
from gevent.pool import Pool
from gevent.server import StreamServer
from gevent.socket import socket, wait
from gunicorn import util
from gunicorn.workers.ggevent import GeventWorker

_LAST_CALL_SECONDS = 1
_READ = 1  # the event that gevent calls readable
_STRETCH_BYTES = 64 * 1024


class _Server(StreamServer):
    @property
    def max_accept(self) -> int:  # type: ignore[override]
        """How many connections to accept in one turn of the event loop.

        One, as gunicorn has it, shares them evenly between idle workers. But a busy worker's turn
        serves all its connections, so in a rush the last to arrive would wait for seconds.
        """
        return 1 + len(self.pool or ()) // 16


class _Connection:
    """A client's socket that ends a stall or a trickle, and sends a small reply as one packet.

    A request's headers, and then each `_STRETCH_BYTES` of it, must arrive within the time allowed.
    """

    def __init__(self, client: socket, stall_seconds: int) -> None:
        self._client, self._stall_seconds = client, stall_seconds
        self._readable = gevent.get_hub().loop.io(client.fileno(), _READ)
        self._unsent, self._has_headers = b"", False
        self.restart_clock()

    def restart_clock(self) -> None:
        self._deadline, self._received = time.monotonic() + self._stall_seconds, 0

    def recv(self, size: int) -> bytes:
        seconds = max(self._deadline - time.monotonic(), 0.001)
        if self._received == 0:
            # Wait for a turn even if data is there, or a quick sender would starve the others.
            wait(self._readable, seconds, TimeoutError)
        self._client.settimeout(seconds)
        data = self._client.recv(size)
        self._received += len(data)
        if self._received >= _STRETCH_BYTES:
            self.restart_clock()
        return data

    def has_hung_up(self) -> bool:
        self._client.settimeout(0)
        try:
            return not self._client.recv(1, MSG_PEEK)
        except OSError as error:
            return not isinstance(error, BlockingIOError)

    def sendall(self, data: bytes) -> None:
        """gunicorn sends the headers alone, which costs a small call a tenth of its time."""
        self._unsent += data
        if self._has_headers:
            self.flush()
        self._has_headers = True

    def flush(self) -> None:
        unsent, self._unsent = memoryview(self._unsent), b""
        self._client.settimeout(self._stall_seconds)
        try:
            while unsent:
                unsent = unsent[self._client.send(unsent) :]
        except TimeoutError:
            raise ConnectionResetError(errno.ECONNRESET, "The client stopped reading") from None

    def end_reply(self) -> None:
        self._has_headers = False
        self.flush()
        self.restart_clock()

    def close(self) -> None:
        self._readable.close()
        with self._client:
            self.flush()  # one of gunicorn's own error pages

    def __getattr__(self, name: str) -> Any:
        return getattr(self._client, name)


class Worker(GeventWorker):  # type: ignore[misc]
    _under_way = 0

    def init_process(self) -> None:
        # Until gunicorn sets its own, the master's handler would swallow an order to stop.
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        super().init_process()

    def patch(self) -> None:
        """Only our own sockets and waits need to be gevent's, so nothing is monkey-patched."""
        self.sockets: list[socket] = [socket(fileno=each.detach()) for each in self.sockets]

    def run(self) -> None:
        # gunicorn looks up each setting anew, dozens of times a request.
        self.cfg.__dict__.update({name: each.get() for name, each in self.cfg.settings.items()})
        # It also words the Date header anew for each reply.
        date_of = lru_cache(maxsize=1)(util.http_date)
        util.http_date = lambda: date_of(int(time.time()))
        (listener,) = self.sockets
        connections = Pool(self.worker_connections)
        server = _Server(listener, partial(self.handle, listener), spawn=connections)
        server.start()
        while self.alive:
            self._tick()
        server.close()
        # gunicorn would wait for idle keep-alive connections too. They get a moment, in case a
        # request is already on its way.
        stopped = time.monotonic()
        while connections and time.monotonic() - stopped < (
            self.cfg.graceful_timeout if self._under_way else _LAST_CALL_SECONDS
        ):
            self._tick()

    def handle(self, listener: socket, client: socket, address: Any) -> None:
        os.sched_yield()  # another worker, waiting for this core, gets to accept the next one
        super().handle(listener, _Connection(client, self.cfg.keepalive), address)

    def handle_request(self, name: str, request: Any, client: _Connection, address: Any) -> None:
        self._under_way += 1
        client.restart_clock()
        try:
            super().handle_request(name, request, client, address)
        finally:
            self._under_way -= 1
            client.end_reply()
            if getattr(request.body.reader, "length", None) != 0:  # a chunked body has no length
                self._discard_unread(request.body)

    def _discard_unread(self, body: Any) -> None:
        """So that the sender of a refused upload gets to read why. gunicorn would never give up."""
        deadline = time.monotonic() + self.cfg.keepalive
        try:
            while not body.failed and body.read(_STRETCH_BYTES):
                if time.monotonic() > deadline:
                    raise TimeoutError
        except OSError:
            raise StopIteration from None  # gunicorn's sign to close the connection

    def timeout_ctx(self) -> AbstractContextManager[None]:
        """Around reading the headers. `_Connection` keeps the time, so gunicorn's timer is off."""
        return suppress(TimeoutError)

    def _tick(self) -> None:
        self.notify()
        gevent.sleep(0.1)
