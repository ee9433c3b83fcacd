"""Minimum Bayes factors from their definitions, with mpmath. It shares no code with the service.

`python tests/data/reference.py FILE.jsonl` recomputes `log_mbf` for each case in the file and
prints the cases. It takes up to a few seconds a case.

z² is χ²(1) and t² is F(1, df), so every test reduces to a ratio r with shapes a = df/2 and
b = df2/2. b is None for z and χ².
"""

import json
import sys
from math import comb
from pathlib import Path

from mpmath import MPContext

mp = MPContext()
mp.dps = 60
TINY = mp.mpf(10) ** -50

# Searching


def root(decreasing, start=0):
    """Where a decreasing function crosses 0: step outwards until it does, then bisect."""
    step = mp.one if decreasing(start) > 0 else -mp.one
    near, far = mp.mpf(start), start + step
    while (decreasing(far) > 0) == (step > 0):
        step *= 2
        near, far = far, far + step
    low, high = sorted((near, far))
    while high - low > 1e-22 * max(abs(low), 1e-3):
        middle = (low + high) / 2
        low, high = (middle, high) if decreasing(middle) > 0 else (low, middle)
    return (low + high) / 2


def maximum(function, low, high):
    """The greatest value of a function with one hump, by ternary search."""
    low, high = mp.mpf(low), mp.mpf(high)
    for _ in range(50):
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        low, high = (left, high) if function(left) < function(right) else (low, right)
    return function((low + high) / 2)


# The null distribution


def continued_fraction(term):
    """1 + term(1)/(1 + term(2)/(1 + ...)), by Lentz's method."""
    value, c, d = mp.one, mp.one, mp.zero
    n, change = 0, 0
    while n % 2 == 0 or abs(change - 1) > TINY:
        n += 1
        c, d = (1 + term(n) / c) or TINY**2, 1 / ((1 + term(n) * d) or TINY**2)
        change = c * d
        value *= change
    return value


def log_incomplete_beta(x, one_minus_x, a, b):
    """DLMF 8.17.22, for x below the mean."""

    def term(n):
        m = n // 2
        top = -(a + m) * (a + b + m) if n % 2 else m * (b - m)
        return x * top / ((a + n - 1) * (a + n))

    log_beta = mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(a + b)
    log_front = a * mp.log(x) + b * mp.log(one_minus_x) - log_beta
    return log_front - mp.log(a * continued_fraction(term))


