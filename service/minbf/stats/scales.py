"""Words for the strength of a Bayes factor of the null. A scale is data; one lookup serves all."""

import bisect
from typing import Any, NamedTuple

import numpy as np

from minbf.stats.arrays import Floats


class Scale(NamedTuple):
    log_cuts: list[float]  # ascending
    labels: list[str]  # strongest first, one more than the cuts


def _scale(labels_below: dict[float, str]) -> Scale:
    """`labels_below` maps each Bayes factor to the label of what lies below it."""
    cuts = sorted(labels_below)
    return Scale(np.log(cuts).tolist(), [*(labels_below[cut] for cut in cuts), "none"])


SCALES = {
    # Page & Satake's Table 1 labels four points. These bands agree with it and with their
    # reading of 1/6.8 as moderate.
    "goodman": _scale(
        {
            1: "weak",
            1 / 5: "moderate",
            1 / 10: "moderate-to-strong",
            1 / 20: "strong-to-very-strong",
        }
    ),
    "jeffreys": _scale(
        {
            1: "bare-mention",
            10**-0.5: "substantial",
            1 / 10: "strong",
            10**-1.5: "very-strong",
            1 / 100: "decisive",
        }
    ),
    "kass-raftery": _scale(
        {1: "bare-mention", 1 / 3: "positive", 1 / 20: "strong", 1 / 150: "very-strong"}
    ),
}


def strength(log_bayes_factor: Floats, scale: str) -> Any:
    """The label, or an array of them. A factor on a cut gets the weaker label."""
    log_cuts, labels = SCALES[scale]
    if isinstance(log_bayes_factor, np.ndarray):
        return np.array(labels, dtype=object)[np.searchsorted(log_cuts, log_bayes_factor, "right")]
    return labels[bisect.bisect_right(log_cuts, log_bayes_factor)]  # a fifth of NumPy's time
