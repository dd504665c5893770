"""One file through a served deployment, on a Prefect server of its own: `python -m benchmarks.deployment FILE`."""

import json
import os
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import tenacity

import skyhouse  # noqa: F401  (switches telemetry off)
from benchmarks.measuring import SKYHOUSE, measure

PREFECT = SKYHOUSE.with_name("prefect")


@tenacity.retry(wait=tenacity.wait_fixed(1), stop=tenacity.stop_after_delay(120))
def wait_for(*arguments: str) -> None:
    subprocess.run([PREFECT, *arguments], check=True, capture_output=True)


def main(file: Path, folder: Path, stack: ExitStack) -> None:
    def start(*command: object) -> None:
        process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        stack.enter_context(process)
        stack.callback(process.terminate)

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    os.environ |= {"PREFECT_HOME": str(folder / "prefect"), "PREFECT_API_URL": f"http://127.0.0.1:{port}/api"}
    start(PREFECT, "server", "start", "--host", "127.0.0.1", "--port", port, "--no-ui")
    wait_for("flow", "ls")
    start(SKYHOUSE, "serve", "--home", folder / "home")
    wait_for("deployment", "inspect", "skyhouse/load")
    parameters = json.dumps({"paths": [str(file.resolve())], "train": True})
    command = (PREFECT, "deployment", "run", "skyhouse/load", "--watch", "--params", parameters)
    measure("The same month through a deployment (memory: the watcher alone)", *command)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as processes:
        main(Path(sys.argv[1]), Path(scratch), processes)
