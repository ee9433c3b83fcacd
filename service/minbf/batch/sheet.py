"""Scoring a spreadsheet: which columns hold the results, and what each row says."""

import re
from typing import NamedTuple

import numpy as np

from minbf import limits
from minbf.batch.scores import Scores
from minbf.errors import InvalidInputError
from minbf.stats import observed
from minbf.stats.arrays import Floats
from minbf.stats.bayes import Prior
from minbf.stats.observed import Test
from minbf.tables.table import Added, IsHeading, Table, TypedCell, heading_key
from minbf.text import ranges, reported, reported_parts
from minbf.text.number_reader import NUMBER, read_number, tidy
from minbf.text.reported import Result

# As `heading_key` spells them: "Pr(>|t|)" is prt.
_RESULT_HEADING = re.compile(
    r"(?:exact|raw)?p(?:val(?:ue)?s?)?|(?:asymp|exact|approx)?sig(?:nificance)?(?:level|p)?"
    r"|pr(?:ob)?(?:[tzf]|chi(?:sq)?)|(?:reported)?results?|reported"
)
_STATA_HEADING = re.compile(r"p ?> ?(?:\|[tz]\||f|chi2)")
_TEST_NAMES = {"anova": "f", "χ2": "chi2", "x2": "chi2", "chisq": "chi2", "chisquare": "chi2"}
_TEST_NAMES |= {"chisquared": "chi2"} | {name: name for name in observed.TESTS}
_MISSING = ("", "na", "n/a", "nan", "-", ".")
_FIELDS = ("test", "statistic", "df", "df2")
_IS_NUMBER = re.compile(NUMBER)


class Options(NamedTuple):
    column: str | None
    test: Test
    method: str | None
    scale: str
    prior: Prior


def wanted_heading(column: str | None) -> IsHeading:
    """Recognises the header row."""
    if column is not None:
        return lambda heading: _is_named(heading, column)
    return lambda heading: _is_result(heading) or heading_key(heading) == "statistic"


def _is_named(heading: str, name: str) -> bool:
    return tidy(heading[: limits.TEXT_CHARACTERS]) == tidy(name)


def _is_result(heading: str) -> bool:
    plain = reported_parts.without_sides(tidy(heading[:100]))
    if re.search("[0-9]", plain.replace("chi2", "")):  # "p < .05" heads a column of yes and no
        return False
    return bool(_RESULT_HEADING.fullmatch(heading_key(plain)) or _STATA_HEADING.fullmatch(plain))


def score_table(table: Table, options: Options) -> Added:
    """The columns to add."""
    reader = _RowReader(table, options)
    scores = Scores(len(table.rows), options.method)
    scores.errors.add(
        np.array(table.overlong, dtype=int),
        "This row has more cells than the header, so they may have shifted. Put quotes around a "
        "cell that holds the separator.",
    )
    unread = ~scores.errors.marked
    if plain := reader.plain_p_values():
        test, p = plain
        if _ends_with_total(table, p):
            scores.errors.add(np.array([scores.size - 1]), "This is the total of the rows above.")
            unread[-1] = False
        rows = np.flatnonzero(unread & (p > 1e-300) & (p <= 1))
        scores.add_numbers(rows, test, "p", p[rows])
        unread[rows] = False
    results, errors = {}, {}
    for row in np.flatnonzero(unread).tolist():
        try:
            if "".join(table.rows[row]).strip():
                results[row] = reader.read(table.rows[row])
        except InvalidInputError as error:
            errors[row] = str(error)
    scores.errors.add_each(errors)
    scores.add_results(results)
    return _new_columns(scores, options)


def _ends_with_total(table: Table, p: Floats) -> bool:
    """The label alone is not enough: a scale's total score has a p-value of its own."""
    if len(p) < 3 or not {"total", "sum"} & set(map(heading_key, table.rows[-1])):
        return False
    return bool(np.isclose(p[-1], np.nansum(p[:-1]), rtol=1e-3, atol=0))


def _new_columns(scores: Scores, options: Options) -> Added:
    read_as, errors = scores.tests_read(), dict(scores.errors.items())
    for row, notices in scores.row_notices.items():
        if read_as[row]:
            read_as[row] = " ".join([f"{read_as[row]}.", *(note["message"] for note in notices)])
    return {
        "mbf": scores.mbf,
        "log_mbf": scores.log_mbf,
        "relation": scores.relations(),
        "strength": scores.strengths(options.scale),
        "min_posterior_null": scores.floors(options.prior),
        "method": scores.methods(),
        "read_as": read_as,
        "error": list(map(errors.get, range(scores.size))),
    }


