"""The exercises, a module each. A released version stays here for good."""

from minbf.exercises.catalogue import (
    choose_alpha,
    interpretation,
    p_to_mbf,
    posterior,
    table_of_counts,
    type_one_error,
    z_test,
)
from minbf.exercises.model import Exercise

_MODULES = (
    z_test,
    p_to_mbf,
    posterior,
    type_one_error,
    choose_alpha,
    table_of_counts,
    interpretation,
)

VERSIONS: dict[str, dict[int, Exercise]] = {}
for _module in _MODULES:
    VERSIONS.setdefault(_module.EXERCISE.name, {})[_module.EXERCISE.version] = _module.EXERCISE
