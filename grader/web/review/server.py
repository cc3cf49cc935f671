"""The review page's server. It answers only on loopback, under a secret path, and only to its own page."""

import asyncio
import json
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, TypeVar
from urllib.parse import quote

from pydantic import BaseModel, Field, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from grader import limits
from grader.errors import GraderError
from grader.grading.mark import QuestionId
from grader.grading.rulings import HandMarks
from grader.json_types import Json
from grader.reports.feedback_page import FeedbackPages
from grader.reports.terminal import summary
from grader.submissions.files import read_again
from grader.submissions.spreadsheets import CELL_CHARACTERS, as_text_cell
from grader.web.bundle import joined_modules, joined_styles, page_with
from grader.web.review.attachments import Attachment, attachments
from grader.web.review.marking import WHOLE, Edit, Marking, TypedCells
from grader.web.review.views import Views
from grader.web.server import HEADERS, Endpoint, read_body, refusal, require_loopback

STYLES = ("web/static/inputs.css", "markup/markup.css", "reports/answers.css", "web/review/static/review.css")
PRIVATE = {**HEADERS, "X-Frame-Options": "DENY", "Cross-Origin-Resource-Policy": "same-origin"}
Cell = Annotated[str, Field(max_length=CELL_CHARACTERS, pattern=r"^[^\x00]*$")]
Drawn = TypeVar("Drawn")


class SaveRequest(BaseModel):
    """What the page sends to be saved."""

    generation: int
    submissions: list[str] = Field(min_length=1)
    ids: QuestionId
    score: Cell = ""
    comment: Cell = ""
    credit_to: Cell = ""

    def edits(self) -> list[Edit]:
        comment, credit_to = self.comment.strip(), self.credit_to.strip()
        if as_text_cell(credit_to) != credit_to:
            raise HTTPException(422, "Give a student's name or id.")
        typed = TypedCells(self.score.strip(), as_text_cell(comment), credit_to)
        return [Edit(name, self.ids, (typed,) if any(typed) else ()) for name in dict.fromkeys(self.submissions)]


