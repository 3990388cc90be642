"""Turns every failure into the status and the JSON that Lichess clients act on.

They try again after a 5xx, never after a 4xx, and leave a route alone for a minute after a 429.
"""

import logging

from aiohttp import web
from aiohttp.typedefs import Handler

from plyhall_clients.errors import CannotConnect
from plyhall_protocol.errors import ErrorCode, RequestError

logger = logging.getLogger(__name__)

_STATUSES: dict[str, int] = {
    ErrorCode.BAD_TOKEN: 401,
    ErrorCode.NOT_FOUND: 404,
    ErrorCode.UNAVAILABLE: 503,
    ErrorCode.INTERNAL: 500,
}


class ApiError(Exception):
    """A failed request, with its HTTP status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@web.middleware
async def errors_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except ApiError as error:
        status, message = error.status, str(error)
    except RequestError as error:
        status, message = _STATUSES.get(error.code, 400), str(error)
    except CannotConnect as error:
        logger.warning("%s", error)
        status, message = 503, "the game server cannot be reached; try again"
    except TimeoutError:
        status, message = 503, "the game server has not answered; try again"
    except (web.HTTPNotFound, web.HTTPMethodNotAllowed):
        status, message = 404, "Not found"
    except web.HTTPClientError as error:
        status, message = error.status, error.text or error.reason
    except Exception:
        logger.exception("a request failed")
        status, message = 500, "the gateway failed"
    return web.json_response({"error": message}, status=status)
