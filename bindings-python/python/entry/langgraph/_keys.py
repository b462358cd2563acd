"""Maps a namespace and a key to a fact's key, `langgraph/LABEL/.../KEY`, and back."""

import re
from urllib.parse import unquote

_ROOT = "langgraph/"
# Common Latin, Greek, Cyrillic, kana, Han and Hangul letters stay, as escapes use up a key's 512 bytes.
# They are listed because `\w` varies with Python's version, and has letters that the core normalizes.
_LETTERS = (
    r"\u00c0-\u024f\u0391-\u03c9\u0400-\u045f\u3041-\u3096\u30a1-\u30fa\u4e00-\u9fff\uac00-\ud7a3"
)
_ESCAPED = re.compile(rf"[^0-9A-Za-z{_LETTERS}_.-]")


def prefix_of(namespace: tuple[str, ...]) -> str:
    return _ROOT + "".join(f"{_escape(label)}/" for label in namespace)


def key_of(namespace: tuple[str, ...], key: str) -> str:
    return prefix_of(namespace) + _escape(key)


def parse(fact_key: str) -> tuple[tuple[str, ...], str] | None:
    """The namespace and key, or `None` if `key_of` never gives this text."""
    parts = fact_key.removeprefix(_ROOT).split("/")
    try:
        *labels, key = (unquote(part, errors="surrogatepass") for part in parts)
    except UnicodeDecodeError:
        return None
    namespace = tuple(labels)
    return (namespace, key) if key_of(namespace, key) == fact_key else None


def _escape(text: str) -> str:
    return _ESCAPED.sub(
        lambda match: "%" + match[0].encode(errors="surrogatepass").hex("%").upper(), text
    )
