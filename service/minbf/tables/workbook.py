"""XLSX: openpyxl reads, because it reports number formats, and XlsxWriter writes, being faster."""

import datetime
import io
import itertools
import math
import re
import warnings
import zipfile
from collections.abc import Iterator
from functools import cache
from typing import Any

import openpyxl
import xlsxwriter

from minbf import limits
from minbf.errors import InvalidInputError, RefusalError, TooLargeError, UnreadableError
from minbf.tables.table import (
    HEADER_SEARCH_ROWS,
    Added,
    IsHeading,
    Row,
    Table,
    TypedCell,
    check_size,
    find_header,
)

_SHEET_ROWS = 1_048_576
_SHOWN_AS_BOUND = re.compile(r'["\\]([<>≤≥])')  # the format "<"0.000 shows 0.001 as <0.001
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:([.,])([0-9]+))?")


def read(data: bytes, is_heading: IsHeading, sheet_name: str | None) -> Table:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles; they can quote cells
            _check_unpacked_size(data)
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
            sheet = _choose_sheet(book, is_heading, sheet_name)
            rows = list(_rows(sheet))
            _fill_in_formulas(rows, data, sheet.title)
    except (RefusalError, MemoryError):
        raise
    except Exception:  # a damaged file can raise nearly anything in zipfile or openpyxl
        raise UnreadableError(
            "The file is damaged, or is a zip file but not XLSX. Save it as XLSX or CSV."
        ) from None
    while rows and not rows[-1]:  # formatting alone can reach the sheet's last row
        rows.pop()
    if not rows:
        raise UnreadableError("The sheet is empty.")
    return Table.from_rows(rows, is_heading, is_workbook=True)


def _check_unpacked_size(data: bytes) -> None:
    """zipfile never unpacks more than an entry declares."""
    size = sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist())
    if size > limits.BULK_BODY_BYTES:
        raise TooLargeError(
            f"Unpacked, the workbook is over {limits.BULK_BODY_BYTES // limits.MEGABYTE} MB. "
            "Save the sheet as CSV, or send it in parts."
        )


def _choose_sheet(book: Any, is_heading: IsHeading, name: str | None) -> Any:
    if name is None:
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        tops = {
            sheet: list(itertools.islice(_rows(sheet), HEADER_SEARCH_ROWS)) for sheet in visible
        }
        fitting = [sheet for sheet in visible if find_header(tops[sheet], is_heading) is not None]
        if len(fitting) <= 1:
            return (fitting or [sheet for sheet in visible if any(tops[sheet])] or visible)[0]
        problem, choices = "Several sheets fit", fitting
    else:
        for sheet in book.worksheets:
            if sheet.title.strip().casefold() == name.strip().casefold():
                return sheet
        problem, choices = f"There is no sheet '{name}'", book.worksheets
    titles = ", ".join(f"'{sheet.title}'" for sheet in choices[:50])
    raise InvalidInputError(f"{problem}. Set sheet to one of: {titles}.", "sheet")


class _Formula(str):
    """Stands in a row until its saved value is looked up."""


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state a wrong size, and rows past it would be lost
    cells_seen = 0
    for number, cells in enumerate(sheet.iter_rows()):
        cells_seen += len(cells)
        check_size(number if number >= _SHEET_ROWS else 0, cells_seen)
        row = list(map(_cell_text, cells))
        while row and not row[-1]:
            row.pop()
        yield row


def _fill_in_formulas(rows: list[Row], data: bytes, title: str) -> None:
    """A formula gives the value that was saved with it, or, with none, stays as text."""
    if _Formula not in set(map(type, itertools.chain.from_iterable(rows))):
        return
    saved = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)[title]
    saved.reset_dimensions()
    for row, cells in zip(rows, saved.iter_rows(), strict=True):
        for index, (text, cell) in enumerate(zip(row, cells, strict=False)):
            # A formula that gave empty text has the type "str" and no value.
            if isinstance(text, _Formula) and (cell.value is not None or cell.data_type == "str"):
                row[index] = _cell_text(cell)


def _cell_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "f":
        return _Formula(getattr(value, "text", value))
    if isinstance(value, str):
        return value
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)  # some programs store the id 123 as 123.0
    number_format = cell.number_format
    if isinstance(value, bool):
        text = str(value).upper()
    elif isinstance(value, datetime.datetime) and value.time() == datetime.time():
        text = value.date().isoformat()
    elif isinstance(value, int) and not number_format.strip("0"):
        text = str(value).zfill(len(number_format))  # 7, formatted as 000, is the id 007
    else:
        bound = _SHOWN_AS_BOUND.match(number_format)
        text = f"{bound[1] if bound else ''}{value}"
    return TypedCell.of(text, value, number_format)


def write(table: Table, added: Added) -> bytes:
    """One sheet of values. Text is always written as text, so nothing becomes a formula."""
    output = io.BytesIO()
    book = xlsxwriter.Workbook(output, {"constant_memory": True, "nan_inf_to_errors": True})
    sheet = book.add_worksheet("minbf")

    @cache
    def style(number_format: str) -> Any:
        return (
            None if number_format == "General" else book.add_format({"num_format": number_format})
        )

    def put(row: int, column: int, cell: Any) -> Any:
        if isinstance(cell, int | float):
            return 0 if math.isnan(cell) else sheet.write_number(row, column, cell)
        if not table.is_workbook and column < len(table.header) and row > len(table.above):
            cell = _as_number(cell, table.decimal_mark or ".")
        if isinstance(cell, TypedCell):
            return sheet.write(row, column, cell.value, style(cell.number_format))
        return sheet.write_string(row, column, cell) if cell else 0

    body = ([*kept, *more] for kept, more in table.with_added(added))
    for row, cells in enumerate(itertools.chain(table.above, [[*table.header, *added]], body)):
        for column, cell in enumerate(cells):
            if put(row, column, cell) < 0:  # XlsxWriter has cut or dropped it
                raise InvalidInputError(
                    f"Row {row + 1:,} does not fit in XLSX, which holds 16,384 columns and 32,767 "
                    "characters a cell. Ask for CSV.",
                    "format",
                )
    book.close()
    return output.getvalue()


def _as_number(text: str, mark: str) -> str:
    """A CSV's number stays one if a spreadsheet can show it digit for digit. 007 stays text."""
    number = _PLAIN_NUMBER.fullmatch(text) if len(text) <= 15 else None
    if number is None or number[1] not in (None, mark):
        return text
    number_format = "0." + "0" * len(number[2]) if number[2] else "0"
    return TypedCell.of(text, float(text.replace(",", ".")), number_format)
