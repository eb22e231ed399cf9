"""A square table of similarities, with the same miRNAs or diseases along both sides."""

from collections.abc import Iterator

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import Layout, Reading, parse_batches
from mircore.names.diseases import disease_id
from mircore.names.mirnas import is_mirna_name
from mircore.tables.numbers import NUMBER, numbers
from mircore.tables.table import Columns, Table


class SquareMatrix(Layout):
    def read(self, table: Table, reading: Reading) -> Iterator[Tables] | None:
        rows = [(number, row) for number, row in table.data_rows.items() if sum(map(bool, row)) > 1]
        if len(rows) < 3:
            return None
        (header_row, header), (_, first), (_, second) = rows[:3]
        names = header[len(header) - len(first) + 1 :]  # R leaves the corner cell out
        if names[:2] != [first[0], second[0]] or not all(map(NUMBER.fullmatch, first[1:])):
            return None
        if NUMBER.fullmatch(names[0]) and not disease_id(names[0]):
            return None  # bare numbers, whose names are in another file
        entity = "mirna" if is_mirna_name(names[0]) else "disease"

        def parse(cells: pd.DataFrame, reading: Reading) -> Tables:
            pairs = cells.melt(["row", entity], var_name="partner", value_name="weight")
            pairs = pairs.assign(partner=[names[int(at)] for at in pairs["partner"]])
            pairs = pairs.assign(weight=numbers(pairs, "weight", reading.file))
            return {f"{entity}_similarity": pairs[(pairs["weight"] > 0) & (pairs[entity] != pairs["partner"])]}

        positions = {entity: 0} | {str(at): at + 1 for at in range(len(names))}
        return parse_batches(table, Columns(positions, header_row + 1, len(first)), parse, reading)


LAYOUTS = [SquareMatrix(name=None)]
