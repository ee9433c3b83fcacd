"""Paths in and out."""

import os
import warnings
from pathlib import Path

import requests

from minbf_client.results.base import Result, result

PathLike = str | os.PathLike[str]


@result
class SavedFile(Result):
    path: Path
    error_rows: tuple[int, ...] = ()  # of a roster or an answer sheet

    def __fspath__(self) -> str:
        return str(self.path)


def table_format(source: PathLike, destination: PathLike) -> str:
    """The format that the destination's suffix asks for. Faults show before any work is done."""
    destination = Path(destination)
    suffix = destination.suffix.lower()
    if not destination.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {destination.parent}.")
    if destination.exists() and destination.samefile(source):
        raise ValueError("The destination is the source. Choose another, so that nothing is lost.")
    if suffix in (".tsv", ".txt") and suffix == Path(source).suffix.lower():
        return "csv"  # which comes back with the source's own separator
    if suffix not in (".csv", ".json", ".xlsx"):
        raise ValueError("The destination must end in .csv, .json or .xlsx, or as the source does.")
    return suffix[1:]


def save_reply(reply: requests.Response, destination: PathLike) -> SavedFile:
    rows = tuple(map(int, filter(None, reply.headers.get("X-Error-Rows", "").split(","))))
    if rows:  # an import file cannot say so itself
        message = f"These rows have errors and were left blank: {', '.join(map(str, rows))}."
        warnings.warn(message, stacklevel=4)
    if "X-Warning" in reply.headers:
        warnings.warn(reply.headers["X-Warning"], stacklevel=4)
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
