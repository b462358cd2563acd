"""A tool for a model, in no framework's terms."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ._caller import Json
from ._error import EntryError
from ._operations import Operations
from .answers import ToolReply


@dataclass(frozen=True, eq=False)
class Tool:
    """One of the MCP server's tools, bound to a journal."""

    name: str
    description: str
    parameters: dict[str, Any] = field(repr=False)
    """A JSON Schema."""
    read_only: bool
    _journal: Operations = field(repr=False)

    def __call__(self, arguments: str | Mapping[str, Json] = "{}") -> ToolReply:
        """Answer a model's call. Give its own text if you have it, so that numbers stay exact."""
        text = arguments if isinstance(arguments, str) else json.dumps(dict(arguments))
        try:
            return self._journal.call_tool(self.name, text)
        except EntryError as error:
            # Text that is not Unicode fails before it reaches the core.
            reply = ToolReply()
            reply.text, reply.is_error = json.dumps({"error": error.to_dict()}), True
            return reply

    async def acall(self, arguments: str | Mapping[str, Json] = "{}") -> ToolReply:
        """The same on a thread, so that the event loop does not wait."""
        # Here, because it is slow to import and `import entry` should not pay for it.
        import asyncio

        return await asyncio.to_thread(self, arguments)


def tools_of(journal: Operations, *, strict: bool) -> list[Tool]:
    return [
        Tool(each.name, each.description, each.parameters, each.read_only, journal)
        for each in journal.list_tools(strict=strict).tools
    ]
