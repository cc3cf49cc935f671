"""The self-check server.

Every endpoint is async and marks on the event loop's own thread: z3 is not safe on more than one.
"""

import re
import socket
from collections.abc import Awaitable, Callable

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from grader import limits
from grader.errors import GraderError
from grader.web.self_check import SelfCheck
from grader.web.throttle import Throttle

HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}
BACKLOG = 2048

Endpoint = Callable[[Request], Awaitable[Response]]


def application(self_check: SelfCheck, throttle: Throttle | None = None) -> Starlette:
    admits = (throttle or Throttle()).admits

    def self_check_for(request: Request) -> SelfCheck:
        """The page sends its own query string with each request."""
        number = request.query_params.get("practice", "0")
        if not re.fullmatch("[0-9]{1,9}", number):
            raise HTTPException(404, "There is no such practice sheet.")
        try:
            return self_check.for_practice(int(number))
        except GraderError as error:  # its message quotes the problem's file
            raise HTTPException(404, "No tree was found for this number; try the next.") from error

    async def page(request: Request) -> Response:
        return HTMLResponse(self_check_for(request).page, headers=HEADERS)

    async def check(request: Request) -> Response:
        body = await _body(request)
        return JSONResponse(self_check.check(body), headers=HEADERS)

    async def steps(request: Request) -> Response:
        query = request.query_params
        found = self_check_for(request).steps(query.get("problem", ""), query.get("question", ""))
        if found is None:
            raise HTTPException(404, "There are no steps to show.")
        return JSONResponse(found, headers=HEADERS)

    def route(path: str, method: str, endpoint: Endpoint) -> Route:
        async def throttled(request: Request) -> Response:
            if not admits(request.client.host if request.client else ""):
                wait = {"Retry-After": str(limits.RATE_WINDOW_SECONDS)}
                raise HTTPException(429, "There are too many requests. Try again in a few seconds.", wait)
            return await endpoint(request)

        return Route(path, throttled, methods=[method])

    return Starlette(routes=[route("/", "GET", page), route("/check", "POST", check), route("/steps", "GET", steps)])


async def _body(request: Request) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.REQUEST_BYTES:
                raise HTTPException(
                    413, f"The answers are too large: the limit is {limits.REQUEST_BYTES // limits.KIB} KiB."
                )
    except ClientDisconnect as error:
        raise HTTPException(400, "The request was cut off.") from error
    return bytes(body)


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise GraderError(
            f"cannot listen on {host} port {port}: {error.strerror}; try another --port or --host"
        ) from error


def server_for(app: Starlette) -> uvicorn.Server:
    """It logs no requests."""
    config = uvicorn.Config(
        app, access_log=False, log_level="error", server_header=False, lifespan="off", ws="none", backlog=BACKLOG
    )
    return uvicorn.Server(config)