class Review:
    """The endpoints."""

    def __init__(self, marking: Marking) -> None:
        self.marking, self.pages = marking, FeedbackPages(marking.grader)
        self._views = Views(marking, self.pages)
        self._drawing = ThreadPoolExecutor(1)  # PDFium is not safe on more than one

    @property
    def views(self) -> Views:
        if self._views.generation != self.marking.generation:
            self._views = Views(self.marking, self.pages)
        return self._views

    async def page(self, request: Request) -> Response:
        script = joined_modules("web/review/static/review.js")
        page = page_with(
            "review.html",
            title=self.pages.title,
            data={"file": self.marking.file_name},
            style=joined_styles(*STYLES),
            script=script,
        )
        return HTMLResponse(page, headers=PRIVATE)

    async def overview(self, request: Request) -> Response:
        self.marking.refresh()
        return _json(self.views.overview() | self.views.progress())

    async def groups(self, request: Request) -> Response:
        if name := request.query_params.get("student"):
            return _json(self.views.student(name))
        return _json(
            self.views.pile(self._question(request), "wrong" if "wrong" in request.query_params else "to_mark")
        )

    async def card(self, request: Request) -> Response:
        return _json(self.views.card(request.query_params.get("submission", ""), self._question(request)))

    async def save(self, request: Request) -> Response:
        try:
            change = SaveRequest.model_validate_json(await read_body(request, limits.REVIEW_REQUEST_BYTES))
        except ValidationError as error:
            raise HTTPException(422, f"That cannot be saved: {error.errors()[0]['msg']}.") from error
        if change.generation != self.marking.generation:
            raise HTTPException(409, "The files were read anew meanwhile. Look at this again, and repeat it.")
        if not all(self.views.knows(name, change.ids) for name in change.submissions):
            raise HTTPException(404, "There is no such answer.")
        self.marking.change(change.edits())
        return _json(self.views.progress())

    async def undo(self, request: Request) -> Response:
        edit = self.marking.undo()
        return _json(self.views.progress() | {"submission": edit.submission, "ids": edit.question})

    async def write(self, request: Request) -> Response:
        self.marking.write_outputs()
        batch = self.marking.batch
        return _json({"text": f"Written to {self.marking.job.out}. {summary(batch)}", "steps": batch.steps})

    async def feedback(self, request: Request) -> Response:
        return HTMLResponse(self.pages(self.marking.results[self._hand_marks(request).submission]), headers=PRIVATE)

    async def file(self, request: Request) -> Response:
        file = self._attachment(request).file
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name)}", **PRIVATE}
        return Response(await self._aside(lambda: read_again(file)), 200, headers, "application/octet-stream")

    async def page_count(self, request: Request) -> Response:
        pages = await self._aside(self._attachment(request).pages)
        return _json({"pages": pages, "shown": min(pages, limits.PAGES_SHOWN)})

    async def picture(self, request: Request) -> Response:
        attachment, number = self._attachment(request), _number(request, "page", limits.PAGES_SHOWN)
        return Response(await self._aside(lambda: attachment.page(number)), 200, PRIVATE, "image/jpeg")

    async def _aside(self, work: Callable[[], Drawn]) -> Drawn:
        """So that no large file holds up a save."""
        return await asyncio.wrap_future(self._drawing.submit(work))

    def _question(self, request: Request) -> QuestionId:
        ids = request.query_params.get("problem", ""), request.query_params.get("question", "")
        if ids != WHOLE and ids not in self.marking.grader.questions:
            raise HTTPException(404, "There is no such question.")
        return ids

    def _hand_marks(self, request: Request) -> HandMarks:
        if not (found := self.marking.by_name.get(request.query_params.get("submission", ""))):
            raise HTTPException(404, "There is no such submission.")
        return found

    def _attachment(self, request: Request) -> Attachment:
        found = attachments(self._hand_marks(request).submission)
        return found[_number(request, "file", len(found))]


def review_application(marking: Marking, secret: str) -> Starlette:
    def route(path: str, method: str, endpoint: Endpoint) -> Route:
        async def guarded(request: Request) -> Response:
            require_loopback(request)
            if not secrets.compare_digest(request.path_params["secret"].encode(), secret.encode()):
                raise HTTPException(403, "Open the address that the command printed.")
            if _is_from_another_site(request):
                raise HTTPException(403, "Paste the address into the address bar; other sites may not open it.")
            try:
                return await endpoint(request)
            except (GraderError, OSError) as error:
                raise HTTPException(422, str(error)) from error

        return Route(f"/{{secret}}/{path}", guarded, methods=[method])

    review = Review(marking)
    routes = [
        route("", "GET", review.page),
        route("overview", "POST", review.overview),
        route("groups", "GET", review.groups),
        route("card", "GET", review.card),
        route("save", "POST", review.save),
        route("undo", "POST", review.undo),
        route("write", "POST", review.write),
        route("feedback", "GET", review.feedback),
        route("file", "GET", review.file),
        route("pages", "GET", review.page_count),
        route("picture", "GET", review.picture),
    ]
    return Starlette(routes=routes, exception_handlers={HTTPException: refusal})


def _is_from_another_site(request: Request) -> bool:
    own = f"http://{request.url.netloc}"
    site, origin = request.headers.get("Sec-Fetch-Site", "none"), request.headers.get("Origin", own)
    return site not in ("same-origin", "none") or (origin != own and site != "same-origin")


def _number(request: Request, name: str, count: int) -> int:
    given = request.query_params.get(name, "")
    if given not in map(str, range(count)):
        raise HTTPException(404, f"There is no such {name}.")
    return int(given)


def _json(value: Json) -> Response:
    """In ASCII, as a student's text may hold half of a surrogate pair."""
    return Response(json.dumps(value), 200, PRIVATE, "application/json")
