"""Tools for OpenAI Agents."""

from agents import FunctionTool

from ._tool import Tool


def adapt(tool: Tool) -> FunctionTool:
    async def invoke(_context: object, arguments: str) -> str:
        return (await tool.acall(arguments)).text

    return FunctionTool(
        name=tool.name,
        description=tool.description,
        params_json_schema=tool.parameters,
        on_invoke_tool=invoke,
        strict_json_schema=True,
    )