class _RowReader:
    def __init__(self, table: Table, options: Options) -> None:
        self._table, self._stated = table, options.test
        self._fields = {
            name: index for name in _FIELDS if (index := _field_column(table, name)) is not None
        }
        self._result = _result_column(table, options.column, self._fields)
        heading = "" if self._result is None else table.header[self._result]
        self._sides = reported_parts.sides_stated(tidy(heading)) or _sides_above(table)
        if "test" not in self._fields and options.test.name == "z" and self._result is not None:
            # Nothing says which test a `statistic` or `df` column is from, so p is the safer.
            self._fields = {}

    def plain_p_values(self) -> tuple[Test, Floats] | None:
        """The quick way for the usual file: its test, and NaN where a cell needs a closer look."""
        if self._fields or self._result is None:
            return None
        try:
            test = self._read(reported_parts.split("1"), self._stated).test
        except InvalidInputError:
            return None
        return test, np.array(list(map(_plain_number, self._table.column(self._result))))

    def read(self, row: list[str]) -> Result:
        cells = {name: row[index] for name, index in self._fields.items()}
        cells = {name: cell for name, cell in cells.items() if tidy(cell) not in _MISSING}
        text = "" if self._result is None else row[self._result]
        if isinstance(text, TypedCell) and not text.strip("0."):
            text = "0"  # a spreadsheet's zero has no last place to take half of
        is_blank = tidy(text) in _MISSING
        if is_blank and "statistic" not in cells:
            raise InvalidInputError("This row has no result.")
        parts = reported_parts.split("" if is_blank else text)
        test = self._row_test(cells)
        if "statistic" in cells and parts.symbol is None:
            if "test" in self._fields and "test" not in cells and self._stated.name == "z":
                raise InvalidInputError("This row has a statistic, but its test is blank.")
            observed.check_degrees_of_freedom(test)
            number = self._number("statistic", cells["statistic"])
            parts.symbol, parts.statistic = test.name, reported_parts.Value("=", number)
        return self._read(parts, test)

    def _read(self, parts: reported_parts.Parts, test: Test) -> Result:
        parts.sides = parts.sides or self._sides
        return reported.interpret(parts, test, self._table.decimal_mark)

    def _row_test(self, cells: dict[str, str]) -> Test:
        test = self._stated
        if "test" in cells:
            name = _TEST_NAMES.get(heading_key(cells["test"]).removesuffix("test"))
            if name is None:
                raise InvalidInputError(
                    f"test must be z, t, chi2 or f, not {ranges.describe(cells['test'])}. If that "
                    "column means something else, rename it."
                )
            test = test._replace(name=name)
        for name in ("df", "df2"):
            if name in cells:
                df = float(read_number(self._number(name, cells[name]), self._table.decimal_mark))
                if not ranges.DEGREES_OF_FREEDOM.holds(df):
                    raise InvalidInputError(ranges.DEGREES_OF_FREEDOM.complaint(name, df))
                test = test._replace(df=df) if name == "df" else test._replace(df2=df)
        return test

    @staticmethod
    def _number(name: str, cell: str) -> str:
        number = tidy(cell[: limits.TEXT_CHARACTERS]).rstrip("* ")
        if not _IS_NUMBER.fullmatch(number):
            raise InvalidInputError(f"{name} must be a number, not {ranges.describe(cell)}.")
        return number


def _plain_number(cell: str) -> float:
    try:
        return float(cell.replace(",", ".").replace("_", "?"))
    except ValueError:
        return np.nan


def _sides_above(table: Table) -> int | None:
    """A title or a group heading may be what says "one-tailed"."""
    sides = {reported_parts.sides_stated(tidy(cell[:1000])) for row in table.above for cell in row}
    if sides >= {1, 2}:
        raise InvalidInputError(
            "The rows above the header say both one-tailed and two-tailed. Say which in the "
            "column's own heading.",
            "column",
        )
    return 1 if 1 in sides else None


def _field_column(table: Table, name: str) -> int | None:
    found = table.find(lambda heading: heading_key(heading) in (name, name.replace("df", "df1")))
    if len(found) > 1:
        raise InvalidInputError(
            f"Several columns are named '{name}'. Rename all but one.", "column"
        )
    return found[0] if found else None


def _result_column(table: Table, column: str | None, fields: dict[str, int]) -> int | None:
    """None where the `statistic` column is all there is to read."""
    found = table.find(_is_result if column is None else wanted_heading(column))
    if "statistic" in fields and found == ([] if column is None else [fields["statistic"]]):
        return None
    if len(found) == 1:
        return found[0]
    if found:
        problem = f"Several columns could hold the results: {table.list_headings(found)}."
    else:
        problem = (
            f"No column is named '{column}'." if column else "No heading looks like a result's."
        )
    raise InvalidInputError(
        f"{problem} Set column to the one to score. The headings are: {table.list_headings()}.",
        "column",
    )
