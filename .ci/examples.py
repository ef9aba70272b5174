"""Usage: examples.py WHEEL

Runs the steps of each CI example and of action.yml, on a right and a wrong hand-in, in a new virtual environment.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import yaml

PROJECT = Path(__file__).resolve().parent.parent
RIGHT = (PROJECT / "tests/submissions/dame/python/dame.py").read_text()
WRONG = RIGHT.replace("sides[side][0][1] += 1", "pass")


class Runner:
    """A machine with Python but no Rust, and a student's repository that has the wheel in .tools."""

    def __init__(self, folder: Path, wheel: Path, program: str) -> None:
        self.folder, self.work, self.summary = folder, folder / "work", folder / "summary.md"
        venv.create(folder / "python", with_pip=True)
        (self.work / ".tools").mkdir(parents=True)
        shutil.copy(wheel, self.work / ".tools")
        (self.work / "dame.py").write_text(program)
        self.variables = {
            "PATH": os.pathsep.join([str(folder / "python/bin"), "/usr/bin", "/bin"]),
            "HOME": str(folder),
            "RUNNER_TEMP": str(folder),
            "AUTOGRADER": str(folder),
            "GITHUB_STEP_SUMMARY": str(self.summary),
        }

    def mock(self, name: str, script: str) -> None:
        path = self.folder / "python/bin" / name
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def run(self, script: str, variables: dict[str, str] | None = None) -> int:
        command = ["bash", "-eo", "pipefail", "-c", script]
        variables = self.variables | (variables or {})
        return subprocess.run(command, cwd=self.work, env=variables, check=False).returncode

    def has_full_marks(self, steps: list[dict[str, Any]], context: dict[str, str]) -> bool:
        """Follows the steps of a GitHub job, whose status must agree with its page."""

        def expand(value: str) -> str:
            return re.sub(r"\$\{\{ (\S+) }}", lambda found: context[found[1]], value)

        statuses = [
            self.run(step["run"], {name: expand(value) for name, value in step.get("env", {}).items()})
            for step in steps
            if "run" in step
        ]
        has_failures = "<h3>" in self.summary.read_text()
        assert statuses == [0, int(has_failures)], statuses
        return not has_failures


def load(name: str) -> Any:
    return yaml.safe_load((PROJECT / name).read_text())


def github(runner: Runner) -> bool:
    return runner.has_full_marks(load("examples/github/grade.yml")["jobs"]["grade"]["steps"], {})


def action(runner: Runner) -> bool:
    described = load("action.yml")
    context = {f"inputs.{name}": it["default"] for name, it in described["inputs"].items()}
    context |= {"github.action_repository": "school/scoresheet", "github.action_ref": "v1", "github.token": ""}
    steps = described["runs"]["steps"]
    runner.mock("gh", 'while [ "$1" != --dir ]; do shift; done; cp -r .tools "$2"')

    (runner.folder / "game.txt").write_text("a9 3 0\n")
    assert runner.has_full_marks(steps, context | {"inputs.path": "../game.txt", "inputs.wheels": ".tools"})
    assert "1 valid" in runner.summary.read_text()
    return runner.has_full_marks(steps, context | {"inputs.assignment": "aqa"})


def gitlab(runner: Runner) -> bool:
    job = load("examples/gitlab/grade.yml")["grade"]
    status = runner.run("\n".join(job["script"]))
    report = ElementTree.parse(runner.work / job["artifacts"]["reports"]["junit"])
    assert status == int(report.find(".//failure") is not None)
    return status == 0


def gradescope(runner: Runner) -> bool:
    source = runner.folder / "source"
    shutil.copytree(PROJECT / "examples/gradescope", source)
    shutil.copytree(runner.work / ".tools", source, dirs_exist_ok=True)
    shutil.copytree(runner.work, runner.folder / "submission", ignore=shutil.ignore_patterns(".tools"))
    (source / "assignment.toml").write_text("[[check]]\ngames = 4\n")
    (runner.folder / "results").mkdir()
    runner.mock("apt-get", "true")
    assert runner.run("../source/setup.sh && ../source/run_autograder") == 0
    results = json.loads((runner.folder / "results/results.json").read_text())
    assert len(results["tests"]) == 1, results
    return bool(results["score"] == 1)


def main() -> None:
    examples: list[Callable[[Runner], bool]] = [github, action, gitlab, gradescope]
    for example in examples:
        for program in (RIGHT, WRONG):
            with tempfile.TemporaryDirectory() as folder:
                has_passed = example(Runner(Path(folder), Path(sys.argv[1]), program))
            assert has_passed == (program == RIGHT), example.__name__
    print("Every example passes the right hand-in and fails the wrong one.")


main()
