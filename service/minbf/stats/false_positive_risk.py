"""Colquhoun's (2017) false positive risk for a two-sample t test, doi:10.1098/rsos.171085."""

from typing import NamedTuple

import numpy as np

from minbf.stats import noncentral, observed
from minbf.stats.arrays import quietly
from minbf.stats.observed import Test


class LogLikelihoodRatios(NamedTuple):
    """Of the stated effect over the null."""

    p_equals: float  # the ratio of the densities of |t| at the value seen
    p_less_than: float  # (power at level p) / p


def two_sample_test(n: float) -> Test:
    return Test("t", df=2 * (n - 1))


@quietly
def log_likelihood_ratios(p: float, n: float, effect_size: float) -> LogLikelihoodRatios:
    """For two groups of n whose means differ by `effect_size` standard deviations."""
    seen = observed.from_p(two_sample_test(n), p)
    log_r = max(seen.log_r, -600.0)  # p = 1 gives t = 0, where the ratio has a finite limit
    arguments = (_half_noncentrality(n, effect_size), log_r, *seen.test.shapes)
    return LogLikelihoodRatios(
        p_equals=noncentral.log_density_ratio(*arguments),
        p_less_than=noncentral.log_noncentral_tail(*arguments) - seen.log_p,
    )


@quietly
def power(alpha: float, n: float, effect_size: float) -> float:
    """The chance that a two-sided test at level alpha finds the stated effect."""
    critical = observed.from_p(two_sample_test(n), alpha)
    m = _half_noncentrality(n, effect_size)
    return float(np.exp(noncentral.log_noncentral_tail(m, critical.log_r, *critical.test.shapes)))


def _half_noncentrality(n: float, effect_size: float) -> float:
    """t has noncentrality d√(n/2), so t² is F(1, df) with noncentrality nd²/2."""
    return max(n * effect_size**2 / 4, 1e-300)
