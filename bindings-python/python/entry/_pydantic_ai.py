"""Tools for Pydantic AI."""

from typing import Any

import pydantic_ai
from pydantic_ai.exceptions import ToolFailed
from pydantic_ai.messages import ToolCallPart

from ._tool import Tool


def adapt(tool: Tool) -> pydantic_ai.Tool[Any]:
    async def invoke(context: pydantic_ai.RunContext[Any], /, **arguments: Any) -> str:
        reply = await tool.acall(_as_written(context, arguments) or arguments)
        if reply.is_error:
            # `ModelRetry` would end the whole run once the tool's retries are used up.
            raise ToolFailed(reply.text)
        return reply.text

    adapted: pydantic_ai.Tool[Any] = pydantic_ai.Tool.from_schema(
        invoke, tool.name, tool.description, tool.parameters, takes_ctx=True
    )
    return adapted


def _as_written(context: pydantic_ai.RunContext[Any], arguments: dict[str, Any]) -> str | None:
    """The model's own text for this call, in which no number has been rounded."""
    for message in reversed(context.messages):
        for part in message.parts:
            if isinstance(part, ToolCallPart) and part.tool_call_id == context.tool_call_id:
                # A hook or an approval may have replaced the arguments since.
                is_current = part.args_as_dict() == arguments
                return part.args if is_current and isinstance(part.args, str) else None
    return None
