"""The Pyodide that HOURGLASS_PYODIDE names; or else npm's, with what its kernel needs from pip.

npm's has no matplotlib, so with it the tests that draw figures are skipped.
"""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

from hourglass.site.site_packages import FIRST, needed_packages


def pip(*words):
    pure = ["--only-binary=:all:", "--platform=any", "--python-version=3.14"]
    subprocess.run([sys.executable, "-m", "pip", *map(str, words), "--quiet", *pure], check=True)


def pyodide_folder(home):
    if given := os.environ.get("HOURGLASS_PYODIDE"):
        return Path(given).resolve()
    subprocess.run(
        ["npm", "install", "--silent", "--prefix", home, f"pyodide@{PYODIDE_VERSION}"], check=True
    )
    folder = home / "node_modules" / "pyodide"
    lock = json.loads((folder / "pyodide-lock.json").read_text())
    packages = needed_packages(lock, FIRST)
    pip(
        "download",
        "--no-deps",
        "--dest",
        folder,
        *(f"{p['name']}=={p['version']}" for p in packages),
    )
    for package in packages:
        (wheel,) = folder.glob("-".join(package["file_name"].split("-")[:2]) + "-*.whl")
        package.update(file_name=wheel.name, sha256=hashlib.sha256(wheel.read_bytes()).hexdigest())
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return folder
