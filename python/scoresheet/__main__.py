"""`python -m scoresheet`, for when pip's folder of scripts is not on PATH."""

import os
import signal
import subprocess
import sys
from importlib.metadata import files


def main() -> None:
    names = ("scoresheet", "scoresheet.exe")
    found = [str(file.locate()) for file in files("scoresheet") or [] if file.name in names]
    if not found or not os.path.isfile(found[0]):
        sys.exit("error: the scoresheet program is missing; install it again")
    command = [found[0], *sys.argv[1:]]
    if os.name == "posix":
        os.execv(command[0], command)
    # Ctrl-C reaches the program too, which must be left to tidy up.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


main()
