"""The live view's socket. It answers each frame in turn with what it saw."""

import time
from contextlib import suppress
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from ginlens import api
from ginlens.page.camera_stream import CameraStream
from ginlens.page.setup import SETUP
from vision.io.picture import Picture
from vision.live.tracking import TRACKING_DETAIL

ROUTE = "/live"


async def follow(socket: WebSocket) -> None:
    """Read one camera's frames until its socket closes. A text message is the game's record."""
    await socket.accept()
    stream, start = (
        CameraStream(await run_in_threadpool(api.scanner, SETUP.models)),
        time.monotonic(),
    )
    with suppress(WebSocketDisconnect):
        while (message := await socket.receive())["type"] == "websocket.receive":
            if (record := message.get("text")) is not None:
                stream.tell(record)
                continue
            frame, seconds = message.get("bytes") or b"", time.monotonic() - start
            await socket.send_json(await run_in_threadpool(_see, stream, frame, seconds))


def _see(stream: CameraStream, frame: bytes, seconds: float) -> dict[str, Any]:
    try:
        return stream.see(Picture(frame, detail=TRACKING_DETAIL), seconds)
    except ValueError as error:
        return {"error": str(error)}
