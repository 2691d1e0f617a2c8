"""Usage: install.py PACKAGE FOLDER

Installs a package of conda-forge's, and what it needs, in a new folder.
"""

import asyncio
import sys
from pathlib import Path

import rattler  # type: ignore[import-not-found, unused-ignore]


async def install(package: str, folder: Path) -> None:
    downloads = folder.with_name("downloads")
    records = await rattler.solve(
        ["conda-forge"],
        [package],
        gateway=rattler.Gateway(cache_dir=downloads, show_progress=True),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, folder, cache_dir=downloads, show_progress=True)


try:
    asyncio.run(install(sys.argv[1], Path(sys.argv[2])))
except Exception as error:
    sys.exit(f"conda-forge: {error}")
