"""A journal on disk."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from ._caller import PathText
from ._native import Engine
from ._operations import Operations
from ._snapshot import Snapshot
from ._tool import Tool, tools_of
from .errors import UsageError

if TYPE_CHECKING:
    import agents
    import pydantic_ai


class Journal(Operations):
    """A project's journal. Threads may share one, and its calls release the GIL."""

    _core: Engine

    def __init__(self, root: PathText = ".", *, bare: bool = False) -> None:
        """Find the journal from `root` upward, as `entry -C` does.

        :param bare: Read the folder itself as the journal, with no configuration (`--journal`)
        """
        self._core = Engine(root, bare)
        self._root = self._core.root

    @property
    def root(self) -> Path:
        """The folder from which the paths in answers count."""
        return self._root

    def snapshot(self) -> Snapshot:
        """Take a frozen view in memory, for many fast reads that can do without later writes."""
        snapshot = Snapshot(self._core.snapshot(), self._root)
        return snapshot if self._present is None else snapshot.as_of(self._present)

    @overload
    def tools(self, framework: None = None) -> list[Tool]: ...
    @overload
    def tools(self, framework: Literal["openai-agents"]) -> "list[agents.Tool]": ...
    @overload
    def tools(self, framework: Literal["pydantic-ai"]) -> "list[pydantic_ai.Tool[Any]]": ...
    def tools(self, framework: str | None = None) -> list[Any]:
        """Give the tools for a model: plain ones, or those of a framework, which is imported now."""
        if framework is None:
            return tools_of(self, strict=False)
        if framework == "openai-agents":
            from . import _openai_agents

            return [_openai_agents.adapt(tool) for tool in tools_of(self, strict=True)]
        if framework == "pydantic-ai":
            from . import _pydantic_ai

            return [_pydantic_ai.adapt(tool) for tool in tools_of(self, strict=False)]
        raise UsageError(
            f"tools: there is no framework `{framework}`",
            "Use `openai-agents` or `pydantic-ai`, or none for plain tools.",
        )

    def __repr__(self) -> str:
        return f"Journal({str(self.root)!r})"
