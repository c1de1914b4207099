"""Talk to `codex app-server`."""

import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from .sandbox import Sandbox


@contextmanager
def codex_server(box: Sandbox) -> Iterator[Callable[..., dict[str, Any]]]:
    """Gives a function that sends a request and returns the response."""
    pipe, ids = subprocess.PIPE, count(1)
    command = box.command("app-server")
    with subprocess.Popen(command, cwd=box.project, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as server:

        def send(**message: object) -> None:
            server.stdin.write(json.dumps(message).encode() + b"\n")
            server.stdin.flush()

        def request(method: str, **params: object) -> dict[str, Any]:
            send(id=(number := next(ids)), method=method, params=params)
            return next(reply for reply in map(json.loads, server.stdout) if reply.get("id") == number)

        try:
            request("initialize", clientInfo={"name": "probe", "version": "0"})
            send(method="initialized")
            yield request
        finally:
            server.kill()
