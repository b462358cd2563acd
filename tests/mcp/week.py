"""Drives `entry mcp` through week.json with the official Python client: week.py PATH/TO/entry"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from mcp import Client, StdioServerParameters

WEEK = json.loads(Path(__file__).with_name("week.json").read_text())


def field(answer, path):
    for part in path.split("."):
        answer = answer[int(part) if part.isdigit() else part]
    return answer


async def work(client, call, kept):
    arguments = {name: kept.get(value, value) for name, value in call.get("with", {}).items()}
    result = await client.call_tool(call["tool"], arguments)
    text = result.content[0].text
    assert bool(result.is_error) == ("error" in call), (call, text)
    assert call.get("has", "") in text, (call, text)
    expected = {"error.code": call["error"]} if "error" in call else call.get("expect", {})
    for path, value in expected.items():
        assert field(json.loads(text), path) == value, (call, text)
    kept |= {name: field(json.loads(text), path) for name, path in call.get("keep", {}).items()}


async def main(binary, project):
    def git(*arguments, time="2026-03-01T00:00:00Z"):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        environment = os.environ | {"GIT_COMMITTER_DATE": time}
        subprocess.run(["git", *identity, *arguments], cwd=project, env=environment, check=True)

    git("init", "-q")
    kept = {}
    for session in WEEK:
        environment = {
            "CLAUDE_PROJECT_DIR": project,
            "ENTRY_AGENT": session["agent"],
            "ENTRY_TEST_CLOCK": session["clock"],
            "TZ": "UTC",
        }
        server = StdioServerParameters(command=binary, args=["mcp"], env=environment)
        async with Client(server) as client:
            assert len((await client.list_tools()).tools) == 10
            for call in session["calls"]:
                await work(client, call, kept)
        git("add", "-A")
        git("commit", "-q", "--allow-empty", "-m", session["about"], time=session["clock"])
    print(f"The Python client made {sum(len(session['calls']) for session in WEEK)} calls.")


with tempfile.TemporaryDirectory() as folder:
    asyncio.run(main(os.path.abspath(sys.argv[1]), folder))
