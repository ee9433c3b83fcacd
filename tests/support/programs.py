import os
import shutil

import pytest


def require(*names):
    """The path of one of these programs. Without it a test is skipped, or in CI fails."""
    path = os.pathsep.join((os.environ["PATH"], "/usr/sbin"))
    for found in filter(None, (shutil.which(name, path=path) for name in names)):
        return found
    outcome = pytest.fail if os.environ.get("CI") else pytest.skip
    return outcome(f"{names[0]} is not on PATH. On Debian: apt-get install {names[0]}")
