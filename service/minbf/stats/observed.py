"""A test's outcome, completed from its p-value or from its statistic."""

from typing import NamedTuple

import numpy as np
from scipy import special

from minbf.errors import InvalidInputError
from minbf.stats import variance_ratio
from minbf.stats.arrays import LOG_2, Floats, choose, piecewise, quietly

TESTS = ("z", "t", "chi2", "f")
ALTERNATIVES = ("two-sided", "greater", "less")
DEGREES_OF_FREEDOM = {"z": (), "t": ("df",), "chi2": ("df",), "f": ("df", "df2")}


class Test(NamedTuple):
    name: str = "z"
    alternative: str = "two-sided"
    df: Floats = None
    df2: Floats = None

    @property
    def is_signed(self) -> bool:
        return self.name in ("z", "t")

    @property
    def is_one_sided(self) -> bool:
        return self.alternative != "two-sided"

    @property
    def shapes(self) -> tuple[Floats, Floats]:
        """(a, b) as `variance_ratio` defines them."""
        a = 0.5 if self.is_signed else self.df / 2
        b = self.df / 2 if self.name == "t" else self.df2 / 2 if self.name == "f" else np.inf
        return np.float64(a), np.float64(b)


def check_degrees_of_freedom(test: Test) -> None:
    needed = DEGREES_OF_FREEDOM[test.name]
    for name, value in (("df", test.df), ("df2", test.df2)):
        if value is None and name in needed:
            raise InvalidInputError(f"Test '{test.name}' needs {' and '.join(needed)}.", name)
        if value is not None and name not in needed:
            raise InvalidInputError(
                f"Test '{test.name}' has no {name}. Leave it out, or set test to "
                f"{'t, chi2 or f' if name == 'df' else 'f'}.",
                name,
            )


class Observed(NamedTuple):
    """`r` is z², t², χ²/df or F, and 0 for a one-sided statistic that points the other way.

    `p` may have underflowed, and `statistic` and `r` overflowed. The logs are exact.
    """

    test: Test
    statistic: Floats
    p: Floats
    log_p: Floats
    r: Floats
    log_r: Floats


@quietly
def from_statistic(test: Test, statistic: Floats) -> Observed:
    statistic = np.float64(statistic)
    if test.is_signed:
        r, log_r = statistic * statistic, 2 * np.log(abs(statistic))
    else:
        r = statistic / test.df if test.name == "chi2" else statistic
        log_r = np.log(r)
    if test.name == "z":
        log_p = LOG_2 + special.log_ndtr(-abs(statistic))
    else:
        log_p = variance_ratio.log_tail(log_r, *test.shapes)
    if test.is_one_sided:
        toward = statistic > 0 if test.alternative == "greater" else statistic < 0
        log_p = choose(toward, log_p - LOG_2, np.log1p(-np.exp(log_p) / 2))
        r, log_r = choose(toward, r, 0.0), choose(toward, log_r, -np.inf)
    return Observed(test, statistic, np.exp(log_p), log_p, r, log_r)


@quietly
def from_p(test: Test, p: Floats, log_p: Floats = None) -> Observed:
    """A two-sided p gives the statistic's size only. Pass `log_p` if p may have underflowed."""
    p = np.float64(p)
    log_p = np.log(p) if log_p is None else np.float64(log_p)
    if not test.is_one_sided:
        statistic, r, log_r = _size_from_tail(test, p, log_p)
        return Observed(test, statistic, p, log_p, r, log_r)
    toward = p <= 0.5
    both_tails = 2 * choose(toward, p, 1 - p)
    log_both_tails = LOG_2 + choose(toward, log_p, np.log1p(-p))
    size, r, log_r = _size_from_tail(test, both_tails, log_both_tails)
    statistic = choose(toward == (test.alternative == "greater"), size, 0 - size)
    return Observed(
        test, statistic, p, log_p, choose(toward, r, 0.0), choose(toward, log_r, -np.inf)
    )


def _size_from_tail(test: Test, p: Floats, log_p: Floats) -> tuple[Floats, Floats, Floats]:
    """The unsigned statistic, r and log r that leave a tail of p."""
    if test.name == "z":
        z = abs(
            piecewise(
                p > 1e-300,
                lambda p, _: special.ndtri(p / 2),
                lambda _, log_p: special.ndtri_exp(log_p - LOG_2),
                p,
                log_p,
            )
        )
        return z, z * z, 2 * np.log(z)
    log_r = piecewise(  # a one-sided p of 1 leaves no tail at all
        log_p == -np.inf, lambda *_: np.inf, variance_ratio.log_quantile, p, log_p, *test.shapes
    )
    r = np.exp(log_r)
    size = np.exp(log_r / 2) if test.name == "t" else r * test.df if test.name == "chi2" else r
    return size, r, log_r
