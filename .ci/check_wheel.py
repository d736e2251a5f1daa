"""Checks that the installed package holds every source file of a checkout, and imports each."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import tabletale

LAYERS = ["domain", "protocol", "data", "server", "client"]


def main(checkout: Path) -> None:
    installed = Path(tabletale.__file__).parent
    if installed.is_relative_to(checkout):
        sys.exit(f"{installed} is the checkout, not the wheel.")
    listing = subprocess.check_output(["git", "ls-files", "tabletale", *LAYERS], cwd=checkout)
    files = [Path(line.removeprefix("tabletale/")) for line in listing.decode().splitlines()]
    if missing := [str(file) for file in files if not (installed / file).exists()]:
        sys.exit(f"The wheel lacks {', '.join(missing)}.")
    modules = [f.with_suffix("").parts for f in files if f.suffix == ".py" and f.stem != "__main__"]
    for parts in modules:
        import_module(".".join(("tabletale", *parts)).removesuffix(".__init__"))
    print(f"The wheel has all {len(files)} files, and its {len(modules)} modules import.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
