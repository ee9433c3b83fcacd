"""A file's bytes to a table, and a table with new columns to a file's bytes."""

from typing import Any

import orjson

from minbf.errors import InvalidInputError, UnreadableError
from minbf.tables import delimited, workbook
from minbf.tables.table import Added, IsHeading, Table, TypedCell

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_table(data: bytes, is_heading: IsHeading, sheet: str | None) -> Table:
    """`is_heading` knows the headings that mark the header row."""
    if data.startswith(_OLD_EXCEL):
        raise UnreadableError(
            "This is an old .xls file, or has a password. Save it as XLSX or CSV."
        )
    if data.startswith(_ZIP):
        return workbook.read(data, is_heading, sheet)
    if sheet is not None:
        raise InvalidInputError("Only an XLSX file has sheets. Leave sheet out.", "sheet")
    return delimited.read(data, is_heading)


def write_table(table: Table, added: Added, file_format: str) -> bytes:
    writers = {"csv": delimited.write, "xlsx": workbook.write, "json": _as_json}
    return writers[file_format](table, added)


def _as_json(table: Table, added: Added) -> bytes:
    names = [*_distinct(table.header, set(added)), *added]
    rows = bytearray()  # written a row at a time: a million dictionaries would take gigabytes
    for kept, more in table.with_added(added):
        rows += orjson.dumps(dict(zip(names, [*map(_value, kept), *more], strict=True))) + b","
    listed = orjson.Fragment(b"".join((b"[", memoryview(rows)[:-1], b"]")))
    return orjson.dumps({"above_header": table.above, "columns": names, "rows": listed})


def _value(cell: str) -> Any:
    """A workbook's number stays a number, unless that would lose an id's zeros."""
    if isinstance(cell, TypedCell) and isinstance(cell.value, int | float):
        is_exact = cell.lower() == str(cell.value).lower() and abs(cell.value) < 2**63
        return cell.value if is_exact else cell
    return cell


def _distinct(headings: list[str], taken: set[str]) -> list[str]:
    """Keys for a JSON object. A repeated or empty heading gains its column's number."""
    names = []
    for number, heading in enumerate(headings, 1):
        name = str(heading).strip()
        while not name or name in taken:
            name = f"{name} (column {number})".lstrip()
        taken.add(name)
        names.append(name)
    return names
