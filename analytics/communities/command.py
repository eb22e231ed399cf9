"""`mirgraph communities`."""

COMMANDS: list = []
