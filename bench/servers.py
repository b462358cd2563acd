"""Timing calls to the two servers."""

import http.client
import json
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

Calls = Sequence[Mapping[str, object]]


def mcp(project: Path, tool: str, calls: Calls) -> float:
    """The median time of some calls of a tool."""
    client = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "b", "version": "1"},
    }
    pipe = subprocess.PIPE
    with subprocess.Popen(
        ["entry", "mcp"], cwd=project, stdin=pipe, stdout=pipe, text=True
    ) as server:

        def ask(method: str, params: object) -> float:
            assert server.stdin and server.stdout
            started = time.perf_counter()
            message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            print(json.dumps(message), file=server.stdin, flush=True)
            assert not json.loads(server.stdout.readline())["result"].get("isError")
            return time.perf_counter() - started

        ask("initialize", client)
        print(
            '{"jsonrpc":"2.0","method":"notifications/initialized"}', file=server.stdin, flush=True
        )
        return median(ask("tools/call", {"name": tool, "arguments": call}) for call in calls)


def view(project: Path, operation: str, calls: Calls) -> float:
    """The same for what the page of `entry view` asks."""
    line = ["entry", "--json", "view", "--no-open"]
    with subprocess.Popen(line, cwd=project, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = urlsplit(json.loads(server.stdout.readline())["address"])
            connection = http.client.HTTPConnection(address.netloc)
            headers = {"Content-Type": "application/json", "Origin": f"http://{address.netloc}"}

            def ask(request: Mapping[str, object]) -> float:
                started, body = time.perf_counter(), json.dumps(request)
                connection.request("POST", f"{address.path}call/{operation}", body, headers)
                assert "error" not in json.load(connection.getresponse())
                return time.perf_counter() - started

            return median(map(ask, calls))
        finally:
            server.terminate()
