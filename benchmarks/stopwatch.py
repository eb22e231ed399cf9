"""`stopwatch.py LIMIT COMMAND...` prints the command's seconds and peak memory in GB. Linux and macOS.

A child's peak counts its parent's memory too, so the parent must be this small.
"""

import os
import subprocess
import sys
import threading
import time

if __name__ == "__main__":
    limit, began = float(sys.argv[1]), time.perf_counter()
    process = subprocess.Popen(sys.argv[2:], stdout=subprocess.DEVNULL)
    (alarm := threading.Timer(limit, process.kill)).start()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    alarm.cancel()
    print(seconds if seconds < limit else "inf", usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6))
    sys.exit(bool(status) and seconds < limit)
