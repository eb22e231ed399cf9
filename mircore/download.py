"""Fetching files over kept-alive connections."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter
from rich.console import Console
from rich.progress import Progress
from urllib3.util import Retry

_TIMEOUT_SECONDS = (15, 120)


def open_session() -> requests.Session:
    retries = Retry(total=3, backoff_factor=0.5, status_forcelist=(429, 500, 502, 503, 504))
    session = requests.Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=retries))
    return session


def progress_bars() -> Progress:
    return Progress(console=Console(stderr=True))


def fetch(session: requests.Session, url: str, path: Path) -> Iterator[tuple[int, int | None]]:
    """Write `url` to `path`, yielding the bytes received so far and the bytes expected."""
    with session.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as response, path.open("wb") as file:
        response.raise_for_status()
        expected = int(response.headers.get("Content-Length", 0)) or None
        for block in response.iter_content(1 << 20):
            file.write(block)
            yield response.raw.tell(), expected


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
