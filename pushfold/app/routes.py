"""What the app serves: the page, the page's own calls, and the commands' JSON for scripts."""

import asyncio
import json
import re
import shutil
import tempfile
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from functools import partial
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from pushfold.app import recent
from pushfold.app.worker import News, Worker

LARGEST_QUESTION, LARGEST_UPLOAD, MOST_FILES = 1_000_000, 200_000_000, 10_000  # bytes, and files
COMMANDS = ("nash", "preflop", "breakeven", "icm")


class App:
    def __init__(self, folder: Path | None) -> None:
        self._folder, self._page = folder, dict[str, asyncio.Task[News]]()
        self._solver, self._reviewer = Worker(), Worker()  # a review holds up no spot
        post = partial(Route, methods=["POST"], max_body_size=LARGEST_QUESTION)
        routes = [
            Route("/", self._show),
            Route("/page/recent", lambda _: JSONResponse(recent.spots())),
            *(post(f"/api/{name}", partial(self._command, name)) for name in COMMANDS),
            *(post(f"/page/{job}", partial(self._ask, job)) for job in ("spot", "handout", "hand")),
            *(
                post(f"/page/{job}", partial(self._study, job), max_body_size=LARGEST_UPLOAD)
                for job in ("pool", "review")
            ),
        ]
        self.routes = Starlette(routes=routes, exception_handlers={HTTPException: _refused})

    def warm_up(self) -> None:
        """The page takes a moment to build, and the solver to load."""
        self._page["page"] = asyncio.create_task(_last(self._reviewer.run("page", self._folder)))
        self._page["solver"] = asyncio.create_task(_last(self._solver.run("warm_up")))

    def close(self) -> None:
        self._solver.close()
        self._reviewer.close()

    async def _show(self, _: Request) -> Response:
        if "error" in (built := await asyncio.shield(self._page["page"])):
            self.warm_up()
            raise HTTPException(built["status"], built["error"])
        return HTMLResponse(built["answer"])

    async def _command(self, name: str, request: Request) -> Response:
        news = await _last(self._solver.run("command", name, await _keywords(request)), request)
        if "error" in news:
            raise HTTPException(news["status"], news["error"])
        return Response(news["answer"], media_type="application/json")

    async def _ask(self, job: str, request: Request) -> Response:
        return _streamed(self._solver.run(job, await _keywords(request)))

    async def _study(self, job: str, request: Request) -> Response:
        folder = tempfile.TemporaryDirectory(prefix="pushfold-", ignore_cleanup_errors=True)
        async with request.form(max_files=MOST_FILES) as form:
            options = {key: text for key, text in form.items() if isinstance(text, str) and text}
            uploads = [each for each in form.getlist("files") if isinstance(each, UploadFile)]
            await asyncio.to_thread(_keep, uploads, Path(folder.name))

        async def news() -> AsyncGenerator[News, None]:
            with folder:
                async with aclosing(self._reviewer.run(job, Path(folder.name), options)) as own:
                    async for each in own:
                        yield each

        return _streamed(news())


def _keep(uploads: list[UploadFile], folder: Path) -> None:
    """A file's name is only a label, by which the report says where a hand is."""
    for number, upload in enumerate(uploads, 1):
        name = re.sub(r"[^\w .#$+,()-]", "_", re.split(r"[/\\]", upload.filename or "")[-1])[-60:]
        with (folder / f"{number} {name}".rstrip(". ")).open("xb") as file:
            shutil.copyfileobj(upload.file, file)


async def _keywords(request: Request) -> dict[str, Any]:
    try:
        if isinstance(keywords := await request.json(), dict):
            return keywords
    except (ValueError, RecursionError):
        pass
    raise HTTPException(400, 'The body must be a JSON object, such as {"stacks": [10, 10]}.')


async def _last(news: AsyncGenerator[News, None], request: Request | None = None) -> News:
    """Unless whoever made the `request` goes away first."""
    each: News = {}
    async with aclosing(news):
        async for each in news:
            if not each and request and await request.is_disconnected():
                raise HTTPException(499, "Nobody is waiting.")
    return each


def _streamed(news: AsyncGenerator[News, None]) -> Response:
    """A line of JSON for each piece of news. Starlette ends it when the page goes away."""

    async def lines() -> AsyncIterator[str]:
        async with aclosing(news):
            async for each in news:
                if each:
                    yield json.dumps(each) + "\n"

    return StreamingResponse(lines(), media_type="application/x-ndjson")


def _refused(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)
