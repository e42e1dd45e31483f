"""Files travel between the browser and Python as data URLs."""

import base64


def content_of(file: dict[str, str]) -> bytes:
    return base64.b64decode(file["url"].partition(",")[2])


def data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def download(name: str, kind: str, content: bytes) -> dict[str, str]:
    return {"name": name, "url": data_url(kind, content)}
