"""Loaded before a graded Python program, so that it runs as it did at the student's desk.

It shows its prompts, skips its dramatic pauses, finds its files and repeats its random numbers.
"""

import builtins
import io
import os
import sys
import time

# Importing `typing` would take a third of the time in which Python starts.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn
else:
    Any = NoReturn = object

MAX_SKIPPED_PAUSE: float = 10.0
PERSONAL_FOLDERS = {"Users", "Volumes", "Desktop", "Documents", "Downloads", "OneDrive", "content"}
RUN_FOLDER = os.getcwd()
ANNOUNCEMENT = os.environ.get("SCORESHEET_READING", "").encode()
# The variable is removed so that no Python which the program starts becomes a host too.
IS_A_HOST = os.environ.pop("SCORESHEET_HOST", None) is not None
# The line that ends a run under a host.
STOP = b"\x1b_stop\n"
real_sleep, real_import = time.sleep, builtins.__import__
real_access, real_chdir, real_listdir = os.access, os.chdir, os.listdir
is_seeded = False
done_without: "list[str]" = []


class Keyboard(io.FileIO):
    """Standard input that flushes standard output before it waits, as IDLE's does."""

    def readinto(self, buffer: Any) -> "int | None":
        sys.stdout.flush()
        if ANNOUNCEMENT:
            os.write(1, ANNOUNCEMENT)
        count = super().readinto(buffer)
        if count == len(STOP) and buffer[:count] == STOP:
            os._exit(0)
        return count


def sleep(seconds: Any) -> None:
    """Returns at once from a pause for effect; a longer one counts against the time limit."""
    if seconds > MAX_SKIPPED_PAUSE:
        sys.stdout.flush()
        real_sleep(seconds)


def local_file(path: str) -> str:
    """What stands for a path that does not exist: its name in the run's folder, in any letter case."""
    *folders, name = path.replace("\\", "/").split("/")
    for known in sorted(real_listdir(RUN_FOLDER)):
        if known.lower() == name.lower():
            return os.path.join(RUN_FOLDER, known)
    folder = "/".join(folders)
    is_theirs = "\\" in path or not os.path.isabs(path) or PERSONAL_FOLDERS & set(folders)
    if folder and name and is_theirs and not real_access(folder, os.F_OK):
        return os.path.join(RUN_FOLDER, name)
    return path.replace("\\", "/")


class Redirected:
    """A function of paths that is given stand-ins. As an object, it is never bound as a method."""

    def __init__(self, function: Any, stand_in: Any = local_file, paths: int = 1) -> None:
        self.function, self.stand_in, self.paths = function, stand_in, paths

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        if "file" in options:
            options["file"] = self.find(options["file"])
        paths = [self.find(path) for path in arguments[: self.paths]]
        return self.function(*paths, *arguments[self.paths :], **options)

    def find(self, path: Any) -> Any:
        text = os.fspath(path) if isinstance(path, os.PathLike) else path
        if not isinstance(text, str) or real_access(text, os.F_OK):
            return path
        found = self.stand_in(text)
        return path if found == text else found


def seed_random(random: Any) -> None:
    """Replaces each seed from the system or the clock with the next of this run's sequence."""
    real_seed, seeds = random.Random.seed, random.Random(os.environ.get("SCORESHEET_SEED"))

    def seed(self: Any, a: Any = None, version: int = 2) -> None:
        is_now = isinstance(a, (int, float)) and time.time() - 60 < a < time.time() + 60
        real_seed(self, seeds.getrandbits(64) if a is None or is_now else a, version)

    random.Random.seed = seed
    random.seed = random.random.__self__.seed
    random.seed()


def is_optional(frame: Any) -> bool:
    """Whether the line that `frame` is at is in a `try` that means to do without a module."""
    import ast

    try:
        with open(frame.f_code.co_filename, "rb") as source:
            tree = ast.parse(source.read())
    except (OSError, SyntaxError):
        return False
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:
            handlers = "".join(map(ast.dump, node.handlers))
            is_inside = node.lineno <= frame.f_lineno < node.handlers[0].lineno
            is_meant = isinstance(node.body[0], (ast.Import, ast.ImportFrom)) or any(
                sign in handlers for sign in ("ImportError", "ModuleNotFoundError", "[Pass()]")
            )
            gives_up = any(sign in handlers for sign in ("Raise(", "exit'", "'quit'"))
            if is_inside and is_meant and not gives_up:
                return True
    return False


