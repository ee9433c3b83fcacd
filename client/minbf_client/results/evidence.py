"""Minimum Bayes factors and what follows from them. A factor is the null's over the alternative."""

from minbf_client.results.base import Result, Warned, WithPrior, result
from minbf_client.results.display import ShownAsTable, cell


@result
class Bound(WithPrior):
    alternative: str
    statistic: float | None
    p: float
    log_p: float
    method: str
    mbf: float
    log_mbf: float
    min_posterior_null: float | None
    interpretation: str

    def __str__(self) -> str:
        return self.interpretation


@result
class Strengths(Bound):
    relation: str
    fraction: str
    max_bf10: float | None
    mbf_to_p_ratio: float | None
    scale: str
    strength: str | None


@result
class Evidence(Strengths):
    test: str
    df: float | None
    df2: float | None
    reported: str | None = None


@result
class PValues(Result):
    fisher: float
    mid_p: float
    liebermeister: float
    central: float | None = None
    blaker: float | None = None


@result
class TwoByTwo(Strengths):
    table: tuple[tuple[int, ...], ...]
    p_values: PValues


@result
class ReverseBayes(Bound):
    solved_for: str
    test: str
    df: float | None
    df2: float | None


@result
class FalsePositiveRisk(WithPrior):
    p: float
    n: int
    effect_size: float
    alpha: float
    target_risk: float
    likelihood_ratio: float | None
    log_likelihood_ratio: float
    p_equals: float
    p_less_than: float
    power: float
    prior_alternative_needed: float
    interpretation: str


@result
class PosteriorRow(Result):
    p: float | None
    bayes_factor: float
    log_bayes_factor: float
    strength: str
    prior_null: float
    prior_alternative: float
    prior_odds: float | None
    posterior_odds: float | None
    posterior_null: float
    is_floor: bool


@result
class PosteriorTable(ShownAsTable, Warned):
    rows: tuple[PosteriorRow, ...]
    scale: str
    test: str | None = None
    df: float | None = None
    df2: float | None = None
    alternative: str | None = None
    method: str | None = None

    def _table(self) -> list[list[str]]:
        floors = self.rows[0].is_floor
        header = ["", "Bayes factor", "Strength", "Prior P(H0)", "Posterior P(H0)"]
        if floors:
            header = ["p", "MBF", "Strength, at most", "Prior P(H0)", "Posterior P(H0), at least"]
        rows = [
            [
                *map(cell, (row.p, row.bayes_factor, row.strength, row.prior_null)),
                cell(row.posterior_null, is_floor=floors),
            ]
            for row in self.rows
        ]
        return [row if floors else row[1:] for row in (header, *rows)]
