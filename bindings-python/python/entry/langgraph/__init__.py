"""A LangGraph store over facts. It needs the extra `entry[langgraph]`."""

from ._store import FactStore

__all__ = ["FactStore"]
