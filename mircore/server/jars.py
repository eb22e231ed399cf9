"""Neo4j's jars: downloaded once for all homes, and checked against the lock before every start."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
import requests
from filelock import FileLock

from mircore.download import fetch, open_session, progress_bars, sha256_of
from mircore.errors import ServerError
from mircore.home import replacing

_LOCK = Path(__file__).with_name("jars.lock")
_PLUGIN_GROUP = "org/neo4j/gds/"


def jar_folder() -> Path:
    cache = os.environ.get("MIRGRAPH_JAR_CACHE") or platformdirs.user_cache_path("mirgraph") / "jars"
    return Path(cache).expanduser().resolve() / sha256_of(_LOCK)[:12]


def install_jars() -> Path:
    """The folder with `lib/` and `plugins/`. A missing or damaged jar is fetched again."""
    folder = jar_folder()
    for part in ("lib", "plugins"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    locked = {
        local_path(folder, path): (path, checksum) for checksum, path in map(str.split, _LOCK.read_text().splitlines())
    }
    with FileLock(folder / "lock"):
        # Java loads whatever lies in these folders, so nothing unpinned may stay.
        for stray in set(folder.glob("*/*")) - set(locked):
            stray.unlink()
        wanted = {jar: pin for jar, pin in locked.items() if not jar.exists() or sha256_of(jar) != pin[1]}
        if wanted:
            _download(wanted)
    return folder


def local_path(folder: Path, path: str) -> Path:
    *group, _artifact, _version, file = path.split("/")
    # Several groups have an artifact of the same name.
    return folder / ("plugins" if path.startswith(_PLUGIN_GROUP) else "lib") / ".".join([*group, file])


def _download(wanted: dict[Path, tuple[str, str]]) -> None:
    from jgo import MAVEN_CENTRAL_URL

    repository = (os.environ.get("MIRGRAPH_MAVEN_URL") or MAVEN_CENTRAL_URL).rstrip("/")
    host = urlsplit(repository).hostname

    def download_one(jar: Path) -> None:
        path, checksum = wanted[jar]
        with replacing(jar) as partial:
            try:
                for _ in fetch(session, f"{repository}/{path}", partial):
                    pass
            except requests.RequestException as error:
                raise ServerError(
                    f"Could not download {path} from {host} ({type(error).__name__}). Check the "
                    "connection, or set MIRGRAPH_MAVEN_URL to your institute's Maven mirror."
                ) from error
            if sha256_of(partial) != checksum:
                raise ServerError(
                    f"{path} from {host} does not have its pinned SHA-256, so it was not installed. "
                    "Try again, or set MIRGRAPH_MAVEN_URL to another Maven mirror."
                )

    with open_session() as session, progress_bars() as bars, ThreadPoolExecutor(8) as pool:
        done = pool.map(download_one, wanted)
        for _ in bars.track(done, total=len(wanted), description="Downloading Neo4j"):
            pass
