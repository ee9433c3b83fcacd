"""Clocks, wrk, memory and tables."""

import contextlib
import http.client
import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from tests.support.server import KEY

MEGABYTE = 1024 * 1024
_SCRIPT = """
local requests, sent = {}, 0
function init(arguments)
  local headers = {["Content-Type"] = "application/json", Authorization = "Bearer " .. arguments[2]}
  for body in io.lines(arguments[1]) do
    local post = wrk.format("POST", nil, headers, body)
    requests[#requests + 1] = body == "null" and wrk.format("GET") or post
  end
end
function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
"""


def wrk(url, bodies, seconds, connections=32):
    """Requests a second, and how many failed or took over two seconds. A body of None is a GET."""
    if not shutil.which("wrk"):
        sys.exit("This needs wrk. On Debian: apt-get install wrk")
    with tempfile.TemporaryDirectory() as folder:
        script, lines = Path(folder, "script.lua"), Path(folder, "bodies")
        script.write_text(_SCRIPT)
        lines.write_text("".join(f"{json.dumps(body)}\n" for body in bodies))
        command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "-s", script, url]
        report = subprocess.check_output([*command, "--", lines, KEY], text=True)
    problems = " ".join(re.findall(r"(?:Socket errors|3xx responses):(.*)", report))
    failed = sum(map(int, re.findall(r"\d+", problems)))
    return float(re.search(r"Requests/sec:\s+(\S+)", report)[1]), failed


def fetch(server, path, body=None, content_type="application/json"):
    """One call with next to no client overhead."""
    with contextlib.closing(http.client.HTTPConnection(*server.address, timeout=300)) as connection:
        headers = {"Content-Type": content_type, "Authorization": f"Bearer {KEY}"}
        connection.request("GET" if body is None else "POST", path, body, headers)
        reply = connection.getresponse()
        content = reply.read()
    assert reply.status == 200, content[:300]
    return content


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def best(work, tries=5):
    return min(seconds(work) for _ in range(tries))


def memory(server):
    """PSS of the service's processes, in megabytes."""
    master, total = psutil.Process(server.process.pid), 0
    for process in (master, *master.children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / MEGABYTE


def while_running(work, sample):
    """`sample`'s values, taken again and again until `work` is done."""
    with ThreadPoolExecutor(1) as pool:
        job, samples = pool.submit(work), [sample()]
        while not job.done():
            samples.append(sample())
            time.sleep(0.002)
        job.result()
    return samples


def table(title, header, rows):
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
