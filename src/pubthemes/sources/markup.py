"""Plain text out of the HTML, JATS and MathML that databases leave in titles and abstracts."""

import html
import re
import unicodedata

_ENTITY = re.compile(r"&(?:amp;)?(#?\w{2,8};)")
_TAG = re.compile(
    r"""<(/?)([A-Za-z][\w:.-]{0,40})(?:\s+[\w:.-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*+"""
    r"\s*(/?)>|<!--[^<>]*-->"
)
_BLOCKS = {"p", "br", "hr", "div", "sec", "li", "ul", "ol", "list", "list-item", "tr", "td", "th"}
_BLOCKS |= {"abstract", "abstracttext", "para", "simple-para", "section", "label", "break", "img"}
_HEADINGS = {"title", "section-title", "st", *(f"h{level}" for level in range(1, 7))}
_SCRIPTS = {"sup": "^", "sub": "_", "inf": "_"}
_EMPHASIS = {"i", "b", "u", "em", "strong", "italic", "bold", "span", "font", "sc", "scp"}
_FORMULA_SOURCE = re.compile(
    r"<((?:\w+:)?(?:annotation|tex-math))\b[^<>]*>[^<]*(?:<!\[CDATA\[[^<]*)?</\1>"
)
_EXPONENT = re.compile(r"\s*(?:[-−–+(]\s?\w|\d|[nxt]\s*$)")
_WORD_END = re.compile(r"[a-z]{5}$")


def plain(text: str) -> str:
    """`text` on one line, with single spaces, and without tags or character references."""
    text = unicodedata.normalize("NFC", _unescaped(text) if "&" in text else text)
    return one_line(_without_tags(text) if "<" in text else text)


def without_markup(text: str) -> str:
    """`text` made `plain` if it holds a tag or a character reference, and else just as it is."""
    if ("<" in text and _without_tags(text) != text) or ("&" in text and _unescaped(text) != text):
        return plain(text)
    return text


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda found: html.unescape(f"&{found[1]}"), text)


def one_line(text: str) -> str:
    """`text` with single spaces."""
    text = text.strip()
    return text if text.isprintable() and "  " not in text else " ".join(text.split())


def printable_words(text: str) -> list[str]:
    """The words of `text`, in which a control character counts as a space."""
    return "".join(letter if letter.isprintable() else " " for letter in text).split()


def script_mark(before: str, script: str, mark: str) -> str:
    """`mark`, "^" or "_", where a raised or lowered `script` would change the number before it.

    10^3 is not 103, but CD4+, m2 and FEV1 read well as they are. A raised number after a whole
    word cites a source, and is no part of the word.
    """
    if before[-1:].isdigit():
        return mark if _EXPONENT.match(script) else ""
    return mark if mark == "^" and script[:1].isdigit() and _WORD_END.search(before[-5:]) else ""


def _without_tags(text: str) -> str:
    if not _TAG.search(text):
        return text
    text = _FORMULA_SOURCE.sub("", text)
    tags = list(_TAG.finditer(text))
    closed = {tag[2].lower() for tag in tags if tag[1]}
    tags = [tag for tag in tags if not tag[2] or tag[2].lower() in closed or _is_tag_alone(tag)]
    starts = [tag.start() for tag in tags] + [len(text)]
    parts = [text[: starts[0]]]
    for tag, end in zip(tags, starts[1:], strict=True):
        name, following = (tag[2] or "").rpartition(":")[2].lower(), text[tag.end() : end]
        if name in _HEADINGS and tag[1]:
            _end_heading(parts)
        elif name in _BLOCKS or name in _HEADINGS:
            parts.append(" ")
        elif name in _SCRIPTS and not tag[1]:
            # In 10<sup><i>n</i></sup>, the script starts past another tag.
            script = following or _TAG.sub("", text[end : end + 40].partition("</")[0])
            parts.append(script_mark(parts[-1], script, _SCRIPTS[name]))
        if following:
            parts.append(following)
    return "".join(parts)


def _is_tag_alone(tag: re.Match[str]) -> bool:
    """Whether what nothing closes is a tag all the same, unlike that in "a<b>c" or "<LOD>"."""
    name = tag[2].lower()
    if tag[3] or ":" in name or name in _BLOCKS:
        return True
    before, after = tag.string[tag.start() - 1 : tag.start()], tag.string[tag.end() : tag.end() + 1]
    starts_word = after.isalpha() and not before.isalnum()
    return name in _SCRIPTS or (name in _EMPHASIS and starts_word)


def _end_heading(parts: list[str]) -> None:
    """A heading becomes a section's label, as PubMed writes it."""
    heading = parts.pop().rstrip()
    if heading.strip(" .:").lower() not in ("", "abstract"):
        parts.append(heading if heading[-1] in ":.?" else f"{heading}:")
    parts.append(" ")
