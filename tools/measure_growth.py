"""Measure how aggro's processor time and peak memory grow with its input, and what it takes to refuse a limit.

Usage: measure_growth.py AGGRO

It prints two Markdown tables, and needs GNU time.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HEADER = "time,who,on,effect,value\n"


@dataclass(frozen=True)
class Cost:
    seconds: float
    wall_seconds: float
    megabytes: float
    status: int
    errors: str


def scenario(length: int = 300, members: int = 5, creatures: int = 1, more: str = "") -> str:
    fighter = 'health: 1e9, range: 30, does: {"hit": (damage: (1, 9))}'
    return f"""(length: {length}, party: {{"m": (count: {members}, {fighter})}},
        creatures: {{"c": (count: {creatures}, profile: "aggro:threat/standard", {fighter})}}, {more})"""


def with_script(lines: int) -> dict[str, str]:
    script = ",".join(f'(at: {line % 300}, who: "m#1", on: "c#1", damage: 1)' for line in range(lines))
    return {"s.ron": scenario(more=f"script: [{script}]")}


def with_recording(rows: int) -> dict[str, str]:
    second = "".join(f"{moment},m#1,c#1,damage,1\n" for moment in range(100))
    text = HEADER + second * (rows // 100) + "0,m#1,c#1,damage,1\n" * (rows % 100)
    return {"s.ron": scenario(more='recording: "r.csv"'), "r.csv": text}


def with_data(files: int) -> dict[str, str]:
    archetypes = {f"data/archetypes/{file}.ron": f'(id: "t:a{file}", health: 5)' for file in range(files)}
    return {"s.ron": scenario(more='data: ["data"]'), **archetypes}


def spawning(count: int, script: str = "") -> dict[str, str]:
    line = f'(every: 0.05, spawn: (like: "t:rat", count: {count}))'
    rat = 'Archetype(id: "t:rat", profile: None)'
    return {"s.ron": f"(length: 60, define: [{rat}], script: [{line}, {script}])"}


GROWTH: dict[str, tuple[int, Callable[[int], dict[str, str]]]] = {
    "script lines": (5000, with_script),
    "recorded rows": (50_000, with_recording),
    "seconds": (8000, lambda length: {"s.ron": scenario(length=length)}),
    "members": (25, lambda members: {"s.ron": scenario(members=members)}),
    "creatures": (500, lambda creatures: {"s.ron": scenario(creatures=creatures)}),
    "data files": (500, with_data),
}

RUN = ["test", "s.ron", "--no-snapshots"]
LIMITS: dict[str, tuple[list[str], Callable[[], dict[str, str]]]] = {
    "a RON file of 16 MiB": (RUN, lambda: {"s.ron": scenario() + " " * (16 << 20)}),
    "nesting": (RUN, lambda: {"s.ron": "[" * 65 + "]" * 65}),
    "24 hours": (RUN, lambda: {"s.ron": scenario(length=86_401)}),
    "tick_rate": (RUN, lambda: {"s.ron": scenario(more="tick_rate: 241")}),
    "members": (RUN, lambda: {"s.ron": scenario(members=257)}),
    "creatures standing": (RUN, lambda: spawning(10_001)),
    "creatures spawned": (RUN, lambda: spawning(1000, '(every: 0.05, on: "rat", damage: 100)')),
    "map": (RUN, lambda: {"s.ron": scenario(more="map: (rows: [" + f'"{"." * 2048}",' * 2049 + "])")}),
    "coordinates": ([*RUN, "--set", "party.m.pos=(100001, 0)"], lambda: {"s.ron": scenario()}),
    "amounts": ([*RUN, "--set", "party.m.health=1000000001"], lambda: {"s.ron": scenario()}),
    "recorded rows": (RUN, lambda: with_recording(5_000_001)),
    "sweep combinations": (["sweep", "s.ron", "--vary", "seed=0..1000000:1"], lambda: {"s.ron": scenario()}),
    "runs": ([*RUN, "--runs", "1000000001"], lambda: {"s.ron": scenario()}),
    "snapshot": (["test", "s.ron", "--accept"], lambda: {"s.ron": scenario(creatures=12, more="sample: 0")}),
}


def measure(aggro: Path, arguments: list[str], files: dict[str, str], jobs: int = 1) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text)
        # A child's peak memory starts at its parent's, so a small program stands between this one and aggro.
        timed = ["/usr/bin/time", "-o", "cost", "-q", "-f", "%U %S %M", os.fspath(aggro), *arguments]
        began = time.perf_counter()
        done = subprocess.run([*timed, "--jobs", str(jobs)], cwd=folder, capture_output=True, text=True, check=False)
        wall_seconds = time.perf_counter() - began
        user, system, kilobytes = map(float, Path(folder, "cost").read_text().split())
    return Cost(user + system, wall_seconds, kilobytes / 1024, done.returncode, done.stderr)


def main(aggro: Path) -> bool:
    is_sound = True
    print("| Input | Usual | Seconds | MB | Ten times: seconds | MB |\n|---|--:|--:|--:|--:|--:|")
    for name, (usual, files) in GROWTH.items():
        small, large = (measure(aggro, ["run", "s.ron"], files(size)) for size in (usual, 10 * usual))
        is_sound &= small.status == large.status == 0
        figures = " | ".join(f"{cost.seconds:.2f} | {cost.megabytes:.0f}" for cost in (small, large))
        print(f"| {name} | {usual:,} | {figures} |")
    print("\n| Limit, just exceeded | Seconds | MB |\n|---|--:|--:|")
    for name, (arguments, make) in LIMITS.items():
        cost = measure(aggro, arguments, make())
        is_refused = cost.status == 2 and "limit" in cost.errors
        is_sound &= is_refused
        print(f"| {name} | {cost.seconds:.2f} | {cost.megabytes:.0f} |{'' if is_refused else ' NOT REFUSED'}")
    return is_sound


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(0 if main(Path(sys.argv[1]).resolve()) else 1)
