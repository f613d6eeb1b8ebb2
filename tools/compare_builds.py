"""Check that two builds of aggro do the same: exit status, stdout, stderr and every file that they write.

Usage: compare_builds.py OLD NEW [--generated N] [FOLDER..]

Each command is tried on the shipped scenarios, the conformance cases, the stored files, the scenarios under each further
FOLDER, and N random scenarios. Use it after a change that is meant to change no behaviour.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = [ROOT / "scenarios", ROOT / "crates/cli/tests/conformance", ROOT / "crates/cli/tests/stored"]
REGISTRIES = {"threat_profiles", "directors", "wave_tables", "token_pools", "tags", "archetypes"}
FEW_RUNS = ["--runs", "3"]
TABLE_LINES = b"pc ann armor 2\npc bo\nnpc ogre\nann damage 5\nogre\nwhy\nundo\nnonsense\nhelp\n"

Command = list[str]


@dataclass(frozen=True)
class Result:
    status: int
    stdout: bytes
    stderr: bytes
    files: dict[str, bytes]


def play(aggro: Path, commands: list[Command]) -> Iterator[Result]:
    """The commands share one new folder, so that a later one can read what an earlier one wrote."""
    with tempfile.TemporaryDirectory() as folder:
        for command in commands:
            done = subprocess.run(
                ["aggro", *command], executable=aggro, cwd=folder, input=TABLE_LINES, capture_output=True, check=False
            )
            written = (path for path in Path(folder).rglob("*") if path.is_file())
            files = {str(path.relative_to(folder)): path.read_bytes() for path in written}
            yield Result(done.returncode, done.stdout, done.stderr, files)


def differences(old: Path, new: Path, commands: list[Command]) -> list[str]:
    found = []
    for command, before, after in zip(commands, list(play(old, commands)), list(play(new, commands)), strict=True):
        parts = [part for part in ("status", "stdout", "stderr") if getattr(before, part) != getattr(after, part)]
        parts += sorted(name for name in before.files | after.files if before.files.get(name) != after.files.get(name))
        if parts:
            found.append(f"{', '.join(parts)} differ: aggro {' '.join(command)}")
    return found


def with_and_without_json(commands: list[Command]) -> list[Command]:
    return [[*command, *form] for command in commands for form in ([], ["--json"])]


def commands_on(scenario: Path) -> list[Command]:
    file = os.fspath(scenario)
    sweep = ["sweep", file, *FEW_RUNS, "--vary", "party.*.power=[0.5, 2]"]
    return with_and_without_json(
        [
            ["check", file],
            ["run", file, *FEW_RUNS, "--report"],
            ["run", file, "--run", "1", "--set", "sample=0", "--out", "second"],
            ["test", file, *FEW_RUNS],
            ["test", file, *FEW_RUNS, "--accept"],
            ["test", file, *FEW_RUNS, "--set", "party.*.threat_mult=1.7"],
            ["explain", file, "--at", "4"],
            [*sweep, "--report"],
            [*sweep, "--shard", "1/2", "--out", "parts"],
            [*sweep, "--shard", "2/2", "--out", "parts"],
            ["merge", "parts", "--out", "merged", "--report"],
            ["tune", file, *FEW_RUNS, "--vary", "party.*.power=0.5..2:0.5", "--report"],
            ["diff", file, *FEW_RUNS, "--with-set", "party.*.power=1.5", "--report"],
        ]
    )


def other_commands(folders: list[Path]) -> Iterator[list[Command]]:
    """Those that are not about one scenario."""
    for template in ("boss", "dungeon", "journey"):
        yield with_and_without_json([["new", "demo", "--template", template]]) + [["new", "again", "--json"]]
    names = ["new", "import", "check", "show", "run", "test", "explain", "sweep", "merge", "tune", "diff", "table"]
    yield [["--help"], ["table", "log.txt"], ["table", "log.txt", "--quiet"], *([name, "--help"] for name in names)]
    yield with_and_without_json([["completions", shell] for shell in ("bash", "zsh", "fish")])
    for folder in folders:
        whole = os.fspath(folder)
        yield with_and_without_json([["check", whole], ["test", whole, *FEW_RUNS, "--variant", "base"]])
        for log in (*folder.rglob("*combat_log*"), *folder.rglob("*.log")):
            yield [["import", os.fspath(log), "--out", "a"], ["import", os.fspath(log), "--out", "b", "--json"]]
        for data in sorted({path.parent for path in folder.rglob("*") if path.name in REGISTRIES}):
            texts = (path.read_text(errors="replace") for path in data.rglob("*.ron"))
            keys = sorted({part.split('"')[0] for text in texts for part in text.split('id: "')[1:]})
            yield with_and_without_json([["show", key, "--data", os.fspath(data)] for key in keys])


def generate(count: int, folder: Path) -> list[Path]:
    example = ["cargo", "run", "-q", "-p", "aggro-runner", "--example", "generate_scenarios"]
    subprocess.run([*example, "--", os.fspath(folder), str(count)], cwd=ROOT, check=True)
    return sorted(folder.rglob("*.ron"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", nargs=2, type=lambda name: Path(shutil.which(name) or name).resolve())
    parser.add_argument("folders", nargs="*", type=lambda name: Path(name).resolve())
    parser.add_argument("--generated", type=int, default=0, metavar="N")
    arguments = parser.parse_intermixed_args()
    old, new = arguments.builds

    folders = FOLDERS + arguments.folders
    scenarios = [path for folder in folders for path in folder.rglob("*.ron") if not REGISTRIES & set(path.parts)]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        if arguments.generated:
            scenarios += generate(arguments.generated, Path(folder))
        batches = [*other_commands(folders), *map(commands_on, scenarios)]
        count = 0
        for found in pool.map(lambda commands: differences(old, new, commands), batches):
            count += len(found)
            for line in found:
                print(line, flush=True)
    print(f"{sum(map(len, batches))} commands on {len(scenarios)} scenarios: {count} differ")
    sys.exit(1 if count else 0)


if __name__ == "__main__":
    main()
