import subprocess
import sys
from pathlib import Path

from tests.support.server import KEY, ROOT, clean_environment

# Not "positive_data_acceptance": valid fields can together have no answer, which is a 422.
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance,negative_data_rejection"
)


def test_generated_requests_get_replies_that_fit_the_contract(server, tmp_path):
    command = [
        Path(sys.executable).with_name("schemathesis"),
        *("run", ROOT / "openapi.yaml", "--url", server.url, "--checks", CHECKS),
        *("--header", f"Authorization: Bearer {KEY}", "--phases", "examples,fuzzing"),
        *("--seed", "1", "--max-examples", "12", "--suppress-health-check", "all"),
    ]
    environment = clean_environment(NO_PROXY="127.0.0.1")
    run = subprocess.run(
        command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=600
    )
    assert run.returncode == 0, run.stdout[-6000:]
