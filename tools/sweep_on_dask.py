"""Play the shards of an aggro sweep on a Dask cluster, and merge them here.

Any other flag, such as --vary, --set or --runs, goes to `aggro sweep`.
"""

import argparse
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import CancelledError
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, as_completed, get_worker

# A sweep has at most 10^6 combinations, so this shard is always empty: it reads the inputs and plays nothing.
EMPTY_SHARD = "1000001/1000001"
USUAL_SHARDS = 100


class Refusal(Exception):
    """What stops the sweep, in words for the user."""


@dataclass(frozen=True)
class Sweep:
    """What every shard has in common."""

    arguments: list[str]
    # The current folder, as it is named in the archive of the inputs.
    folder: str
    fingerprint: str
    shards: int


@dataclass(frozen=True)
class Part:
    name: str
    contents: bytes


def main() -> int:
    options, for_aggro = parse_arguments()
    try:
        return sweep_and_merge(options, for_aggro)
    except (Refusal, OSError) as error:
        say(f"error: {error}")
        return 2
    except KeyboardInterrupt:
        say("Interrupted. The same command goes on from the finished parts.")
        return 130


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    usage = "%(prog)s FILE --vary PATH=VALUES.. --scheduler ADDRESS --out DIR [options]"
    parser = argparse.ArgumentParser(usage=usage, description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("file", metavar="FILE", help="the scenario")
    add("--scheduler", metavar="ADDRESS", required=True, help="the Dask scheduler, such as tcp://HOST:8786")
    add("--out", metavar="DIR", required=True, type=Path, help="where sweep.csv and the parts go")
    add("--shards", metavar="N", type=int, default=USUAL_SHARDS, help="into how many shards (default: %(default)s)")
    add("--aggro", metavar="PATH", default="aggro", help="aggro on this machine (default: on the PATH)")
    add("--worker-aggro", metavar="PATH", help="aggro on the workers (default: as --aggro)")
    add("--jobs", metavar="N", default="1", help="cores for each shard (default: 1, to match a thread of Dask)")
    add("--data", metavar="DIR", action="append", default=[], help="another data folder")
    add("--report", action="store_true", help="also write report.html")
    add("--json", action="store_true", help="print the JSON document of `aggro merge`")
    options, for_aggro = parser.parse_known_args()
    if sys.argv[1] != options.file:
        parser.error("give the scenario first")
    if options.shards < 1 or any(flag.partition("=")[0] == "--shard" for flag in for_aggro):
        parser.error("give the number of shards as --shards N, with N at least 1")
    return options, for_aggro


def sweep_and_merge(options: argparse.Namespace, for_aggro: list[str]) -> int:
    data = [f"--data={relative(folder)}" for folder in options.data]
    arguments = ["sweep", relative(options.file), *data, *for_aggro, f"--jobs={options.jobs}"]
    plan, complaints = ask(options.aggro, [*arguments, f"--shard={EMPTY_SHARD}"])
    sys.stderr.write(complaints)
    if plan.get("status") != "passed":
        raise Refusal("aggro refused the sweep, so nothing was sent")
    shards = min(options.shards, plan["combinations"])
    sweep = Sweep(arguments, archived(Path.cwd()), plan["part"]["fingerprint"], shards)

    # Parts of another split stay out of the merge, and are still there if the user goes back to it.
    parts = options.out.absolute() / f"parts-of-{shards}"
    parts.mkdir(parents=True, exist_ok=True)
    left = sorted(set(range(1, shards + 1)) - finished_shards(options.aggro, sweep, parts))
    say(f"{shards - len(left)} of {shards} shards are finished already.")
    if left:
        inputs = pack(plan["input_files"], plan["data_folders"])
        # A worker runs aggro in another folder, where a relative path would lead nowhere.
        same_aggro = os.path.abspath(options.aggro) if os.path.dirname(options.aggro) else options.aggro
        with connect(options.scheduler) as client:
            play_all(client, options.worker_aggro or same_aggro, sweep, inputs, left, parts)
    flags = [flag for flag, wanted in [("--report", options.report), ("--json", options.json)] if wanted]
    return subprocess.run([options.aggro, "merge", parts, f"--out={options.out}", *flags], check=False).returncode


def ask(aggro: str, arguments: list[str]) -> tuple[dict[str, Any], str]:
    """The JSON document and the stderr of a command whose files are not wanted."""
    with tempfile.TemporaryDirectory() as scratch:
        return run_aggro(aggro, [*arguments, f"--out={scratch}"], Path.cwd())


def run_aggro(aggro: str, arguments: list[str], folder: Path) -> tuple[dict[str, Any], str]:
    """The document is empty if aggro refused the command line itself, or was killed."""
    program = shutil.which(aggro)
    if program is None:
        raise Refusal(f"there is no program {aggro}; name it with --aggro, or for the workers with --worker-aggro")
    command = [program, *arguments, "--json"]
    ran = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", check=False)
    try:
        return json.loads(ran.stdout), ran.stderr
    except ValueError:
        return {}, ran.stderr or f"{aggro} ended with status {ran.returncode} and no result\n"


def finished_shards(aggro: str, sweep: Sweep, parts: Path) -> set[int]:
    """Those whose parts are whole and of these inputs. `merge` lists the whole ones even when it refuses."""
    document, _ = ask(aggro, ["merge", str(parts)])
    wanted = (sweep.fingerprint, sweep.shards)
    return {part["shard"] for part in document.get("parts", []) if (part["fingerprint"], part["shards"]) == wanted}


def relative(path: str) -> str:
    return os.path.relpath(path) if os.path.isabs(path) else path


def archived(path: Path) -> str:
    """The whole path less its root, so that `..` leads to the same file on a worker as here."""
    return "/".join(Path(os.path.abspath(path)).parts[1:]) or "."


def pack(files: list[str], data_folders: list[str]) -> bytes:
    paths = [Path(path) for path in files + data_folders]
    for path in paths:
        if path.is_absolute():
            raise Refusal(f"{path} is named by its full path, which a worker may not have; write a relative one")
    # A data folder must exist even if it is empty, and so must each folder that a path passes through.
    folders = [Path.cwd(), *map(Path, data_folders), *(parent for path in paths for parent in path.parents)]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for folder in set(map(archived, folders)):
            archive.writestr(f"{folder}/", b"")
        for name, file in {archived(Path(file)): Path(file) for file in files}.items():
            archive.writestr(name, file.read_bytes())
    return packed.getvalue()


def connect(address: str) -> Client:
    try:
        return Client(address)
    except (OSError, ValueError) as error:
        raise Refusal(f"cannot reach a Dask scheduler at {address}: {error}") from error


def play_all(client: Client, aggro: str, sweep: Sweep, inputs: bytes, numbers: list[int], parts: Path) -> None:
    if not client.nthreads():
        say("The cluster has no workers yet. Waiting for one.")
    # As the result of a task the inputs travel once, and unlike scattered data they outlive the workers that hold them.
    sent = client.submit(bytes, inputs, pure=False)
    waiting = {client.submit(play, aggro, sweep, sent, number, pure=False): number for number in numbers}
    for future in as_completed(waiting):
        number = waiting.pop(future)
        try:
            save(future.result(), parts)
        except (Refusal, OSError, KilledWorker, CancelledError) as error:
            raise Refusal(f"shard {number}/{sweep.shards} failed; finished parts are kept.\n{error}") from error
        # Or else Dask would play it again when the worker that holds it dies.
        future.release()
        say(f"Shard {number}/{sweep.shards} is finished; {len(waiting)} to go.")


def play(aggro: str, sweep: Sweep, inputs: bytes, number: int) -> Part:
    """Runs on a worker. Dask clears the worker's own folder, also after a worker that was killed."""
    with tempfile.TemporaryDirectory(dir=get_worker().local_directory) as scratch:
        root, out = Path(scratch, "in"), Path(scratch, "out")
        with zipfile.ZipFile(io.BytesIO(inputs)) as archive:
            archive.extractall(root)
        arguments = [*sweep.arguments, f"--shard={number}/{sweep.shards}", f"--out={out}"]
        document, complaints = run_aggro(aggro, arguments, root / sweep.folder)
        # An invalid combination makes the status an error too, but it is in the part, and `merge` reports it.
        if not document.get("part"):
            raise Refusal(complaints.rstrip())
        if document["part"]["fingerprint"] != sweep.fingerprint:
            raise Refusal("the worker has another version of aggro, or an input was saved as the sweep began")
        part = Path(document["part"]["file"])
        return Part(part.name, part.read_bytes())


def save(part: Part, folder: Path) -> None:
    draft = folder / f".{part.name}.{os.getpid()}"
    draft.write_bytes(part.contents)
    draft.replace(folder / part.name)


def say(line: str) -> None:
    print(line, file=sys.stderr)


if __name__ == "__main__":
    sys.exit(main())
