import pytest
from eutils import serve

from pubthemes.errors import InputError
from pubthemes.sources import read_all
from pubthemes.sources.pubmed import eutils


@pytest.fixture
def save(tmp_path):
    def save(content, name="input.dat"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(save):
    """The records of a file with this content. Its name says nothing of its format."""
    return lambda content, **options: read_all(save(content), offline=True, **options)


@pytest.fixture
def refusal(read):
    """The message for a file that cannot be read, which must be one line that names it."""

    def refusal(content):
        with pytest.raises(InputError) as caught:
            read(content)
        assert "input.dat: " in str(caught.value)
        assert "\n" not in str(caught.value)
        return str(caught.value).partition("input.dat: ")[2]

    return refusal


@pytest.fixture
def pubmed(monkeypatch):
    """An imitation of PubMed, with the client's waits cut short."""
    with serve() as (pubmed, address):
        monkeypatch.setenv("PUBTHEMES_EUTILS_URL", address)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for wait in ("INTERVAL", "INTERVAL_WITH_KEY", "BACKOFF"):
            monkeypatch.setattr(eutils, wait, 0)
        yield pubmed
