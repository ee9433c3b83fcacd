"""Why a request gets no answer. Any layer raises these; only `api` turns them into HTTP."""


class RefusalError(Exception):
    """The message is for the user: it names the cause and, where there is one, the fix."""


class InvalidInputError(RefusalError):
    """Readable input that has no answer. `field` names what to change: "p", or "table/0/1"."""

    def __init__(self, detail: str, field: str = "", *others: tuple[str, str]) -> None:
        super().__init__(detail)
        self.faults = [(detail, field), *others]


class UnreadableError(RefusalError):
    """Bytes that are not the JSON, CSV or XLSX that they should be."""


class TooLargeError(RefusalError):
    """Input past one of the limits in `limits.py`."""


class BusyError(RefusalError):
    """Too much heavy work is under way. The same request can succeed later."""
