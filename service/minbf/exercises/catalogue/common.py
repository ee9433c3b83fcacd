"""Formulas and mistakes that several exercises share. The right answers are the calculators'."""

from collections.abc import Callable

import numpy as np

from minbf.exercises.model import Mistake
from minbf.exercises.working import Working
from minbf.stats import bayes, bounds, observed
from minbf.stats.arrays import Floats


def p_of_z(z: Floats) -> Floats:
    return observed.from_statistic(observed.Test(), z).p


def z_of_p(p: Floats, alternative: str = "two-sided") -> Floats:
    return observed.from_p(observed.Test("z", alternative), p).statistic


def mbf_of_z(z: Floats) -> Floats:
    return np.exp(bounds.log_mbf("goodman", observed.from_statistic(observed.Test(), z)))


def posterior_of(factor: Floats, prior_null: Floats) -> Floats:
    return bayes.posterior_null(np.log(factor), bayes.Prior.of_null(prior_null))


def odds_of(probability: Floats) -> Floats:
    return bayes.odds(0.0, bayes.Prior.of_null(probability))


def probability_of(odds: Floats) -> Floats:
    return odds / (1 + odds)


def prior_odds(w: Working) -> Floats:
    return w.rounded("the prior odds", odds_of(w["prior_null"]))


MBF_ROUTES = (
    lambda w: mbf_of_z(w["z"]),
    lambda w: np.exp(-w.rounded("the exponent", w["z"] ** 2 / 2)),
    lambda w: np.exp(-w.rounded("z²", w["z"] ** 2) / 2),
)
MBF_HINT = "The minimum Bayes factor of the null is exp(−z²/2)."
MBF_MISTAKES = (
    Mistake(
        "inverted-bayes-factor",
        lambda w: 1 / w.rounded("the minimum Bayes factor", mbf_of_z(w["z"])),
        "That is the factor for the alternative. The minimum Bayes factor has the null on top, so "
        "it is at most 1: check the minus sign.",
    ),
    Mistake(
        "half-left-out",
        lambda w: mbf_of_z(w["z"]) ** 2,
        "The exponent is minus one half of z squared: the half is missing.",
    ),
    Mistake("z-not-squared", lambda w: np.exp(-abs(w["z"]) / 2), "Square z before you halve it."),
    Mistake("z-not-squared", lambda w: np.exp(-w["z"] / 2), "Square z before you halve it.", False),
    Mistake(
        "p-as-bayes-factor",
        lambda w: w["p"],
        "That is the p-value, a tail area. A Bayes factor compares the heights of two curves at "
        "the result seen.",
    ),
)


def weighted_prior(w: Working, factor: str) -> Floats:
    return w.rounded("the prior times the factor", w["prior_null"] * w[factor])


def posterior_by_bayes_rule(w: Working, factor: str) -> Floats:
    weighted = weighted_prior(w, factor)
    return weighted / (weighted + 1 - w["prior_null"])


def posterior_by_inverse_odds(w: Working, factor: str) -> Floats:
    return 1 / (1 + w.rounded("the prior odds", 1 / odds_of(w["prior_null"])) / w[factor])


def posterior_mistakes(factor: str, odds: Callable[[Working], Floats]) -> tuple[Mistake, ...]:
    """`factor` names the Bayes factor's given or part, and `odds` gives the posterior odds."""
    return (
        Mistake(
            "left-as-odds",
            odds,
            "Those are the posterior odds. Turn odds into a probability: odds / (1 + odds).",
        ),
        Mistake(
            "multiplied-probability",
            lambda w: w[factor] * w["prior_null"],
            "A Bayes factor multiplies odds, not probabilities. Turn the prior into odds first.",
        ),
        Mistake(
            "prior-ignored",
            lambda w: probability_of(w[factor]),
            "That would be right at even prior odds only. Start from the prior that is given.",
        ),
        Mistake(
            "priors-swapped",
            lambda w: posterior_of(w[factor], 1 - w["prior_null"]),
            "The prior odds of the null are its probability over the alternative's.",
            screened=False,
        ),
        Mistake(
            "complement",
            lambda w: 1 - probability_of(odds(w)),
            "That is the probability of the alternative. The question asks about the null.",
        ),
        Mistake(
            "bayes-factor-as-posterior",
            lambda w: w[factor],
            "That is the Bayes factor, which is not a probability. Combine it with the prior.",
        ),
    )
