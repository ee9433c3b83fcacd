"""Seeded properties of the bounds, over the whole allowed range."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

from minbf.stats import bounds, observed

SIZE = 3000
RANDOM = np.random.default_rng(7)
P = RANDOM.permutation(
    np.concatenate(
        [
            10 ** RANDOM.uniform(-323, 0, SIZE // 3),
            RANDOM.uniform(0, 1, SIZE // 2 - 2),
            1 - 10 ** RANDOM.uniform(-16, -1, SIZE // 6),
            [5e-324, 1],
        ]
    )
)
DF, DF2 = np.clip(
    10 ** (RANDOM.uniform(-0.1, 1.1, (2, SIZE)) * RANDOM.choice([2, 9], (2, SIZE))), 1, 1e9
)
DF[::2], DF2[::3] = DF[::2].round(), DF2[::3].round()

Z, T = observed.Test("z"), observed.Test("t", df=DF)
CHI2, F = observed.Test("chi2", df=DF), observed.Test("f", df=DF, df2=DF2)
ONE_SIDED = [Z._replace(alternative="greater"), T._replace(alternative="less")]


def each(tests):
    return pytest.mark.parametrize(
        "test", tests, ids=lambda test: f"{test.name}-{test.alternative}"
    )


def methods(test):
    excluded = {"unimodal", "normal"} if test.is_one_sided else set() if test is Z else {"unimodal"}
    return [method for method in bounds.BOUNDS if method not in excluded]


def log_mbf(method, test, p=P):
    return bounds.log_mbf(method, observed.from_p(test, p))


def assert_ordered(*logs):
    for lower, higher in itertools.pairwise(logs):
        assert np.all(lower <= higher + 1e-9 * np.maximum(1, abs(lower)))


@each([Z, T, CHI2, F, *ONE_SIDED])
def test_p_and_statistic_round_trip(test):
    statistic = observed.from_p(test, P).statistic
    finite = np.isfinite(statistic)
    back = observed.from_statistic(test, np.where(finite, statistic, 0))
    assert finite.mean() > 0.9
    assert_allclose(back.log_p[finite], np.log(P[finite]), rtol=1e-9, atol=1e-9)


@each([Z, T, CHI2, F, *ONE_SIDED])
def test_every_bound_is_a_number_at_most_1_that_rises_with_p(test):
    largest = 150 if test.name == "z" else 308
    statistics = 10 ** np.random.default_rng(2).uniform(-largest, largest, SIZE)
    for method in methods(test):
        from_statistic = bounds.log_mbf(method, observed.from_statistic(test, statistics))
        for values in (log_mbf(method, test), from_statistic):
            assert np.all(np.isfinite(values) & (values <= 0)), method
        assert_ordered(log_mbf(method, test), log_mbf(method, test, P**0.99))


@each([Z, T, CHI2, F])
def test_wider_classes_of_alternatives_give_smaller_bounds(test):
    chain = ["goodman", "simple", *(["unimodal"] * (test is Z)), "normal"]
    assert_ordered(*(log_mbf(method, test) for method in chain))


@pytest.mark.parametrize("method", ["goodman", "normal"])
def test_squaring_the_statistic_changes_nothing(method):
    t = np.random.default_rng(3).normal(0, 4, SIZE)
    for signed, squared in (
        (Z, observed.Test("chi2", df=1)),
        (T, observed.Test("f", df=1, df2=DF)),
    ):
        assert_allclose(
            bounds.log_mbf(method, observed.from_statistic(signed, t)),
            bounds.log_mbf(method, observed.from_statistic(squared, t * t)),
            atol=1e-12,
        )


@each(ONE_SIDED)
def test_one_sided_simple_is_goodman(test):
    assert_allclose(log_mbf("simple", test), log_mbf("goodman", test))


@each([Z, T, CHI2, F, *ONE_SIDED])
def test_a_single_number_gets_its_value_in_an_array(test):
    for method in methods(test):
        in_array = log_mbf(method, test)
        for i in range(25):
            single = observed.Test(*test[:2], *(df if df is None else df[i] for df in test[2:]))
            assert log_mbf(method, single, P[i]) == pytest.approx(in_array[i], rel=1e-11, abs=1e-11)
