"""Compare every cell of each level of an LDtk project with what aggro makes of it.

Usage: check_ldtk.py AGGRO LAYER FILE.ldtk

A cell is a wall to aggro if it refuses to start an actor there.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

Cell = tuple[int, int]

# aggro stops looking after a number of errors.
CELLS_PER_RUN = 16


def refused(aggro: str, map_fields: str, cells: list[Cell]) -> set[Cell]:
    party = ",".join(f'"a{x}_{y}": (pos: ({x}.5, {y}.5))' for x, y in cells)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "cells.ron")
        file.write_text(f"(length: 0, map: ({map_fields}), party: {{{party}}})", encoding="utf-8")
        output = subprocess.run([aggro, "check", "--json", file], capture_output=True, check=False)
    walls = set()
    for diagnostic in json.loads(output.stdout)["diagnostics"]:
        if match := re.match(r"\((\d+)\.5, (\d+)\.5\) is in a wall", diagnostic["message"]):
            walls.add((int(match[1]), int(match[2])))
        elif diagnostic["severity"] == "error":
            sys.exit(diagnostic["message"])
    return walls


def agrees(aggro: str, project: Path, level: str, layer: str, width: int, values: list[int]) -> bool:
    names = {"file": str(project.resolve()), "level": level, "walls": layer}
    fields = ", ".join(f"{field}: {json.dumps(name, ensure_ascii=False)}" for field, name in names.items())
    cells = [(index % width, index // width) for index in range(len(values))]
    theirs = {cell for cell, value in zip(cells, values, strict=True) if value}
    ours: set[Cell] = set()
    for start in range(0, len(cells), CELLS_PER_RUN):
        ours |= refused(aggro, fields, cells[start : start + CELLS_PER_RUN])
    for cell in sorted(ours ^ theirs):
        print(f"{level}: {cell} should be {'wall' if cell in theirs else 'floor'}")
    print(f"{level}: {len(cells) - len(ours ^ theirs)} of {len(cells)} cells agree ({len(theirs)} walls)")
    return ours == theirs


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    binary, walls_layer, path = sys.argv[1], sys.argv[2], Path(sys.argv[3])
    results = [
        agrees(binary, path, level["identifier"], walls_layer, layer["__cWid"], layer["intGridCsv"])
        for level in json.loads(path.read_text(encoding="utf-8-sig"))["levels"]
        for layer in level["layerInstances"]
        if layer["__identifier"] == walls_layer
    ]
    sys.exit(0 if results and all(results) else 1)
