"""Section labels, and other text that publishers and databases add to a title or abstract."""

import re

_SECTION = (
    r"(?:background|introduction|context|rationale|importance|objectives?|aims?|purposes?|goals?"
    r"|hypothesis|methods?|methodology|materials?|design|settings?|participants|patients?|subjects"
    r"|interventions?|measurements?|measures?|outcomes?|results?|findings|discussion|conclusions?"
    r"|interpretation|significance|implications?|relevance|limitations|summary|abstract|review"
    r"|presentation|description|report|sources|selection|extraction|synthesis|criteria|analysis"
    r"|strategy|evidence|acquisition|exposures?|points|messages?|unlabelled)"
)
_DASH = r" ?(?:--+|[—–])| - "
_DASHED = (
    # In capitals, as old BMJ and JAMA abstracts have it: "MAIN OUTCOME MEASURES--", "RESULTS-The".
    rf"((?:[A-Z&/,'’]+ ){{0,5}}(?=[A-Z]{{3}})(?i:{_SECTION}))\.?(?:{_DASH}|-(?=[A-Z][a-z ]))"
    # Otherwise a capital must follow, and no second dash, which would close an aside.
    rf"|((?i:(?:[a-z'’]+[ /,&]+){{0,4}}{_SECTION}))\.?(?:{_DASH})"
    r"(?= ?[A-Z](?![^.]*(?:--|—| [-–] )))"
)
LABEL = re.compile(
    rf"(?=[A-Z])(?:(?=[A-Za-z &/,'’]{{3,60}}+\.?(?:[—–]|-[- A-Z]))(?:{_DASHED})"
    r"|((?=[^:]{6})[A-Z][A-Z&/,'’()-]+(?: [A-Z&/,'’()-]+){0,7}) ?:"
    rf"|(?=[^:.]{{3,70}}+:)((?i:(?:[a-z'’]+[ /,&]+){{0,4}}{_SECTION}(?:\(s\))?)) ?:"
    # Some databases end a label with a comma, a full stop or nothing.
    # Passing over the commonest openings first only saves time.
    r"|(?!(?:The|We|In|This|A|There|These|No) )"
    r"((?i:(?:(?:main|search|selection|authors'|reviewers'|data collection and"
    r"|(?:materials?|patients|methods|background) and) )?"
    rf"{_SECTION}))(?:[,.](?= [A-Z]|$)|(?<=[A-Z])(?= [A-Z][a-z ])"
    r"|(?= ?(?:The|This|We|Our|To|In|A(?! (?:was|had|is|has|and|or) )) )))\s*"
)
"""A section label at the start of a sentence. Its last group is the label's words."""
_LATE = "OBJECTIVE OBJECTIVES METHOD METHODS RESULTS CONCLUSION CONCLUSIONS Results Conclusions"
LATE_LABEL = re.compile(
    ": (?:" + "|".join(f"(?<=[^A-Z,&/'.] ({label}): )" for label in _LATE.split()) + ")"
)
"""A label after a sentence that lacks its full stop."""
_NOTICE = re.compile(
    r"\(?abstract truncated(?: at \d+ words)?\)?"
    r"|\[abstract from (?:author|publisher)\]"
    r"|\[?(?:no abstract(?: is)? available|abstract not available)\.?\]?"
    r"|\[(?:figure|formula|image|table)s?: see text\]"
    r"|\(?psyc?info database record.{0,80}?reserved\)?"
    r"|this article is protected by copyright\.?|all rights reserved\.?"
    r"|this is (?:the|a) protocol for a (?:cochrane )?review.{0,40}?objectives are as follows"
    r"|communicated by ramaswamy h\. sarma\.?",
    re.IGNORECASE,
)
_NOTICE_HINTS = (
    "abstract ",
    "see text",
    "info database",
    "rights reserved",
    "communicated by",
    "protocol for a",
)
# These open a statement that runs to the end of the abstract.
_ENDING = re.compile(
    r"(?:©|\(c\) ?(?:19|20)\d\d|\bcopyright\b(?: ?:| ?©| \(c\)| (?:19|20)\d\d| of .{1,200}? is the"
    r" property| the author| by )|\bpublished by "
    r"(?:elsevier|wiley|oxford|bmj|wolters|john|springer)"
    r"|\bkey ?words?:|\bthis is an open.access article|\blevel of evidence:)",
    re.IGNORECASE,
)
_ENDING_HINTS = ("©", "(c)", "copyright", "published by", "words:", "word:", "an open", "evidence:")
_BEFORE_HINT = 12
"""The most characters by which an ending starts before its hint."""
_PAPERWORK = re.compile(
    r"(?:trial|study|review|protocol|prospero) registration|registration (?:number|no\b|id)"
    r"|(?:is|was|been) (?:\w+ly )?registered (?:at|with|in|on|under|as)\b|^\W*registered\b"
    r"|^\W*(?:funding|funded by)|^\W*(?:registration|clinicaltrials\.gov|prospero)\b"
    r"|^.{0,60}\b(?:nct|isrctn|crd|chictr|actrn)[ -]?\d{6}.{0,60}$"
    r"|supplementary (?:information|material|data).{0,40}(?:available|online)"
    # How a systematic review was made, which reads alike whatever it is about.
    r"|\bsearch.{0,300}\b(?:medline|embase|cochrane|pubmed|cinahl|scopus|web of science)\b"
    r"|\b(?:medline|embase|cochrane|pubmed|cinahl|scopus|web of science)\b.{0,300}search"
    r"|reference lists|\b(?:authors|reviewers) independently|\bindependently (?:extracted|by two)"
    r"|online version (?:of this article )?.{0,60}contains supplementary",
    re.IGNORECASE,
)
_PAPERWORK_HINTS = (
    "regist", "fund", "trials.gov", "prospero", "nct0", "isrctn", "crd4", "supplementary",
    "medline", "embase", "cochrane", "pubmed", "reference lists", "independently",
)  # fmt: skip
_MARKUP = re.compile(r"</?(?:i|b|u|em|strong|su[bp]|inf|p|br|h\d|span|sc|italic|bold)\s*/?>", re.I)
_TITLE_NOTE = re.compile(
    r"(?<=[.?])\s*(?:\[[^\[\]]*\][. ]*){1,9}\d*$"
    r"|\s?[\[(](?:author's transl|proceedings|letter|editorial|comment|see comments?|protocol"
    r"|(?:systematic )?review|in [a-z]+ese|in process citation|\d+ refs|article in \w+)[\])]"
    r"|^(?:letter(?: to the editor)?|editorial|proceedings|retracted(?: article)?): ",
    re.IGNORECASE,
)
_TRANSLATED = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\.?")
SENTENCE_END = re.compile(r"(?<=[.?!。])\s+(?=[^a-z])")


