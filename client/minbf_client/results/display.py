"""Tables that print well in a terminal and in a notebook."""

import decimal
import html
from typing import Any

_MOST_ROWS = 60
_ROUND_DOWN = decimal.Context(prec=4, rounding=decimal.ROUND_FLOOR)


def cell(value: object, *, is_floor: bool = False) -> str:
    """A floor is rounded down, so that "at least" stays true."""
    if isinstance(value, float):
        rounded = float(_ROUND_DOWN.create_decimal(f"{value:.12g}")) if is_floor else value
        return f"{rounded:.0f}" if 1e4 <= abs(rounded) < 1e15 else f"{rounded:.4g}"
    return "" if value is None else str(value)


class ShownAsTable:
    """Subclasses give `_table`: the header, then the rows."""

    def _table(self) -> list[list[str]]:
        raise NotImplementedError

    def _shortened(self) -> list[list[str]]:
        rows = self._table()
        if len(rows) <= _MOST_ROWS + 1:
            return rows
        return [*rows[:21], ["…"] * len(rows[0]), *rows[-20:]]

    def __str__(self) -> str:
        rows = self._shortened()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        rows.insert(1, ["-" * width for width in widths])
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        def line(tag: str, row: list[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in row) + "</tr>"

        header, *rows = self._shortened()
        body = "".join(line("td", row) for row in rows)
        return f"<table><thead>{line('th', header)}</thead><tbody>{body}</tbody></table>"
