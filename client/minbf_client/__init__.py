"""Python client for the minbf service. It holds no statistics: every number comes from there."""

from minbf_client.client import Client
from minbf_client.errors import (
    AuthenticationError,
    BusyError,
    FieldError,
    InvalidRequestError,
    MinbfError,
    ServiceError,
    UnreachableError,
)

__all__ = [
    "AuthenticationError",
    "BusyError",
    "Client",
    "FieldError",
    "InvalidRequestError",
    "MinbfError",
    "ServiceError",
    "UnreachableError",
]
