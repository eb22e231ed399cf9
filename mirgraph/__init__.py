"""The mirgraph command and the Python API."""
