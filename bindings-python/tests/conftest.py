import pytest

import entry


@pytest.fixture(autouse=True)
def environment(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("ENTRY_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    monkeypatch.delenv("ENTRY_AGENT", raising=False)


@pytest.fixture
def journal(tmp_path):
    return entry.Journal(tmp_path)
