"""The live view's socket. It takes a frame, answers with what it saw, and only then takes another.

Text on the socket is the hand as the page has it, after a correction or a lost connection.
"""

import time
from contextlib import suppress
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from ginlens import api
from ginlens.page.setup import SETUP
from ginlens.words.photo import live_hint
from solver.cards.card import codes, parse_cards
from vision.live.stream import Watcher
from vision.photo.picture import Picture

ROUTE = "/live"


async def follow(socket: WebSocket) -> None:
    await socket.accept()
    watcher, start = Watcher(await run_in_threadpool(api.scanner, SETUP.models)), time.monotonic()
    with suppress(WebSocketDisconnect):
        while (message := await socket.receive())["type"] == "websocket.receive":
            try:
                if message.get("text") is not None:
                    watcher.hand.mend(parse_cards(message["text"]))
                    continue
                seconds = time.monotonic() - start
                answer = await run_in_threadpool(_see, watcher, message["bytes"], seconds)
            except ValueError as error:
                answer = {"error": str(error)}
            await socket.send_json(answer)


def _see(watcher: Watcher, frame: bytes, seconds: float) -> dict[str, Any]:
    reading, changed = watcher.see(Picture(frame), seconds)
    hand = watcher.hand
    seen = {hand.name_of(d.card): d for d in reading.detections if d.card in reading.hand}
    return {
        "size": reading.size,
        "axes": {str(card): detection.axis for card, detection in seen.items()},
        "steady": codes(hand.cards) if changed else None,
        "gathered": codes(hand.gathered),
        "doubts": {
            str(card): codes(other.card for other in detection.alternatives)
            for card, detection in seen.items()
            if card not in hand.gathered
        },
        "hint": live_hint(reading, hand.gathered),
    }
