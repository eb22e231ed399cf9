"""The commands for exploring the graph."""

from mirgraph.query_command import query

COMMANDS = [query]
