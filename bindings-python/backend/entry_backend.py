"""Maturin's build backend, with the native `entry` command added to the wheel.

Maturin builds a module or a binary but not both, and a Python launcher would take ten times as
long to start as the command takes to run.
"""

import json
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

SCRIPTS = Path("bindings-python/wheel-data/scripts")

# Every hook of maturin's needs the folder, and an sdist must not pick up an earlier build's binary.
shutil.rmtree(SCRIPTS, ignore_errors=True)
SCRIPTS.mkdir(parents=True)


def _add_command() -> None:
    if shutil.which("cargo") is None:
        raise SystemExit("Building entry needs Rust, which https://rustup.rs installs.")
    build = ["cargo", "build", "--release", "--manifest-path", "cli/Cargo.toml", "--bin", "entry"]
    messages = subprocess.check_output([*build, "--message-format=json-render-diagnostics"])
    built = (json.loads(line).get("executable") for line in messages.splitlines())
    shutil.copy(next(filter(None, built)), SCRIPTS)


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    _add_command()
    return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)


def build_editable(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    _add_command()
    return maturin.build_editable(wheel_directory, config_settings, metadata_directory)
