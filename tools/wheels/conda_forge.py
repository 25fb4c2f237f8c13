"""Installs packages of conda-forge with no conda."""

import asyncio
import shutil
from pathlib import Path

import rattler

HOST = str(rattler.Subdir.current())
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
