"""Measure every figure of docs/performance.md but the microbenchmarks, and print them as Markdown tables.

Usage: measure_speed.py [AGGRO]

Without AGGRO it builds the `dist` profile. It needs valgrind and GNU time, and takes about five minutes.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import measure_growth
from measure_growth import measure

ROOT = Path(__file__).resolve().parent.parent
BENCHMARKS = {
    "boss": (10, 60, 2000),
    "raid": (2, 12, 400),
    "dungeon": (2, 10, 100),
    "horde": (1, 2, 8),
    "full_table": (10, 60, 1000),
    "weak_party": (10, 40, 300),
    "opener": (20, 220, 10000),
}
"""The two numbers of runs whose instructions are compared, and the number that is timed."""
TIMINGS = 3


def benchmark(name: str) -> str:
    """Its text, with the data folder named so that it can be played anywhere."""
    (path,) = [*ROOT.glob(f"tools/bench/{name}.ron"), *ROOT.glob(f"scenarios/*/{name}.ron")]
    return path.read_text().replace('"data"', json.dumps(os.fspath(path.parent / "data")))


def quiet_hour(member_at: int, creature_moves: str) -> str:
    return f"""(length: 3600, party: {{"tank": (pos: ({member_at}, 0))}},
        creatures: {{"ogre": (profile: "aggro:threat/standard", moves: {creature_moves})}},
        script: [(every: 60, who: "tank", on: "ogre", damage: 1)],
        expect: [(always: "ogre.target == tank")])"""


def brawl(creatures: int = 100, length: int = 60, blow: str = "") -> str:
    return f"""(length: {length},
        party: {{"m": (count: 4, health: 1e9, range: 30, does: {{"hit": (damage: (1, 9), {blow})}})}},
        creatures: {{"c": (count: {creatures}, profile: "aggro:threat/standard", pos: (8, 0), health: 1e6,
            calls_for_help: 10, does: {{"hit": (damage: 1)}})}})"""


def horde_of(creatures: int) -> str:
    return benchmark("horde").replace("Fixed(1000)", f"Fixed({creatures})").replace("length: 300", "length: 60")


def pile_on(members: int, rules: str = "") -> str:
    return f"""(length: 60, rules: ({rules}),
        party: {{"m": (count: {members}, health: 1e6, moves: Chase,
            does: {{"hit": (damage: (1, 9), takes: (0.5, 1.5))}})}},
        creatures: {{"ogre": (profile: "aggro:threat/standard", health: 1e7, pos: (5, 0))}})"""


def raid_of(members: int) -> str:
    scenario = benchmark("raid").replace("length: 300", "length: 60").replace("health: 520000", "health: 5e7")
    return re.sub(r"count: (\d+)", lambda count: f"count: {int(count[1]) * members // 25}", scenario)


def duel_with(field: str, count: int, item: Callable[[float], str]) -> str:
    """`item` is given a number of seconds. These are spread evenly over the fight."""
    items = ", ".join(item(300 * index / count) for index in range(count))
    return f"""(length: 300, {field}: [{items}],
        party: {{"m": (health: 1e6, range: 10, does: {{"hit": (damage: (1, 9))}})}},
        creatures: {{"ogre": (profile: "aggro:threat/standard", health: 1e7, pos: (5, 0))}})"""


def expectations(count: int) -> str:
    return duel_with("expect", count, lambda seconds: f'(from: {seconds}, always: "ogre.health > {seconds}")')


def when_lines(count: int) -> str:
    return duel_with("script", count, lambda seconds: f'(when: "ogre.damage_taken > {5 * seconds}", on: "m", heal: 1)')


LINGERING = 'on: "all enemies", repeat: (times: 3, every: 1), takes: 2'
GROWTH: dict[str, tuple[int, Callable[[int], str]]] = {
    "Creatures in a brawl": (100, lambda size: brawl(creatures=size)),
    "The same, all under `repeat`": (100, lambda size: brawl(creatures=size, blow=LINGERING)),
    "Creatures in a minute of `horde.ron`": (100, horde_of),
    "Members in front of a full table": (25, pile_on),
    "The same, with `everyone_fits`": (25, lambda size: pile_on(size, "everyone_fits: true")),
    "Members in a minute of `raid.ron`": (25, raid_of),
    "Expectations, each from its own time": (100, expectations),
    "`when` lines": (100, when_lines),
    "Seconds of a brawl": (60, lambda size: brawl(length=size)),
    "Seconds of `dungeon.ron`": (300, lambda size: benchmark("dungeon").replace("length: 300", f"length: {size}")),
}


def batch(runs: int) -> list[str]:
    return ["test", "s.ron", "--no-snapshots", "--variant", "base", "--runs", str(runs)]


def instructions(aggro: Path, scenario: str, runs: int) -> int:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "s.ron").write_text(scenario)
        command = ["valgrind", "--tool=callgrind", os.fspath(aggro), *batch(runs), "--jobs", "1"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    collected = re.search(r"Collected : (\d+)", done.stderr)
    # A resized scenario may fail its expectations, which is status 1.
    if done.returncode not in (0, 1) or not collected:
        sys.exit(done.stderr)
    return int(collected[1])


def millions_a_run(aggro: Path, scenario: str, few: int, many: int) -> float:
    """The difference leaves out loading, and the distance fields that the first runs grow."""
    return (instructions(aggro, scenario, many) - instructions(aggro, scenario, few)) / (many - few) / 1e6


def fastest(aggro: Path, arguments: list[str], scenario: str, jobs: int = 1) -> measure_growth.Cost:
    costs = [measure(aggro, arguments, {"s.ron": scenario}, jobs) for _ in range(TIMINGS)]
    if any(cost.status != 0 for cost in costs):
        sys.exit(f"aggro {' '.join(arguments)} failed:\n{costs[0].errors}")
    return min(costs, key=lambda cost: cost.wall_seconds)


def print_benchmarks(aggro: Path) -> None:
    print("| Scenario | Million instructions a run | Loading and the first run | Runs a second | MB", end=" ")
    print("| Two threads: runs a second | MB |\n|---|--:|--:|--:|--:|--:|--:|")
    for name, (few, many, timed) in BENCHMARKS.items():
        scenario = benchmark(name)
        counts = f"{millions_a_run(aggro, scenario, few, many):,.2f} | {instructions(aggro, scenario, 1) / 1e6:,.0f}"
        costs = (fastest(aggro, batch(timed), scenario, jobs) for jobs in (1, 2))
        timings = " | ".join(f"{timed / cost.wall_seconds:,.1f} | {cost.megabytes:.0f}" for cost in costs)
        print(f"| `{name}.ron` | {counts} | {timings} |")


def print_raid(aggro: Path) -> None:
    scenario = benchmark("ranked_strike")
    print(f"\n`ranked_strike.ron`: {millions_a_run(aggro, scenario, 10, 50):.2f} million instructions a run")


def print_quiet_hours(aggro: Path) -> None:
    print("\n| Scenario | Million instructions a run |\n|---|--:|")
    for name, scenario in {
        "The first minute of `boss.ron`": benchmark("boss").replace("length: 300", "length: 60"),
        "A quiet hour, face to face": quiet_hour(1, "Chase"),
        "A quiet hour at a distance, with a step of decay in most seconds": quiet_hour(10, "Stay"),
    }.items():
        print(f"| {name} | {millions_a_run(aggro, scenario, 10, 30):.2f} |")


def print_growth(aggro: Path) -> None:
    print("\n| What grows | From | Million instructions a run | At ten times that | Factor |\n|---|--:|--:|--:|--:|")
    for name, (size, scenario) in GROWTH.items():
        small, large = (millions_a_run(aggro, scenario(factor * size), 1, 2) for factor in (1, 10))
        print(f"| {name} | {size} | {small:,.1f} | {large:,.0f} | {large / small:.1f} |")


def print_traces(aggro: Path) -> None:
    print("\n| Scenario | Rows | Seconds | Million rows a second |\n|---|--:|--:|--:|")
    for name in ("boss", "dungeon", "horde"):
        with tempfile.TemporaryDirectory() as out:
            cost = fastest(aggro, ["run", "s.ron", "--set", "sample=0", "--out", out], benchmark(name))
            rows = sum(count_lines(trace) - 1 for trace in Path(out).glob("*.csv"))
        print(f"| `{name}.ron` | {rows:,} | {cost.wall_seconds:.3f} | {rows / cost.wall_seconds / 1e6:.1f} |")


def count_lines(path: Path) -> int:
    with path.open("rb") as file:
        return sum(1 for _ in file)


def main(arguments: list[str]) -> bool:
    if not arguments:
        subprocess.run(["cargo", "build", "--profile", "dist", "--locked"], cwd=ROOT, check=True)
    aggro = Path(arguments[0]).resolve() if arguments else ROOT / "target" / "dist" / "aggro"
    for section in (print_benchmarks, print_raid, print_quiet_hours, print_growth, print_traces):
        section(aggro)
        sys.stdout.flush()
    print()
    return measure_growth.main(aggro)


if __name__ == "__main__":
    if len(sys.argv) > 2 or "--help" in sys.argv:
        sys.exit(__doc__)
    sys.exit(0 if main(sys.argv[1:]) else 1)
