"""The managed server's neo4j.conf."""

import re
import socket
from dataclasses import dataclass
from pathlib import Path

from mircore.home import write_private

HOST = "127.0.0.1"


@dataclass(frozen=True)
class Ports:
    bolt: int
    http: int

    @property
    def bolt_uri(self) -> str:
        return f"bolt://{HOST}:{self.bolt}"

    @property
    def http_url(self) -> str:
        # Not "localhost": that can mean [::1] too, where another user could listen on the same port.
        return f"http://{HOST}:{self.http}"


def read_ports(folder: Path) -> Ports | None:
    path = folder / "conf" / "neo4j.conf"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    found = dict(re.findall(r"^server\.(bolt|http)\.listen_address=.*:(\d+)$", text, re.MULTILINE))
    return Ports(int(found["bolt"]), int(found["http"])) if len(found) == 2 else None


def free_ports(earlier: Ports | None) -> Ports:
    """The earlier ports where they are still free, so that bookmarks and tunnels keep working."""
    with _bind(earlier.bolt if earlier else 0) as bolt, _bind(earlier.http if earlier else 0) as http:
        return Ports(bolt.getsockname()[1], http.getsockname()[1])


def _bind(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError:
        return socket.create_server((HOST, 0))


def write_settings(folder: Path, ports: Ports) -> None:
    """Also lays out the pages of Browser, which the server reads as it starts."""
    from mircore.browser.archive import OUR_PATH, prepare_web_folder

    prepare_web_folder(folder)
    pages = f"{ports.http_url}/{OUR_PATH}"
    # Without this policy Browser calls third parties, whatever the telemetry settings say.
    policy = (
        "default-src 'self'; script-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
        "font-src 'self' data:; base-uri 'none'; object-src 'none'; frame-ancestors 'none'; "
        f"connect-src 'self' {ports.http_url} ws://localhost:{ports.bolt} ws://{HOST}:{ports.bolt}"
    )
    # No paths here: Neo4j mangles accents and backslashes in this file.
    settings = {
        "server.default_listen_address": HOST,
        "server.bolt.listen_address": f"{HOST}:{ports.bolt}",
        "server.bolt.advertised_address": f"{HOST}:{ports.bolt}",
        "server.http.listen_address": f"{HOST}:{ports.http}",
        "server.http.advertised_address": f"{HOST}:{ports.http}",
        "server.memory.pagecache.size": "512m",
        "dbms.security.procedures.unrestricted": "gds.*",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "browser.post_connect_cmd": f"config autoComplete: false; style {pages}/style.grass; guide {pages}/guide.html",
        "browser.remote_content_hostname_whitelist": f"localhost,{HOST}",
        "dbms.security.http_static_content_security_policy_header": policy,
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.retention_policy": "keep_none",
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
    }
    (folder / "conf").mkdir(exist_ok=True)
    text = "".join(f"{key}={value}\n" for key, value in settings.items())
    write_private(folder / "conf" / "neo4j.conf", "# Written anew at every start.\n" + text)
