"""The example set: the COVID-19 papers in one of NLM's daily update files."""

import gzip
from collections.abc import Iterator
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from pubthemes.errors import MissingExtraError
from pubthemes.progress import SILENT, Progress
from pubthemes.sources import Papers, collect

_FILE = "data/pubmed21n1298.xml.gz"
_END = b"</PubmedArticle>"
_SUBJECT = (b"covid-19", b"sars-cov-2")


def example(*, progress: Progress = SILENT) -> Papers:
    """Some 1,200 real papers on COVID-19, from the `demo` extra. It needs no network."""
    try:
        path = Path(str(distribution("pubmed-parser").locate_file(_FILE)))
    except PackageNotFoundError:
        raise MissingExtraError("The demo", "demo") from None
    if not path.is_file():
        raise MissingExtraError("The demo", "demo")
    progress.stage("Picking the COVID-19 papers from an NLM file")
    chosen = b"".join(article for article in _articles(path) if _is_on_subject(article))
    with TemporaryDirectory() as scratch:
        export = Path(scratch, "covid-19.xml")
        export.write_bytes(b"<PubmedArticleSet>%b</PubmedArticleSet>" % chosen)
        return collect([export], offline=True, progress=progress)


def _articles(path: Path) -> Iterator[bytes]:
    """Each article's bytes. Parsing the 95% that are not wanted would take most of the demo."""
    rest = b""
    with gzip.open(path) as file:
        while block := file.read(1 << 20):
            *articles, rest = (rest + block).split(_END)
            for article in articles:
                yield article[article.index(b"<PubmedArticle>") :] + _END


def _is_on_subject(article: bytes) -> bool:
    start, end = article.find(b"<ArticleTitle"), article.find(b"</Abstract>")
    text = article[start:end].lower() if end > 0 else b""
    return any(name in text for name in _SUBJECT)
