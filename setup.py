"""Installs the top-level folders under the one name `tabletale`. The rest is in pyproject.toml."""

from setuptools import find_packages, setup

LAYERS = ["domain", "protocol", "data", "server", "client"]

# tabletale/ holds a symlink to each layer, for the static tools. Packaging does not follow them,
# so that a clone without symlinks builds the same wheel.
packages = {"tabletale"} | {f"tabletale.{name}" for name in find_packages("tabletale")}
for layer in LAYERS:
    packages.add(f"tabletale.{layer}")
    packages.update(f"tabletale.{layer}.{name}" for name in find_packages(layer))

setup(
    packages=sorted(packages),
    package_dir={"tabletale": "tabletale"} | {f"tabletale.{layer}": layer for layer in LAYERS},
)
