"""Import the sample raid log, and check the recording's totals and the time of every death in the run.

Usage: check_import.py AGGRO raid_combat_log.txt
"""

import csv
import json
import re
import subprocess
import sys
import tempfile
from datetime import datetime
from pathlib import Path

DAMAGE = (3039, 571_042)
HEALING = (1579, 118_890)
HALF_A_TICK = 0.0251
HOSTILE_OR_PLAYER = 0x440


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def total(rows: list[dict[str, str]]) -> tuple[int, int]:
    return len(rows), sum(int(row["value"]) for row in rows)


def logged_deaths(log: Path) -> list[tuple[float, str]]:
    """Seconds into the fight, and the start of the name that the unit should get."""
    deaths = []
    start = None
    for line in log.read_text(encoding="utf-8").splitlines():
        stamp, rest = line.split("  ", 1)
        time = datetime.fromisoformat(f"2000-01-01T{stamp.split()[1]}Z")
        fields = next(csv.reader([rest]))
        if fields[0] == "ENCOUNTER_START":
            start = time
        elif fields[0] == "ENCOUNTER_END":
            break
        elif start and fields[0] == "UNIT_DIED" and int(fields[7], 16) & HOSTILE_OR_PLAYER:
            deaths.append(((time - start).total_seconds(), re.split(r"\W", fields[6].lower())[0]))
    return deaths


def agrees(aggro: str, log: Path, folder: Path) -> bool:
    subprocess.run([aggro, "import", log, "--out", folder], stdout=subprocess.DEVNULL, check=True)
    scenario = folder / "fight.ron"
    run = subprocess.run([aggro, "run", scenario, "--out", folder, "--json"], stdout=subprocess.PIPE, check=True)
    members = set(re.findall(r'"(\w+)": \(threat_mult', scenario.read_text(encoding="utf-8")))
    rows = [row for row in read_rows(folder / "fight.csv") if row["who"] in members]
    # An attack that was avoided is a row of 0 damage, and is not among the log's damage lines.
    hits = [row for row in rows if row["effect"] == "damage" and (row["value"] != "0" or not row["outcome"])]
    heals = [row for row in rows if row["effect"] == "heal" and row["on"] in members]
    events = read_rows(next(folder.rglob("events.csv")))
    downs = [(float(row["time"]), row["actor"]) for row in events if row["event"] == "down"]
    deaths = logged_deaths(log)
    on_time = sum(
        any(abs(ours - theirs) <= HALF_A_TICK and actor.startswith(name) for ours, actor in downs)
        for theirs, name in deaths
    )
    # A log gives no threat multipliers, so its creatures do ping-pong. That is no fault in reading it.
    warnings = [found for found in json.loads(run.stdout)["diagnostics"] if found["code"] != "ping-pong"]
    checks: list[tuple[str, object, object]] = [
        ("damage rows and points", total(hits), DAMAGE),
        ("heal rows and points", total(heals), HEALING),
        ("actors down", len(downs), len(deaths)),
        ("deaths on time", on_time, len(deaths)),
        ("warnings", warnings, []),
    ]
    for what, ours, expected in checks:
        print(f"{log.name}: {what}: {ours}" + ("" if ours == expected else f", not {expected}"))
    return all(ours == expected for _, ours, expected in checks)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(0 if agrees(sys.argv[1], Path(sys.argv[2]), Path(temporary)) else 1)
