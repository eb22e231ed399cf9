"""Rewrite mircore/server/jars.lock. Needs Maven; users do not.

uv run python scripts/lock_jars.py
"""

import hashlib
import subprocess
import tempfile
from pathlib import Path

LOCK = Path(__file__).parents[1] / "mircore" / "server" / "jars.lock"
GDS_PARTS = ["proc", "proc-sysinfo", "opengds-extension", "open-model-catalog", "open-write-services"]
ARTIFACTS = [
    ("org.neo4j", "neo4j", "5.26.30"),
    ("org.neo4j.client", "neo4j-browser", "5.24.0"),
    *(("org.neo4j.gds", part, "2.13.9") for part in GDS_PARTS),
]


def main() -> None:
    dependencies = "".join(
        f"<dependency><groupId>{group}</groupId><artifactId>{name}</artifactId>"
        f"<version>{version}</version></dependency>"
        for group, name, version in ARTIFACTS
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(
            "<project><modelVersion>4.0.0</modelVersion><groupId>mirgraph</groupId>"
            "<artifactId>server</artifactId><version>1</version>"
            f"<dependencies>{dependencies}</dependencies></project>"
        )
        copy = "dependency:copy-dependencies -DincludeScope=runtime -Dmdep.useRepositoryLayout=true"
        subprocess.run(["mvn", "-B", "-q", "-C", *copy.split()], cwd=folder, check=True)
        root = Path(folder, "target", "dependency")
        lines = [
            f"{hashlib.sha256(jar.read_bytes()).hexdigest()}  {jar.relative_to(root).as_posix()}\n"
            for jar in sorted(root.rglob("*.jar"))
        ]
    LOCK.write_text("".join(lines))
    print(f"{len(lines)} jars locked in {LOCK}")


if __name__ == "__main__":
    main()
