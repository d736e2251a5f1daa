"""Finds the benchmarks, and runs those that are named, or all."""

import argparse
import inspect
import os
import pkgutil
import platform
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

import uvloop

import bench


def benchmarks() -> dict[str, ModuleType]:
    names = sorted(m.name for m in pkgutil.iter_modules(bench.__path__) if m.name != "__main__")
    modules = {name: import_module(f"bench.{name}") for name in names}
    return {name: module for name, module in modules.items() if hasattr(module, "run")}


def summary(module: ModuleType) -> str:
    return (module.__doc__ or "").partition("\n")[0]


def main() -> None:
    found = benchmarks()
    parser = argparse.ArgumentParser(
        prog="python -m bench",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="\n".join(f"{name:16}{summary(module)}" for name, module in found.items()),
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="all of them, if left out")
    parser.add_argument(
        "--db", help="a database to fill under load, in place of a temporary SQLite file"
    )
    parser.add_argument("--pack", type=Path, help="a real bestiary for the d20 rules")
    options = parser.parse_args()
    names = options.names or list(found)
    if unknown := [name for name in names if name not in found]:
        parser.error(f"there is no benchmark {unknown[0]}; choose from {', '.join(found)}")
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    for name in names:
        print(f"\n{name}: {summary(found[name])}", flush=True)
        run = found[name].run
        running = run(*(getattr(options, option) for option in inspect.signature(run).parameters))
        if inspect.iscoroutine(running):
            uvloop.run(running)


if __name__ == "__main__":
    with TemporaryDirectory() as data:
        os.environ["XDG_DATA_HOME"] = data  # Where a cluster keeps its backups.
        main()
