"""Loading a request: marshmallow's verdict, turned into errors that name the field and the fix."""

import itertools
from collections.abc import Iterator
from typing import Any

from marshmallow import Schema, ValidationError

from minbf.errors import InvalidInputError
from minbf.schemas.fields import nearest
from minbf.text.ranges import describe

Data = dict[str, Any]

_MOST_FAULTS = 20
_PRIORS = ("prior", "priors")


class Request(Schema):
    def read(self, raw: object) -> Data:
        """The checked fields, with defaults filled in."""
        if not isinstance(raw, dict):
            raise InvalidInputError(f"Send a JSON object of fields, not {describe(raw)}.")
        if not raw.keys() <= self.fields.keys():
            unknown = (name for name in raw if name not in self.fields)
            raise _refusal((self._unknown(name), _escaped(name)) for name in unknown)
        try:
            data: Data = self.load(raw)
        except ValidationError as error:
            raise _refusal(_flatten(error.messages, "")) from None
        return data

    def _unknown(self, name: str) -> str:
        if name in _PRIORS and "prior_null" in self.fields:
            return (
                "A bare 'prior' is ambiguous: the two papers use opposite ones. Send prior_null "
                "(the chance that the null is true) or prior_alternative."
            )
        hint = nearest(name, self.fields) or f" The fields are: {', '.join(self.fields) or 'none'}."
        return f"There is no field '{name[:60]}'.{hint}"


def _escaped(name: str) -> str:
    return name[:60].replace("~", "~0").replace("/", "~1")  # RFC 6901


def _flatten(messages: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from _flatten(inner, f"{path}/{key}" if path else key)
    else:
        yield from ((message, path) for message in messages)


def _refusal(faults: Iterator[tuple[str, str]]) -> InvalidInputError:
    first, *others = itertools.islice(faults, _MOST_FAULTS)
    return InvalidInputError(*first, *others)


def one_of(data: Data, *names: str, required: bool = True) -> str | None:
    """Which of these rival fields was sent."""
    sent = [name for name in names if name in data]
    if len(sent) > 1:
        raise InvalidInputError(f"Send only one of {' and '.join(sent)}.", sent[1])
    if required and not sent:
        raise InvalidInputError(f"Send one of {', '.join(names[:-1])} or {names[-1]}.", names[0])
    return sent[0] if sent else None
