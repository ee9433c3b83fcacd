"""Working a formula every way that a careful student might: software, a table, rounding.

A formula is plain arithmetic on a `Working`. By hand, each step that offers a choice adds an array
axis, so one evaluation gives the value of every combination of choices.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from minbf.stats.arrays import Floats

PRINTED_TABLE = "a printed table"
_TABLE_END = 3.9
_SCALES = 10.0 ** np.arange(2, 5)  # for two, three and four places or digits
_SPELLED = {"mbf": "the minimum Bayes factor", "bayesian_type_one_error": "P(H0 | rejection)"}


class Values(NamedTuple):
    """Possible values, the plainest route first."""

    numbers: Floats
    choices: Any  # for each, a bit for every rounding or table that it took

    @classmethod
    def of(cls, *numbers: float) -> "Values":
        return cls(np.array(numbers), np.zeros(len(numbers), dtype=int))

    @classmethod
    def joined(cls, routes: list["Values"]) -> "Values":
        numbers, choices = map(np.concatenate, zip(*routes, strict=True))
        plainest_first = np.bitwise_count(choices).argsort(kind="stable")
        numbers, choices = numbers[plainest_first], choices[plainest_first]
        kept = np.sort(np.unique(numbers, return_index=True)[1])
        kept = kept[np.isfinite(numbers[kept])]
        return cls(numbers[kept], choices[kept])


class Working:
    """With software: nothing is rounded."""

    def __init__(self, known: Mapping[str, Floats]) -> None:
        self._known = known

    def __getitem__(self, name: str) -> Floats:
        """A given, or the answer to an earlier part."""
        return self._known[name]

    def rounded(self, label: str, value: Floats) -> Floats:
        """A value in between, which a student may round before going on."""
        return value

    def counted(self, share: Floats) -> Floats:
        """A share, which a student may turn into a whole number of tests in a thousand."""
        return share

    def table_area(self, z: Floats) -> Floats:
        """Φ(z), as a printed table gives it."""
        return special.ndtr(z)

    def table_z(self, area: Floats) -> Floats:
        """The z with this Φ(z), as found in a printed table."""
        return special.ndtri(area)


class ByHand(Working):
    def __init__(
        self, givens: Mapping[str, Floats], earlier: Callable[[str], Values], labels: list[str]
    ) -> None:
        """`labels` names the bits of `Values.choices`, and grows as new steps turn up."""
        super().__init__(givens)
        self._earlier, self._labels = earlier, labels
        self._choices: Any = np.int64(0)
        self.used: dict[str, Floats] = {}

    def __getitem__(self, name: str) -> Floats:
        if name in self._known:
            return self._known[name]
        if name not in self.used:
            numbers, choices = map(self._on_new_axis, self._earlier(name))
            self._choices = self._choices | choices
            self.used[name] = self.rounded(_SPELLED.get(name, name.replace("_", " ")), numbers)
        return self.used[name]

    def rounded(self, label: str, value: Floats) -> Floats:
        """To two, three or four places if that leaves two digits, or to three or four digits."""
        value = self._on_all_axes(value)
        scales = self._on_new_axis(_SCALES)
        by_places = _round(value, scales)
        is_fair = abs(by_places) * scales > 9.5
        is_fair[0] &= abs(by_places - value)[0] < 0.02 * abs(value[0])  # not 0.104 to 0.10
        options = [value, np.where(is_fair, by_places, value)]
        if label != "z":  # z keeps two places, as in a table
            options.append(_to_digits(value, scales[1:]))
        if label == _SPELLED["mbf"]:  # also written as 1/7.4
            options.append(1 / _to_digits(1 / value, scales))
            options.append(1 / _round(1 / value, 10.0))
        every = np.concatenate(options)
        if value.size == 1:  # most roundings of one value coincide
            every = self._on_new_axis(np.unique(every))
        return self._branch(label, every, unchanged=value)

    def counted(self, share: Floats) -> Floats:
        share = self._on_all_axes(share)
        whole = np.where(share > 0.005, _round(share, 1e3), share)
        return self._branch("counts in 1,000", np.concatenate((share, whole)), unchanged=share)

    def table_area(self, z: Floats) -> Floats:
        """The nearest entry, or a point between two."""
        z = self._on_all_axes(np.where(abs(z) < _TABLE_END, z, np.nan))
        below = np.floor(z * 100) / 100
        nearest, low, high = (
            _round(special.ndtr(entry), 1e4) for entry in (_round(z, 100.0), below, below + 0.01)
        )
        between = low + (high - low) * (z - below) * 100
        return self._branch(PRINTED_TABLE, np.concatenate((nearest, between)), unchanged=np.nan)

    def table_z(self, area: Floats) -> Floats:
        """Any entry nearest to the area, or to it rounded, or halfway between two such."""
        area = self._on_all_axes(area)
        entries = _round(special.ndtri(area), 100.0) + self._on_new_axis(np.arange(-3, 4) / 100)
        printed = _round(special.ndtr(entries), 1e4)
        misses = (
            abs(printed - each) for each in (area, _round(area, 1e4), 1 - _round(1 - area, 1e4))
        )
        is_nearest = np.any([miss <= miss.min(axis=0) + 1e-9 for miss in misses], axis=0)
        nearest = np.where(is_nearest & (abs(entries) < _TABLE_END), entries, np.nan)
        halfway = (nearest[1:] + nearest[:-1]) / 2
        return self._branch(PRINTED_TABLE, np.concatenate((nearest, halfway)), unchanged=np.nan)

    def values(self, result: Floats) -> Values:
        return Values(*map(np.ravel, np.broadcast_arrays(result, self._choices)))

    def _branch(self, label: str, options: Floats, unchanged: Floats) -> Floats:
        if label not in self._labels:
            self._labels.append(label)
        self._choices = self._choices | (options != unchanged) << self._labels.index(label)
        return options

    def _on_new_axis(self, items: Floats) -> Floats:
        return items.reshape(-1, *(1,) * self._choices.ndim)

    def _on_all_axes(self, value: Floats) -> Floats:
        """With a new axis of length 1 in front."""
        shape = np.shape(value)
        return np.reshape(value, (1,) * (self._choices.ndim + 1 - len(shape)) + shape)


def _round(value: Floats, scale: Floats) -> Floats:
    """Halves go away from zero, as people round them, whatever the float's error."""
    return np.rint(value * scale * (1 + 1e-12)) / scale


def _to_digits(value: Floats, scales: Floats) -> Floats:
    return _round(value, scales / 10 ** np.ceil(np.log10(abs(value))))
