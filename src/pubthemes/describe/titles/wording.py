"""The text of a title, from its subjects."""

from collections import Counter
from collections.abc import Sequence

from pubthemes.describe.titles.candidates import Candidate
from pubthemes.describe.titles.links import AND
from pubthemes.describe.titles.spelling import Speller
from pubthemes.describe.titles.subjects import Subject
from pubthemes.describe.titles.types import Option
from pubthemes.describe.titles.words import STUDIES
from pubthemes.records import Record


def worded(candidate: Candidate, records: Sequence[Record]) -> Option:
    """The text of a candidate, and a paper that words its main phrase."""
    *others, last = (_spelled(one, records) for one in candidate.subjects)
    link = candidate.link if candidate.link.startswith("-") else f" {candidate.link}"
    noun = " " + last.rpartition(" ")[2]
    if candidate.link == AND and any(AND in one.keys for one in candidate.subjects):
        link = f",{link}"  # "Smell and taste, and headache"
    elif candidate.link == AND and all(other.partition(" ")[2] == noun[1:] for other in others):
        others = [other.removesuffix(noun) for other in others]  # "Colon and gastric cancer"
    main = max(candidate.subjects, key=lambda subject: (bool(subject.uses), subject.score))
    text = f"{', '.join(others)}{link} {last}".lstrip()
    return Option(text, main.usual.headline.paper if main.usual else "", candidate.score)


def _spelled(subject: Subject, records: Sequence[Record]) -> str:
    if not (use := subject.usual):
        return subject.topic.name if subject.topic else ""
    sample = subject.scope.sample
    speller = Speller.of(records, sample[subject.weights[sample] > 0])
    text = speller.respell(use.text, use.headline.text)
    # Filler belongs to a proper name that it usually ends: "Framingham Heart" + " Study".
    after, count = Counter(use.after for use in subject.uses).most_common(1)[0]
    is_study = after in STUDIES and 2 * count >= len(subject.uses)
    return f"{text} {after.title()}" if is_study and " " in text and text.istitle() else text