def is_students(frame: Any) -> bool:
    name: str = frame.f_code.co_filename
    is_here = name.startswith(RUN_FOLDER) or not os.path.isabs(name)
    return is_here and name != __file__ and not name.startswith("<")


def stop_for_lack_of(module: str) -> NoReturn:
    os.write(2, f"\nModuleNotFoundError: No module named '{module}'\n".encode())
    os._exit(1)


def do_nothing(*arguments: Any, **options: Any) -> None:
    """Stands in for a call that only a browser would notice."""


def add_module(name: str, **contents: Any) -> None:
    """Makes up a module, and the packages above it."""
    module = sys.modules.setdefault(name, type(sys)(name))
    vars(module).update(contents)
    package, _, last = name.rpartition(".")
    if package:
        add_module(package, **{last: module})


def stand_in_for_jupyter() -> None:
    """Supplies the functions with which a notebook's program draws."""
    add_module("IPython.display", display=print, clear_output=do_nothing, HTML=str, Markdown=str)


def stand_in_for_colab() -> None:
    """Supplies Colab's own modules. A file on its drive is looked for in the run's folder."""
    add_module("google.colab.drive", mount=do_nothing, flush_and_unmount=do_nothing)
    add_module("google.colab.files", upload=dict, download=do_nothing)
    add_module("google.colab.output", clear=do_nothing)


def read_key() -> str:
    """Stands in for Windows' reading of one key: it is the first character of a line."""
    return (input() + "\r")[0]


def import_module(name: str, *arguments: Any, **options: Any) -> Any:
    """Stops at a missing module, which the skeleton's bare `except` would turn into a wrong answer."""
    global is_seeded
    if name.split(".")[0] == "IPython" and "IPython" not in sys.modules:
        stand_in_for_jupyter()
    if name.startswith("google.colab") and "google.colab" not in sys.modules:
        stand_in_for_colab()
    try:
        module = real_import(name, *arguments, **options)
    except ModuleNotFoundError as error:
        frame: Any = sys._getframe(1)
        if not is_students(frame):
            raise
        while frame:
            if is_students(frame) and is_optional(frame):
                done_without.append(error.name or name)
                raise
            frame = frame.f_back
        stop_for_lack_of(error.name or name)
    if name == "msvcrt":
        keys: Any = module
        keys.getwch = keys.getwche = read_key
        keys.getch = keys.getche = lambda: read_key().encode()
    if name == "random" and not is_seeded and hasattr(module, "getrandbits"):
        is_seeded = True
        seed_random(module)
    return module


def report_crash(kind: Any, error: BaseException, trace: Any) -> None:
    """Prints a traceback without this file's lines."""
    if done_without and kind is NameError:
        # The program could not do without the module after all.
        stop_for_lack_of(done_without[0])
    step = trace
    while step and step.tb_next:
        if step.tb_next.tb_frame.f_code.co_filename == __file__:
            step.tb_next = step.tb_next.tb_next
        else:
            step = step.tb_next
    sys.__excepthook__(kind, error, trace)


# A host's imports come before our hooks, which would take them for the program's.
if IS_A_HOST:
    from scoresheet_host import serve
if "SCORESHEET_NOTEBOOK" in os.environ:
    vars(builtins)["display"] = print
sys.excepthook = report_crash
sys.stdin = io.TextIOWrapper(io.BufferedReader(Keyboard(0, closefd=False)), "utf-8")
time.sleep = sleep
builtins.__import__ = import_module
builtins.open = io.open = Redirected(io.open)
os.stat, os.remove = Redirected(os.stat), Redirected(os.remove)
os.rename, os.replace = Redirected(os.rename, paths=2), Redirected(os.replace, paths=2)
os.chdir = Redirected(real_chdir, lambda _: RUN_FOLDER)
os.listdir = Redirected(real_listdir, lambda _: RUN_FOLDER)

if IS_A_HOST:
    serve()
