"""Records out of an XML stream, in bounded memory. No DTD or entity is ever loaded."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from lxml import etree

from pubthemes.errors import InputError
from pubthemes.sources import limits
from pubthemes.sources.content import NotAnExportError
from pubthemes.sources.raw import Log, RawRecord
from pubthemes.sources.readers import endnote_xml, mappings, pubmed_xml

_READERS: dict[str, tuple[str, Callable[[Any, int], RawRecord]]] = {
    "PubmedArticle": ("PubMed XML", pubmed_xml.article),
    "PubmedBookArticle": ("PubMed XML", pubmed_xml.book),
    "record": ("EndNote XML", endnote_xml.record),
}
_REPLY_RECORD = "result"
_DELETIONS = ("DeleteCitation", "DeleteDocument")
_SETS = ("PubmedArticleSet", "PubmedBookArticleSet", "xml", "responseWrapper")
_DECLARATION = re.compile(rb"(<\?xml\s)")
_PADDING = b" \t\r\n\xef\xbb\xbf"


def read(chunks: Iterable[bytes], log: Log) -> Iterator[RawRecord]:
    """PubMed's, EndNote's or Europe PMC's XML: one document, or several that were joined."""
    document = _Document(0, log)
    for chunk in chunks:
        for piece in _DECLARATION.split(chunk) if b"<?xml" in chunk else (chunk,):
            if _DECLARATION.fullmatch(piece) and document.started:
                yield from document.close()
                document = _Document(document.lines, log)
            yield from document.feed(piece)
    yield from document.close()


class _Document:
    def __init__(self, lines_before: int, log: Log) -> None:
        self._parser: Any = etree.XMLPullParser(
            tag=(*_READERS, *_DELETIONS, _REPLY_RECORD),
            resolve_entities=False,
            load_dtd=False,
            no_network=True,
            remove_comments=True,
            remove_pis=True,
        )
        self._log = log
        self._offset = self.lines = lines_before
        self._bytes_in_record = 0
        self._tail = b""
        self._checked = self.started = False

    def feed(self, piece: bytes) -> Iterator[RawRecord]:
        self.lines += piece.count(b"\n")
        if not self.started:
            content = piece.lstrip(_PADDING)
            self._offset = self.lines - content.count(b"\n")
            piece, self.started = content, bool(content)
        self._bytes_in_record += len(piece)
        if self._bytes_in_record > limits.RECORD_BYTES:
            size = limits.RECORD_BYTES // limits.MB
            raise InputError(f"a record is larger than the limit of {size} MB")
        try:
            # A joined file's byte-order mark comes just before its declaration.
            self._parser.feed(piece.removesuffix(b"\xef\xbb\xbf"))
        except etree.XMLSyntaxError:
            raise self._fault() from None
        # lxml lets an undefined entity pass without raising, though parsing has stopped.
        if self._parser.feed_error_log.filter_from_fatals():
            raise self._fault()
        self._tail = (self._tail + piece[-200:]).rstrip(_PADDING)[-100:]
        yield from self._records()

    def close(self) -> Iterator[RawRecord]:
        try:
            root = self._parser.close()
        except etree.XMLSyntaxError:
            if self._tail.decode("latin-1").endswith(tuple(f"</{tag}>" for tag in _SETS)):
                raise self._fault() from None
            line = self.lines + 1
            raise InputError(f"it is truncated: the XML ends early, at line {line}") from None
        yield from self._records()
        if not self._log.format and root.tag not in _SETS:
            raise NotAnExportError(f"it is XML, but <{root.tag:.80}> is not PubMed's or EndNote's")

    def _records(self) -> Iterator[RawRecord]:
        for _, element in self._parser.read_events():
            self._refuse_entities(element)
            if element.tag in _DELETIONS:
                self._log.format = "PubMed XML"
                self._log.deleted += [pmid.text.strip() for pmid in element if pmid.text]
            elif element.tag == _REPLY_RECORD:
                if next(element.iterancestors("responseWrapper"), None) is None:
                    continue
                self._log.format = "Europe PMC XML"
                row = self._offset + element.sourceline, _as_json(element)
                yield from mappings.read([row], {}, self._log, verbatim=False)
            else:
                self._log.format, reader = _READERS[element.tag]
                yield reader(element, self._offset + element.sourceline)
            self._bytes_in_record = 0
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]

    def _refuse_entities(self, element: Any) -> None:
        if not self._checked:
            declarations = element.getroottree().docinfo.internalDTD
            if declarations is not None and declarations.entities():
                raise InputError("it declares XML entities, which are never expanded")
            self._checked = True

    def _fault(self) -> InputError:
        error = self._parser.feed_error_log.filter_from_errors()[0]
        cause = " ".join(error.message.split())
        if "depth" in cause:
            return limits.too_deep()
        if "XML_PARSE_HUGE" in cause or "huge text" in cause:
            return InputError("a text in it is larger than the limit of 10 MB")
        return InputError(f"its XML is malformed at line {self._offset + error.line}: {cause}")


def _as_json(element: Any) -> Any:
    """Europe PMC's XML has the names and shape of its JSON."""
    if not len(element):
        return element.text or ""
    children = defaultdict(list)
    for child in element.iterchildren("*"):
        children[child.tag].append(_as_json(child))
    return {name: found if len(found) > 1 else found[0] for name, found in children.items()}