def log_tail(r, a, b):
    """log P(R > r)."""
    if r == 0:
        return mp.zero
    x = a * r
    if b is not None:
        y, one_minus_y = x / (x + b), b / (x + b)
        if one_minus_y < (b + 1) / (a + b + 2):
            return log_incomplete_beta(one_minus_y, y, b, a)
        return mp.log1p(-mp.exp(log_incomplete_beta(y, one_minus_y, a, b)))
    log_front = a * mp.log(x) - x - mp.loggamma(a)
    if x > a + 3 * mp.sqrt(a) + 5:  # DLMF 8.9.2
        fraction = continued_fraction(lambda n: (n // 2 + n % 2 * (1 - a)) / x)
        return log_front - mp.log(x * fraction)
    return mp.log1p(-mp.exp(log_front) * mp.hyp1f1(1, a + 1, x, maxterms=10**7) / a)  # DLMF 8.5.1


def ratio_with_tail(tail, a, b):
    if tail == 1:
        return mp.zero
    return mp.exp(root(lambda log_r: log_tail(mp.exp(log_r), a, b) - mp.log(tail)))


# The bounds, as logs


def goodman(r, a, b):
    return -a * r if b is None else -(a + b) * mp.log1p(a * r / b)


def normal(r, a, b):
    if r <= 1:
        return mp.zero
    if b is None:
        return a * mp.log(r) - a * (r - 1)
    return a * mp.log(r) - (a + b) * mp.log1p(a * (r - 1) / (a + b))


def unimodal(z):
    """The best uniform alternative on (-K, K), searched for on K - z."""
    if z <= 1:
        return mp.zero

    def marginal(reach):
        far_side = mp.ncdf(-reach - 2 * z) if z < 50 else 0
        return (mp.ncdf(reach) - far_side) / (2 * (z + reach))

    return -z * z / 2 - mp.log(mp.sqrt(2 * mp.pi) * maximum(marginal, -1, 3 + mp.log(z) ** 0.5 * 2))


def simple_signed(t, b):
    """The best pair of shifts ±μ, searched for on t - μ."""

    def log_density(x):
        return -x * x / 2 if b is None else -(b + 0.5) * mp.log1p(x * x / (2 * b))

    def both(gap):
        return (mp.exp(log_density(gap)) + mp.exp(log_density(2 * t - gap))) / 2

    return log_density(t) - mp.log(maximum(both, 0, min(t, 1)))


def simple_unsigned(r, a, b):
    """The best noncentral density over the central one: a Poisson(m) mixture over j."""
    if r <= 1:
        return mp.zero
    peak = a * (r - 1)  # the best m is within 1 of it

    def log_density_ratio(j):
        shared = mp.loggamma(a) - mp.loggamma(a + j)
        if b is None:
            return shared + j * mp.log(a * r)
        return shared - j * mp.log1p(b / (a * r)) + mp.loggamma(a + b + j) - mp.loggamma(a + b)

    # Terms a fifth of the hump's width apart, times that stride, give the sum to 50 digits.
    stride = max(1, int(mp.sqrt(peak) / 5))
    indexes = range(max(0, int(peak) - 150 * stride), int(peak) + 150 * stride, stride)
    log_terms = {j: log_density_ratio(j) - mp.loggamma(j + 1) for j in indexes}

    def log_mixture(m):
        log_m = mp.log(m)
        return mp.log(stride * mp.fsum(mp.exp(t + j * log_m - m) for j, t in log_terms.items()))

    return -maximum(log_mixture, max(peak - 2, 0), peak + min(2, 4 * peak))


def on_p(method, p):
    """-e x log x, with x = p (sellke) or 1 - p (held-ott)."""
    log_x = mp.log(p) if method == "sellke" else mp.log1p(-p)
    applies = log_x < -1 if method == "sellke" else log_x > -1
    return 1 + log_x + mp.log(-log_x) if applies else mp.zero


def log_mbf(method, test, alternative, p=None, statistic=None, df=None, df2=None):
    top, bottom = (1, df) if test in ("z", "t") else (df, df2)
    a, b = mp.mpf(top) / 2, bottom and mp.mpf(bottom) / 2
    one_sided = alternative != "two-sided"
    if p is None:
        x = mp.mpf(statistic)
        r = {"chi2": x / top, "f": x}.get(test, x * x)
        points_away = one_sided and (x > 0) != (alternative == "greater")
    else:
        p, points_away = mp.mpf(p), one_sided and p >= 0.5
    if method in ("sellke", "held-ott"):
        if p is None:
            p = mp.exp(log_tail(r, a, b)) / (2 if one_sided else 1)
            p = 1 - p if points_away else p
        return on_p(method, p)
    if points_away:
        return mp.zero
    if p is not None:
        r = ratio_with_tail(2 * p if one_sided else p, a, b)
    with mp.extraprec(int(mp.log(2 + a * r, 2))):  # terms the size of ar cancel
        return min(mp.zero, +on_ratio(method, test, one_sided, r, a, b))


def on_ratio(method, test, one_sided, r, a, b):
    if method == "goodman" or one_sided:
        return goodman(r, a, b)
    if method == "normal":
        return normal(r, a, b)
    if method == "unimodal":
        return unimodal(mp.sqrt(r))
    return simple_signed(mp.sqrt(r), b) if test in ("z", "t") else simple_unsigned(r, a, b)


# 2×2 tables


def table_simple(a, b, c, d, alternative):
    """The conditional likelihood at its best log odds ratio θ, or its best pair ±θ."""
    shifts = range(-min(a, d), min(b, c) + 1)  # the top-left cell minus its observed value
    ways = {k: mp.mpf(comb(a + b, a + k) * comb(c + d, c - k)) for k in shifts}
    signs = {"two-sided": (1, -1), "greater": (1,), "less": (-1,)}[alternative]

    def likelihood(theta):
        totals = (mp.fsum(n * mp.exp(sign * theta * k) for k, n in ways.items()) for sign in signs)
        return mp.fsum(ways[0] / total for total in totals) / len(signs)

    # There may be several humps, and with an empty cell the best θ is infinite.
    grid = [mp.zero, *(mp.mpf(1.25) ** power for power in range(-25, 20))]
    heights = [likelihood(theta) for theta in grid]
    humps = [i for i in range(1, len(grid) - 1) if heights[i - 1] < heights[i] >= heights[i + 1]]
    best = max(heights + [maximum(likelihood, grid[i - 1], grid[i + 1]) for i in humps])
    return mp.log(heights[0] / best)


def table_normal(a, b, c, d):
    """Li and Clyde's Laplace approximation under a g-prior, at its best g."""

    def x_log_x(*counts):
        return mp.fsum(count * mp.log(count) for count in counts)

    n = a + b + c + d
    first, second = mp.mpf(a * b) / (a + b), mp.mpf(c * d) / (c + d)
    pooled = mp.mpf((a + c) * (b + d)) / n
    wald = mp.log(mp.mpf(a * d) / (b * c)) ** 2 * first * second / (first + second)
    half_deviance = x_log_x(a, b, c, d, n) - x_log_x(a + b, c + d, a + c, b + d)
    width = max(wald, 1)
    return min(0, (mp.log(width * (first + second) / pooled) + wald / width) / 2 - half_deviance)


def recompute(case):
    inputs = {name: value for name, value in case.items() if name != "log_mbf"}
    if "table" not in case:
        return float(log_mbf(**inputs))
    cells = (*case["table"][0], *case["table"][1])
    if case["method"] == "normal":
        return float(table_normal(*cells))
    return float(table_simple(*cells, case["alternative"]))


if __name__ == "__main__":
    for line in Path(sys.argv[1]).read_text().splitlines():
        case = json.loads(line)
        print(json.dumps(case | {"log_mbf": recompute(case)}), flush=True)
