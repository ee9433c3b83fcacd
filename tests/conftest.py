import subprocess
import sys

import pytest
from hypothesis import settings

from minbf_client import Client
from tests.support import contract
from tests.support.server import KEY, ROOT, plain_session, running

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server():
    with running(MINBF_API_KEYS=f"another-key,{KEY}") as started:
        yield started


@pytest.fixture(scope="session")
def api(server):
    """The real client on a real gunicorn, with every exchange held to openapi.yaml."""
    with Client(server.url, api_key=KEY) as client:
        client.session.hooks["response"].append(contract.check)
        yield client


@pytest.fixture(scope="session")
def http(server):
    """`http("/v1/mbf", json=...)`: a raw POST, or another `method`, held to openapi.yaml too."""
    with plain_session() as session:
        session.hooks["response"].append(contract.check)
        session.headers["Authorization"] = f"Bearer {KEY}"
        yield lambda path, method="POST", **more: session.request(
            method, server.url + path, timeout=120, **more
        )


@pytest.fixture(scope="session")
def wheels(tmp_path_factory):
    """Both distributions, by name, each built through its source archive."""
    folder = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "uv", "build", "--quiet", "--all-packages", "--out-dir", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    return {wheel.name.partition("-")[0]: wheel for wheel in folder.glob("*.whl")}


def pytest_addoption(parser):
    parser.addoption("--seeds", type=int, default=60, help="variants for the simulated students")
