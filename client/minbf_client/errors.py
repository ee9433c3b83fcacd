"""What a call can raise. Catch `MinbfError` for all of it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FieldError:
    pointer: str
    detail: str

    @property
    def field(self) -> str:
        """The pointer without its "#/": "p", or "table/0/1"."""
        return self.pointer.removeprefix("#").removeprefix("/")


class MinbfError(Exception):
    """`status`, `body` and `request_id` are None if no reply came."""

    def __init__(
        self,
        detail: str,
        *,
        status: int | None = None,
        body: str | None = None,
        request_id: str | None = None,
        errors: tuple[FieldError, ...] = (),
    ) -> None:
        super().__init__(detail)
        self.detail = detail
        self.status = status
        self.body = body
        self.request_id = request_id
        self.errors = errors


class InvalidRequestError(MinbfError):
    """The input was refused (400, 404, 413, 415, 422). `errors` names the fields."""


class AuthenticationError(MinbfError):
    """The call needs a key that the service knows (401, 403)."""


class ServiceError(MinbfError):
    """The service, or a proxy before it, failed or sent something that is not minbf's."""


class BusyError(ServiceError):
    """Still busy after every retry (429, 503)."""


class UnreachableError(MinbfError):
    """No whole reply came, after every retry or within the timeout."""
