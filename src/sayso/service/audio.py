"""Recordings over HTTP. The recogniser holds the interpreter lock, so it has its own processes."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from sayso import speech
from sayso.errors import ConflictError, DataError, ModelError, UnavailableError
from sayso.service import bodies, replies
from sayso.service.calls import answer_to_row
from sayso.service.line import Line
from sayso.service.parts import as_json
from sayso.threads import cores
from sayso.utterance import Utterance

_Files = tuple[Path | None, Path | None, Path | None]

MOST_WAITING = 50
_UPLOAD = {
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
}


class Heard(replies.AnswerReply):
    text: str


class Ears:
    def __init__(self, line: Line) -> None:
        self._files, self._waiting = line.bot.recogniser_files, 0
        speech.Sphinx(*self._files(), language=line.bot.language)  # a fault shows at the start
        self._pool = _new_pool()

    async def hear(self, audio: bytes) -> Utterance:
        if self._waiting >= MOST_WAITING:
            raise UnavailableError(f"{MOST_WAITING} recordings are waiting. Try again.")
        self._waiting += 1
        pool, files = self._pool, self._files()
        try:
            return await asyncio.wrap_future(pool.submit(_hear, files, audio))
        except ModelError:
            if files == self._files():
                raise
            return await self.hear(audio)  # the version was swapped while this one waited
        except BrokenProcessPool:
            if pool is self._pool:
                self._pool = _new_pool()
            raise UnavailableError("the recogniser stopped, and was started anew.") from None
        finally:
            self._waiting -= 1


def _new_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(cores(), multiprocessing.get_context("spawn"), _bind_to_service)


def _bind_to_service() -> None:
    """End with the service, even if that is killed; and leave Ctrl-C to it."""

    def wait() -> None:
        if service := multiprocessing.parent_process():
            service.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


@lru_cache(1)
def _recogniser(files: _Files) -> speech.Sphinx:
    return speech.Sphinx(*files)


def _hear(files: _Files, audio: bytes) -> Utterance:
    return _recogniser(files).hear(audio)


def audio_router(line: Line) -> APIRouter:
    router, settings = APIRouter(tags=["calls"]), line.bot.settings.speech
    ears = Ears(line) if settings else None

    @router.post("/parse/audio", response_model=Heard, openapi_extra={"requestBody": _UPLOAD})
    async def parse_audio(
        request: Request, query: Annotated[bodies.AudioQuery, Query()]
    ) -> Response:
        """As `/parse`, for one turn's recording as the body: WAV, FLAC, Ogg or MP3."""
        if ears is None:
            raise ConflictError("this bot does not listen. Add a [speech] section to its settings.")
        if request.headers.get("content-type", "").startswith("multipart/"):
            raise DataError("send the recording itself as the body, as `curl --data-binary` does.")
        line.current()
        audio, known = await request.body(), query.row()
        heard = await ears.hear(audio)
        row = replace(
            known, text=heard.text, nbest=heard.nbest, asr_confidence=heard.asr_confidence
        )
        (answered,) = await line.parse([row], audio)
        return as_json(answer_to_row(answered) | {"text": heard.text})

    return router
