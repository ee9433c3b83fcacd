"""Heavy work in a forked child, so that its worker goes on answering small calls.

A thread would not do: parsing or freeing a million rows holds the interpreter lock for hundreds of
milliseconds. A child inherits the request without a copy, and all its memory goes when it ends.
"""

import gc
import io
import os
import pickle
import signal
from collections.abc import Callable, Iterator
from typing import NamedTuple, NoReturn

import gevent.os
from flask import Response
from gevent.monkey import get_original

from minbf import limits
from minbf.api.capacity import current_capacity
from minbf.api.monitoring import ForkedError, describe_failure
from minbf.errors import BusyError, RefusalError, TooLargeError

Body = bytes | Iterator[bytes]  # pieces are sent on as they are made, which spares memory


class Output(NamedTuple):
    body: Body
    headers: dict[str, str]


Job = Callable[[], Body | Output]

# gevent's versions would start an event loop in the child, which only computes.
_fork, _waitpid, _close = (get_original("os", name) for name in ("fork", "waitpid", "close"))
_PIECE_BYTES = 64 * 1024  # what a pipe holds
_PICKLE_PIECES = 32  # a pipe gives at least 4 kB a piece, and no message nears 128 kB


def bulk_reply(job: Job, content_type: str, *, is_heavy: bool = True) -> Response:
    """Run the job, here if it is light, and send what it returns."""
    if not is_heavy:
        body, headers = _output(job)
        whole = body if isinstance(body, bytes) else b"".join(body)
        return Response(whole, headers=headers, content_type=content_type)
    capacity = current_capacity()
    with capacity.bulk.place():
        pieces, headers = run_forked(job)
    capacity.hold(sum(map(len, pieces)), may_refuse=False)
    return Response(pieces, headers=headers, content_type=content_type)


def run_forked(job: Job) -> tuple[list[bytes], dict[str, str]]:
    """The job's body, in pieces, and its headers. What it raises is raised here."""
    reader, writer = os.pipe()
    try:
        child = _fork()
    except OSError:
        _close(reader)
        _close(writer)
        raise BusyError("The service cannot start more work just now. Try again.") from None
    if child == 0:
        _run_and_exit(job, writer)
    _close(writer)
    try:
        pieces = _read_all(reader)
    finally:
        _close(reader)
        status = os.waitstatus_to_exitcode(_waitpid(child, 0)[1])
    if status == -signal.SIGALRM:
        raise TooLargeError(f"This took over {limits.JOB_SECONDS} seconds. Send it in parts.")
    if status != 0:
        raise BusyError("The work was interrupted, perhaps for lack of memory. Try again.")
    start = io.BytesIO(b"".join(pieces[:_PICKLE_PIECES]))  # the body follows the pickle
    outcome = pickle.load(start)
    if isinstance(outcome, Exception):
        raise outcome
    return [start.read(), *pieces[_PICKLE_PIECES:]], outcome


def _read_all(pipe: int) -> list[bytes]:
    os.set_blocking(pipe, False)
    pieces = []
    while piece := gevent.os.nb_read(pipe, _PIECE_BYTES):
        pieces.append(piece)
    return pieces


def _run_and_exit(job: Job, pipe: int) -> NoReturn:
    status = 1
    try:
        # Copies of the worker's connections would stay open after it closed them.
        os.closerange(3, pipe)
        os.closerange(pipe + 1, os.sysconf("SC_OPEN_MAX"))
        signal.set_wakeup_fd(-1)
        for stop in (signal.SIGTERM, signal.SIGINT):  # the worker decides when to stop waiting
            signal.signal(stop, signal.SIG_IGN)
        gc.disable()  # it would walk a million rows again and again, and this process is brief
        signal.alarm(limits.JOB_SECONDS)
        os.nice(10)
        outcome, body = _outcome(job)
        # Left open until the process is gone, or the worker would block while its memory is freed.
        with open(pipe, "wb", closefd=False) as output:
            output.write(pickle.dumps(outcome))
            output.writelines([body] if isinstance(body, bytes) else body)
        status = 0
    finally:
        os._exit(status)


def _outcome(job: Job) -> tuple[dict[str, str] | Exception, Body]:
    try:
        body, headers = _output(job)
    except RefusalError as refusal:
        return refusal, b""
    except MemoryError:
        return TooLargeError("This server lacks the memory for that. Send it in parts."), b""
    except Exception as error:
        return ForkedError(*describe_failure(error)), b""
    return headers, body


def _output(job: Job) -> Output:
    result = job()
    return result if isinstance(result, Output) else Output(result, {})
