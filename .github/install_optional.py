"""Installs each package of the `test` extra that has wheels for this platform.

Several have none for musl, Intel Macs or Windows on ARM, and would take hours to build.
"""

import subprocess
import sys
import tomllib
from pathlib import Path

PIP = [sys.executable, "-m", "pip", "install", "--quiet", "--only-binary=:all:"]

settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
for package in settings["project"]["optional-dependencies"]["test"]:
    if subprocess.run([*PIP, package]).returncode:
        print(f"::warning::{package} could not be installed, so the tests that need it will skip")
