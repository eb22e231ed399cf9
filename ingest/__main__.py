from ingest.command import ingest
from mircore.options import run_command

if __name__ == "__main__":
    run_command(ingest)
