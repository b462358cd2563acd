import pytest

import entry


@pytest.fixture
def journal(tmp_path):
    return entry.Journal(tmp_path)


@pytest.fixture(autouse=True)
def environment(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("ENTRY_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.delenv("ENTRY_AGENT", raising=False)
