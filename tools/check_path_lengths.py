"""Compare aggro's `path_length` with the optimal lengths in Moving AI `.scen` files.

Usage: check_path_lengths.py AGGRO FILE.map.scen..

Each `.scen` file needs its map beside it, under the same name less `.scen`.
"""

import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Query:
    start: tuple[int, int]
    goal: tuple[int, int]
    length: float

    @property
    def tolerance(self) -> float:
        """The files round to two decimals or more, and a diagonal is 99/70 here rather than the root of 2."""
        return 0.006 + 0.00006 * self.length


def read_queries(scen: Path) -> list[Query]:
    rows = [line.split()[-5:] for line in scen.read_text().splitlines()[1:] if line.strip()]
    return [Query((int(x), int(y)), (int(to_x), int(to_y)), float(length)) for x, y, to_x, to_y, length in rows]


def scenario(map_file: Path, queries: list[Query]) -> str:
    """Two creatures and a measure for each query."""
    creatures = []
    for index, query in enumerate(queries):
        creatures.append(f'"a{index}": (profile: None, pos: {query.start})')
        creatures.append(f'"b{index}": (profile: None, pos: {query.goal})')
    measures = [f'"m{index}": (at_end: "path_length(a{index}, b{index})")' for index in range(len(queries))]
    map_path = json.dumps(str(map_file.resolve()), ensure_ascii=False)
    return (
        f"(length: 0, map: (file: {map_path}), creatures: {{{','.join(creatures)}}}, measure: {{{','.join(measures)}}})"
    )


def measure(aggro: str, map_file: Path, queries: list[Query]) -> list[float | None]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "paths.ron")
        file.write_text(scenario(map_file, queries), encoding="utf-8")
        output = subprocess.run([aggro, "test", "--no-snapshots", "--json", file], stdout=subprocess.PIPE, check=True)
    return [found["mean"] for found in json.loads(output.stdout)["scenarios"][0]["variants"][0]["measures"]]


def agrees(aggro: str, scen: Path) -> bool:
    queries = read_queries(scen)
    pairs = zip(queries, measure(aggro, scen.with_suffix(""), queries), strict=True)
    wrong = [(query, ours) for query, ours in pairs if ours is None or abs(ours - query.length) > query.tolerance]
    for query, ours in wrong:
        print(f"{scen.name}: {query.start} to {query.goal} is {ours}, not {query.length}")
    print(f"{scen.name}: {len(queries) - len(wrong)} of {len(queries)} lengths agree")
    return bool(queries) and not wrong


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    results = [agrees(sys.argv[1], Path(name)) for name in sys.argv[2:]]
    sys.exit(0 if all(results) else 1)
