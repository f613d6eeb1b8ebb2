"""A real reader of JUnit XML reads ours. Usage: AGGRO=target/release/aggro pytest tools/test_junit.py"""

import os
import subprocess
from pathlib import Path

from junitparser import Error, Failure, JUnitXml

AGGRO = str(Path(os.environ["AGGRO"]).resolve())
NAME = 'a <b> & "c" ]]> é'


def test_the_reader_finds_what_the_terminal_says(tmp_path):
    expectations = f'(name: r#"{NAME}"#, at_end: "tank.health < 50"), (name: "fine", at_end: "tank.health > 50")'
    (tmp_path / "a.ron").write_text(f'(length: 1, party: {{"tank": ()}}, expect: [{expectations}])', encoding="utf-8")
    (tmp_path / "b.ron").write_text('(length: "\x01\uffff")', encoding="utf-8")
    command = [AGGRO, "test", "a.ron", "b.ron", "--junit", "out.xml"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 2

    report = JUnitXml.fromfile(str(tmp_path / "out.xml"))
    stated = (report.tests, report.failures, report.errors)
    report.update_statistics()
    assert stated == (report.tests, report.failures, report.errors) == (3, 1, 1)
    failed, passed, broken = (case for suite in report for case in suite)
    assert failed.name == f"base: {NAME}" and isinstance(failed.result[0], Failure)
    assert all(line.strip() in done.stdout for line in failed.result[0].text.splitlines())
    assert passed.is_passed and isinstance(broken.result[0], Error)
