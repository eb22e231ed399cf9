"""What a command or a notebook works on: a home, and a database that is reached when first needed."""

from pathlib import Path
from typing import Self

from mircore.home import find_home
from mircore.notes import note
from mircore.store.database import Address, Database
from mircore.store.snapshot import Snapshot, take_snapshot
from mircore.store.starter import NOTICE, load_starter


class Workspace:
    def __init__(self, home: Path | str | None = None, address: Address | None = None) -> None:
        self.home = find_home(home)
        self._address = address
        self._database: Database | None = None
        self._snapshot: Snapshot | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    @property
    def database(self) -> Database:
        # A notebook outlives `db stop`, a backup and a restore.
        if self._database and self._database.server_has_ended:
            self.close()
        self._database = self._database or Database(self.home, self._address)
        return self._database

    def filled_database(self) -> Database:
        """The database, with the starter set if it is the managed one and still empty."""
        if self.database.server:
            load_starter(self.database)
        return self.database

    def snapshot(self) -> Snapshot:
        """The graph as it is now."""
        self._snapshot = take_snapshot(self.filled_database(), self._snapshot)
        if self._snapshot.is_starter:
            note(NOTICE)
        return self._snapshot
