"""Paths in and out."""

import os
import warnings
from pathlib import Path

import requests

from minbf_client.results.base import Result, result

PathLike = str | os.PathLike[str]

_FORMATS = {".csv": "csv", ".tsv": "csv", ".txt": "csv", ".json": "json", ".xlsx": "xlsx"}


@result
class SavedFile(Result):
    path: Path
    error_rows: tuple[int, ...] = ()  # of a roster or an answer sheet

    def __fspath__(self) -> str:
        return str(self.path)


def table_format(source: PathLike, destination: PathLike) -> str:
    """The format that the destination's suffix asks for."""
    destination = Path(destination)
    if destination.exists() and destination.samefile(source):
        raise ValueError("The destination is the source. Choose another, so that nothing is lost.")
    if destination.suffix.lower() not in _FORMATS:
        raise ValueError(f"The destination must end in one of {', '.join(_FORMATS)}.")
    return _FORMATS[destination.suffix.lower()]


def save_reply(reply: requests.Response, destination: PathLike) -> SavedFile:
    rows = tuple(map(int, filter(None, reply.headers.get("X-Error-Rows", "").split(","))))
    if rows:  # an import file cannot say so itself
        message = f"These rows have errors and were left blank: {', '.join(map(str, rows))}."
        warnings.warn(message, stacklevel=4)
    return SavedFile(path=save(reply.content, destination), error_rows=rows)


def save(content: bytes, destination: PathLike) -> Path:
    """Whole or not at all: a failure leaves an earlier file as it was."""
    path = Path(destination)
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    return path
