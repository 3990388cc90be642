"""Why a database cannot be used."""

from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, ProgrammingError

from plyhall_protocol.errors import RequestError

_LIMIT_EXCEEDED = "54"
"""The class of SQLSTATE for a row or a statement that is too large."""


class Refusal(RequestError):
    """A write's refusal, raised before it has changed anything.

    Any other exception rolls back the whole batch, which a request must not be able to cause.
    """


class DatabaseUnusable(Exception):
    """The database cannot be opened. The message names the cause and the remedy."""


class SchemaBehind(DatabaseUnusable):
    """The schema needs a migration, which only a process with exclusive access may run."""


class NoSchema(SchemaBehind):
    """No server has ever used the database."""


def is_outage(error: DBAPIError) -> bool:
    """Whether the same statement may succeed later. If not, the fault is in the statement."""
    if isinstance(error, (DataError, IntegrityError, ProgrammingError)):
        return False
    return not (getattr(error.orig, "sqlstate", None) or "").startswith(_LIMIT_EXCEEDED)


def cause_of(error: DBAPIError) -> str:
    """The driver's message, without the statement and the values that SQLAlchemy would add."""
    return str(error.orig).strip().partition("\n")[0]
