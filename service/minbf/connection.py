"""One client's socket, as the worker hands it to gunicorn."""

import errno
import time
from socket import MSG_PEEK
from typing import Any

import gevent
from gevent.socket import socket, wait

STRETCH_BYTES = 64 * 1024
_READ = 1  # the event that gevent calls readable


class Connection:
    """Ends a stall or a trickle, and sends a small reply as one packet.

    A request's headers, and then each `STRETCH_BYTES` of it, must arrive within the time allowed.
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
        if self._received >= STRETCH_BYTES:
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
