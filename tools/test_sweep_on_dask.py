"""The driver on a local cluster. Usage: AGGRO=target/release/aggro pytest tools/test_sweep_on_dask.py"""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import LocalCluster

TOOLS = Path(__file__).resolve().parent
AGGRO = str(Path(os.environ["AGGRO"]).resolve())
SWEEP = ["../jobs/opener.ron", "--runs", "4", "--vary", "party.dps.start=0..6:1", "--data", "../empty", "--report"]

# Stands in for aggro on the workers. It notes each shard, and kills the first worker that takes the third.
SPY = """#!/bin/sh
for argument; do case $argument in --shard=*) shard=${{argument#*=}};; esac; done
echo "$shard" >> {notes}/played
if [ "$shard" = 3/4 ] && mkdir {notes}/killed 2>/dev/null; then kill -KILL $PPID; exit 1; fi
exec {aggro} "$@"
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with LocalCluster(
        host="127.0.0.1",
        n_workers=2,
        threads_per_worker=1,
        dashboard_address=None,
        # Even without a dashboard, the scheduler would take port 8787 for its health page.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path_factory.mktemp("workers"),
    ) as cluster:
        yield cluster


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    shutil.copytree(TOOLS.parent / "scenarios/jobs", tmp_path / "jobs")
    for folder in ["empty", "desk"]:
        (tmp_path / folder).mkdir()
    monkeypatch.chdir(tmp_path / "desk")
    spy = Path("spy")
    spy.write_text(SPY.format(notes=shlex.quote(os.getcwd()), aggro=shlex.quote(AGGRO)))
    spy.chmod(0o755)


def drive(cluster, *arguments, status=0):
    """Gives the shards that the workers began, and stderr."""
    Path("played").write_text("")
    command = [sys.executable, TOOLS / "sweep_on_dask.py", *SWEEP, "--scheduler", cluster.scheduler_address]
    command += ["--shards", "4", "--out", "many", "--aggro", AGGRO, "--worker-aggro", Path("spy").resolve()]
    ran = subprocess.run([*command, *arguments], capture_output=True, text=True, timeout=180, check=False)
    assert ran.returncode == status and "Traceback" not in ran.stderr, ran.stderr
    return sorted(Path("played").read_text().split()), ran.stderr


def assert_as_on_one_machine():
    subprocess.run([AGGRO, "sweep", *SWEEP, "--out", "one"], check=True)
    for name in ["sweep.csv", "report.html"]:
        assert Path("many", name).read_bytes() == Path("one", name).read_bytes()


def test_a_sweep_outlives_a_worker_and_a_rerun_plays_only_what_it_must(cluster):
    workers = set(cluster.scheduler.workers)
    played, _ = drive(cluster)
    assert played.count("3/4") == 2 and workers - set(cluster.scheduler.workers)
    assert_as_on_one_machine()

    assert drive(cluster)[0] == []

    Path("many/parts-of-4/sweep-1-of-4.aggro-part").unlink()
    cut = Path("many/parts-of-4/sweep-4-of-4.aggro-part")
    cut.write_bytes(cut.read_bytes()[:-100])
    assert drive(cluster)[0] == ["1/4", "4/4"]
    assert_as_on_one_machine()

    patch = Path("../jobs/data/threat_profiles/later.update.ron")
    patch.write_text('(id: "crypt:threat/boss", switch: (ranged_ratio: 1.0))')
    assert drive(cluster)[0] == ["1/4", "2/4", "3/4", "4/4"]
    assert_as_on_one_machine()


def test_a_data_folder_may_be_given_by_its_full_path_but_not_named_so_in_a_file(cluster):
    drive(cluster, "--data", Path("../jobs/data").resolve(), "--worker-aggro", AGGRO)
    recording = Path("r.csv").resolve()
    recording.write_text("time,who,effect,on,value\n")
    played, said = drive(cluster, "--set", f'recording="{recording}"', status=2)
    assert "named by its full path" in said and not played


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--set", "party.nobody.start=1"], "`party` has no `nobody`"),
        (["--sed", "1"], "unexpected argument '--sed'"),
        (["--worker-aggro", "/nowhere/aggro"], "there is no program /nowhere/aggro"),
    ],
)
def test_errors_reach_the_user(cluster, arguments, complaint):
    assert complaint in drive(cluster, *arguments, status=2)[1]
    assert not Path("many/sweep.csv").exists()


def test_an_invalid_combination_costs_no_other_its_row(cluster):
    _, said = drive(cluster, "--vary", "party.tank.health=[5, 0, 6]", "--worker-aggro", AGGRO, status=2)
    assert "party.tank.health=0" in said
    rows = [line.split(",") for line in Path("many/sweep.csv").read_text().splitlines()[1:]]
    health = Path("many/sweep.csv").read_text().split(",").index("party.tank.health")
    assert {(row[health], any(row[health + 1 :])) for row in rows} == {("5", True), ("0", False), ("6", True)}
