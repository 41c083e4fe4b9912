"""Installs the compilers for generated clients from conda-forge: `python -m` this module."""

import asyncio
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from ludo.cli.embedded.download import download
from tests.support.tools import TOOLCHAINS

PACKAGES = [
    "dart-sdk 3.12.*",
    "dotnet-aspnetcore 10.0.*",
    "dotnet-sdk 10.0.*",
    "go-nocgo 1.26.*",
    "kotlin 2.3.*",
]

if __name__ == "__main__":
    receipt, wanted = TOOLCHAINS / "packages.txt", "\n".join(PACKAGES)
    if not receipt.exists() or receipt.read_text() != wanted:
        print(f"Installing {', '.join(PACKAGES)} in {TOOLCHAINS}", flush=True)
        shutil.rmtree(TOOLCHAINS, ignore_errors=True)
        TOOLCHAINS.mkdir(parents=True)
        with TemporaryDirectory(dir=TOOLCHAINS.parent) as scratch:
            asyncio.run(download(PACKAGES, TOOLCHAINS, Path(scratch)))
        receipt.write_text(wanted)
    # The installer's threads can crash an interpreter that is shutting down.
    os._exit(0)
