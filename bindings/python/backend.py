"""Maturin's build backend, which here also puts the native `quatre` program into the wheel."""

import json
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    build_editable,
    build_sdist,
    get_requires_for_build_sdist,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
]

# Maturin installs what it finds under `scripts` in a folder of this name.
DATA: Path = Path("quatre._native.data")


def require_rust() -> None:
    if shutil.which("cargo") is None:
        raise SystemExit(
            "quatre is built from source, which needs Rust 1.89 or later, and `cargo` is not on "
            "PATH. Install Rust from https://rustup.rs, and try again."
        )


def get_requires_for_build_wheel(config_settings: Mapping[str, Any] | None = None) -> list[str]:
    require_rust()
    return list(maturin.get_requires_for_build_wheel(config_settings))


@contextmanager
def program(profile: str) -> Iterator[None]:
    """Builds the program, with the same features as the module so that they share the library."""
    command = ["cargo", "build", "-p", "quatre", "-p", "quatre-python", "--bin", "quatre"]
    command += ["--features", "quatre/all-cpus"]
    command += ["--profile", profile, "--message-format", "json-render-diagnostics"]
    messages = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    (path,) = filter(None, (json.loads(message).get("executable") for message in messages))
    (DATA / "scripts").mkdir(parents=True, exist_ok=True)
    try:
        shutil.copy(path, DATA / "scripts")
        yield
    finally:
        shutil.rmtree(DATA)


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    require_rust()
    arguments = maturin.get_maturin_pep517_args(config_settings)
    profile = arguments[arguments.index("--profile") + 1] if "--profile" in arguments else "release"
    with program(profile):
        return str(maturin.build_wheel(wheel_directory, config_settings, metadata_directory))
