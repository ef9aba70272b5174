"""Forks a Python that has already started, once for each run of a graded program.

`process/host.rs` describes what it reads and prints. A host that cannot serve raises an exception.
"""

import ctypes
import gc
import os
import random  # noqa: F401 (many programs need it, and it is slow to import)
import sys

PR_SET_PDEATHSIG, SIGKILL = 1, 9


def read_request() -> "list[str]":
    """Returns the next run's seed and arguments."""
    line = b""
    while not line.endswith(b"\n"):
        more = os.read(0, 4096)
        if not more:
            os._exit(0)
        line += more
    return os.fsdecode(line[:-1]).split("\0")


def serve() -> None:
    """Returns only in a run's own process, where Python goes on to start the program."""
    own_modules = {name.split(".")[0] for name in os.listdir()} & set(sys.modules)
    if own_modules:
        raise ImportError(f"the program's own {own_modules} would be hidden by Python's")
    folder, prctl, status = os.getcwd(), ctypes.CDLL(None).prctl, 0
    # A collection in a run would otherwise touch, and so copy, all of this process's memory.
    gc.freeze()
    while True:
        os.write(1, b"\x1b_ended %d\x1b\\" % status)
        seed, *arguments = read_request()
        run = os.fork()
        if run == 0:
            break
        status = os.waitpid(run, 0)[1]
    # Like its host, the run must not outlive the grader.
    prctl(PR_SET_PDEATHSIG, ctypes.c_ulong(SIGKILL))
    os.chdir(folder)
    os.environ["SCORESHEET_SEED"] = seed
    sys.argv[1:] = arguments
