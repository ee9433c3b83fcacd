"""gunicorn's gevent worker, with a run loop for many connections at once."""

import time
from functools import partial

import gevent
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.workers.ggevent import GeventWorker

_LAST_CALL_SECONDS = 1


class _Server(StreamServer):
    @property
    def max_accept(self) -> int:  # type: ignore[override]
        """How many connections to accept in one turn of the event loop.

        One, as gunicorn has it, shares them evenly between idle workers. But a busy worker's turn
        serves all its connections, so in a rush the last to arrive would wait for seconds.
        """
        return 1 + len(self.pool or ()) // 16


class Worker(GeventWorker):  # type: ignore[misc]
    _under_way = 0

    def run(self) -> None:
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

    def handle_request(self, *arguments: object) -> None:
        self._under_way += 1
        try:
            super().handle_request(*arguments)
        finally:
            self._under_way -= 1

    def _tick(self) -> None:
        self.notify()
        gevent.sleep(0.1)
