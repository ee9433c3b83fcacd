"""Splitting a printed result, such as "t(28) = 2.20, p = .036, d = 0.8", into its parts.

Every character must belong to some part: a word that is not understood could change the meaning.
Patterns are anchored and their repeats bounded, so the time is linear in the length.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from minbf import limits
from minbf.errors import InvalidInputError
from minbf.text.number_reader import NUMBER, tidy

_RELATION = r"(?:= ?[<>]|[<>] ?=?|[=:])"
_CHI_SQUARED = r"(?:χ|x|chi) ?[-_]? ?(?:\^? ?2|sq(?:uared?|r|\.)?)"
_NAMESAKE = r"(?:(?:welch|student|pearson|wald|sobel|paired)(?:'s)? )?"
_IN_BRACKETS = r"[(\[][^()\[\]]{1,60}[)\]]"
_INTERVAL = rf"{NUMBER} ?(?:[,;-]|to) ?{NUMBER}"
_P_NAME = r"(?:p(?:'?s|[ ._-]{0,3}val(?:ue)?)?|sig\.?)"
_LEVEL = r"[0-9.]{2,5} ?%"
_TEST = (
    rf"(?P<test>{_NAMESAKE}(?P<symbol>{_CHI_SQUARED}|[ztfr])) ?(?P<brackets>{_IN_BRACKETS})? ?"
    rf"(?P<test_relation>{_RELATION}) ?(?P<statistic>{NUMBER})"
)
_P = rf"{_P_NAME} ?(?P<p_relation>{_RELATION}) ?(?P<p>{NUMBER}(?: ?%)?)"
_DF = rf"d\.?f\.? ?= ?(?P<df>{NUMBER})"
_NOT_SIGNIFICANT = r"(?P<not_significant>(?:p ?= ?)?(?:n\.? ?s\b|no[nt][ -]?significant))"
_CONFIDENCE_INTERVAL = rf"(?:{_LEVEL} ?)?ci(?: ?{_LEVEL})? ?[=:,]? ?(?:{_IN_BRACKETS}|{_INTERVAL})"
_OTHER = (
    rf"(?P<other>[^\W\d][\w^'. -]{{0,40}}(?:{_IN_BRACKETS})?) ?{_RELATION} ?{NUMBER}(?: ?%)?"
    rf"(?: ?[(\[] ?{_INTERVAL} ?[)\]])?"
)
_PART = re.compile("|".join((_TEST, _P, _DF, _NOT_SIGNIFICANT, _CONFIDENCE_INTERVAL, _OTHER)))
_BARE_P = re.compile(rf"(?P<relation>{_RELATION})? ?(?P<p>{NUMBER}(?: ?%)?+)(?![\w^]| ci)")
_BETWEEN = re.compile(r"(?:[ ;()\[\]*†‡]|[.,](?![0-9])|,(?=[0-9]{2} ?%))*")
_SIDES = re.compile(
    r"_?(?<![a-z0-9])(one|1|single|two|2)[ ._-]{0,3}(?:tail(?:ed|s)?|sided?)(?: test)?"
)
_ANOTHER_RESULT = re.compile(rf"(?:^|[ -])(?:p|(?:[ztf]|{_CHI_SQUARED}) ?\(.*) ?$")
_ETA = re.compile("η|eta|ω|omega")  # partial η² is also written "η² p"


class Value(NamedTuple):
    relation: str  # "=", "<" or ">"
    number: str


@dataclass
class Parts:
    sides: int | None = None
    p: Value | None = None
    symbol: str | None = None  # z, t, chi2, f or r
    statistic: Value | None = None
    degrees_of_freedom: str | None = None  # as printed between the brackets
    not_significant: bool = False
    others: list[str] = field(default_factory=list)  # the names of effect sizes and the like


def sides_stated(tidied: str) -> int | None:
    sides = {2 if word in ("two", "2") else 1 for word in _SIDES.findall(tidied)}
    if len(sides) > 1:
        raise InvalidInputError("This says both one-tailed and two-tailed. Keep one.")
    return sides.pop() if sides else None


def without_sides(tidied: str) -> str:
    return " ".join(_SIDES.sub(" ", tidied).replace("( )", " ").split())


def split(text: str) -> Parts:
    if len(text) > limits.TEXT_CHARACTERS:
        raise InvalidInputError(f"A result is at most {limits.TEXT_CHARACTERS} characters long.")
    text = tidy(text)
    parts = Parts()
    if "tail" in text or "side" in text:
        parts.sides, text = sides_stated(text), without_sides(text)
    position = _skip(text, 0)
    if bare := _BARE_P.match(text, position):
        parts.p = _value(bare["relation"] or "=", bare["p"])
        position = _skip(text, bare.end())
    while position < len(text):
        part = _PART.match(text, position)
        if part is None:
            raise InvalidInputError(
                f"Cannot read '{text[position : position + 30]}'. Send one result, such as "
                "'t(28) = 2.20, p = .036' or 'p < .001'."
            )
        _take(part, parts)
        position = _skip(text, part.end())
    return parts


def _skip(text: str, position: int) -> int:
    between = _BETWEEN.match(text, position)
    return between.end() if between else position


def _value(relation: str, number: str) -> Value:
    return Value("<" if "<" in relation else ">" if ">" in relation else "=", number.strip())


def _take(part: re.Match[str], parts: Parts) -> None:
    other = part["other"]
    is_effect_size = part["symbol"] == "r" and parts.symbol is not None
    if is_effect_size or (part["symbol"] == "f" and parts.symbol and not part["brackets"]):
        return  # r, or Cohen's f, after the statistic
    if parts.symbol == "r" and part["symbol"] and parts.degrees_of_freedom is None:
        parts.statistic = None  # r before the statistic
    if (
        (part["p"] and parts.p)
        or (part["test"] and parts.statistic)
        or (part["df"] and parts.degrees_of_freedom)
    ):
        raise InvalidInputError("This holds more than one result. Send each on its own.")
    if other and _ANOTHER_RESULT.search(other) and not _ETA.search(other):
        raise InvalidInputError(
            f"Cannot tell what '{other.strip()}' is. Send the test's own statistic or p alone."
        )
    if part["test"]:
        parts.symbol = part["symbol"] if len(part["symbol"]) == 1 else "chi2"
        parts.statistic = _value(part["test_relation"], part["statistic"])
        if part["brackets"]:
            parts.degrees_of_freedom = part["brackets"][1:-1].strip()
    elif part["p"]:
        parts.p = _value(part["p_relation"], part["p"])
    elif part["df"]:
        parts.degrees_of_freedom = part["df"]
    elif other:
        parts.others.append(other.strip())
    parts.not_significant |= bool(part["not_significant"])
