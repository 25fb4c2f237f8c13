"""Installs packages of conda-forge with no conda. As a program: conda_forge.py FOLDER PACKAGE..."""

import asyncio
import shutil
import sys
from pathlib import Path

import rattler

# What the packages may assume of the system that they will run on.
SYSTEM = {"__glibc": "2.28", "__linux": "4.18", "__osx": "11", "__unix": "0", "__win": "10"}


def install(specs: list[str], subdir: str, prefix: Path) -> None:
    """Fills a folder afresh. `subdir` names the platform, which need not be this machine's."""
    system = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in SYSTEM.items()
    ]
    # Told that files are for an Arm Mac, rattler would sign them, with a tool that only Macs have.
    platform = None if subdir == "osx-arm64" else rattler.Subdir(subdir)
    shutil.rmtree(prefix, ignore_errors=True)

    async def solve_and_install() -> None:
        records = await rattler.solve(
            ["conda-forge"], specs, platforms=[subdir, "noarch"], virtual_packages=system
        )
        await rattler.install(records, prefix, platform=platform, show_progress=False)

    asyncio.run(solve_and_install())


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir()  # so that a slip cannot empty a folder that is in use
    install(sys.argv[2:], str(rattler.Subdir.current()), folder)