def is_translated(title: str) -> bool:
    """PubMed puts a title in square brackets when the paper is in another language."""
    return "[" in title and _TRANSLATED.fullmatch(_without_notes(title)) is not None


def without_markup(text: str) -> str:
    """Without the HTML tags that format type."""
    return _MARKUP.sub("", text)


def clean_title(title: str) -> str:
    """The title without database notes, markup, or the brackets round a translation."""
    title = _without_notes(without_markup(title))
    if translated := _TRANSLATED.fullmatch(title):
        title = translated[1].strip()
    return "" if title.lower().rstrip(".") in ("not available", "no title available") else title


def _without_notes(title: str) -> str:
    may_have_one = "[" in title or "(" in title or ": " in title
    return (_TITLE_NOTE.sub("", title) if may_have_one else title).strip()


def notices(text: str, start: int, lower: str) -> list[tuple[int, int]]:
    """The spans of publishers' notices in `text[start:]`, of which `lower` is the lower case."""
    # Testing for a substring first is many times quicker than running each pattern.
    spans, end = [], len(text)
    hints = [lower.find(hint) for hint in _ENDING_HINTS if hint in lower]
    if hints:
        for ending in _ENDING.finditer(text, start + max(0, min(hints) - _BEFORE_HINT)):
            before = text[max(start, ending.start() - 20) : ending.start()].rstrip()
            if not before:
                # Some publishers put the notice first.
                stop = SENTENCE_END.search(text, ending.end())
                spans.append((start, start := stop.start() if stop else end))
                break
            if before[-1] in ".?!)]" and end - ending.start() < 700:
                end = ending.start()
                break
    if any(map(lower.__contains__, _NOTICE_HINTS)):
        spans += [notice.span() for notice in _NOTICE.finditer(text, start, end)]
    return [*spans, (end, len(text))] if end < len(text) else spans


def has_paperwork(lower: str) -> bool:
    """Whether a text in lower case may have a sentence for which `is_paperwork` holds."""
    return any(map(lower.__contains__, _PAPERWORK_HINTS))


def is_paperwork(section: str, sentence: str) -> bool:
    """Whether a sentence is on registration, funding, or how a review found its papers."""
    labelled = f"{section}: {sentence}".lower() if section else sentence.lower()
    return has_paperwork(labelled) and _PAPERWORK.search(labelled) is not None
