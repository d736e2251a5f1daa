"""Tests that need another program skip without it, except in CI, which installs them all."""

import os

import pytest


def need(found, reason):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found
