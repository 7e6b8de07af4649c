"""The tagged formats, as data: what a tag looks like, and what each one means."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class PmidPlace:
    """A tag that holds the PMID, in records whose database's name matches `database`."""

    tag: str
    pattern: str = r"^0*([1-9]\d{0,8})\b(?!-)"
    database: str = ""


@dataclass(frozen=True, eq=False)
class Dialect:
    """In `fields`, each Record field lists its tags; the first that a record has is used."""

    name: str
    signature: str
    """A line that tells this format from the others."""
    record_start: str
    """A stricter one, that is not met by chance inside another format."""
    tag: str
    """The start of a tagged line. KNOWN stands for the tags named here, which may be untidy."""
    opens: str
    closes: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    kept: Mapping[str, str] = field(default_factory=dict)
    """Extra columns, and their tags."""
    pmids: tuple[PmidPlace, ...] = ()
    links: str = ""
    database: str = ""
    ignored: str = ""
    """Tags of the file, not of a record."""
    unused: str = ""
    """If given, all the other tags that there are. Any further capitals are text."""
    spelled_out: Mapping[str, str] = field(default_factory=dict)
    """Names that stand on a line of their own in place of tags, above an indented value."""


_MEDLINE = "^(?!.*(?:embase|central)).*(?:medline|pubmed|nlm|cmedm|^mdc|^mnh)"
# With no database named, a short number may be anything, such as a screener's score.
_LONG = r"^(\d{5,8})$"
_LABELLED = r"(?i)^(?:pmid|medline|pubmed(?: id)?|nlm)\W{0,3}(\d{1,9})$"
_NOTED_PMID = r"(?m)(?:^\s*|<p>|\. (?=PMID: NLM))(?:PMID|PubMed ID):? *(?:NLM)?(\d{1,9})\b"

PUBMED = Dialect(
    name="PubMed format",
    signature=r"PMID *- *\d|PMC - PMC\d|OWN - NLM",
    record_start=r"PMID- \d+ *(?=\n+[A-Z ]{4}- )",
    tag=r"(?:(?=[A-Z ]{4}-(?: |$))|(?=(?:KNOWN) {0,3}- )|(?=PMID-))([A-Z]{2,4}) *-",
    opens="PMID",
    closes="SO",
    fields={
        **{"title": "TI TT BTI", "abstract": "AB OAB", "year": "DP DEP", "journal": "JT TA BTI"},
        **{"authors": "FAU AU CN", "mesh": "MH", "doi": "AID LID", "publication_types": "PT"},
        **{"language": "LA", "volume": "VI", "issue": "IP", "pages": "PG"},
        **{"retracted": "RIN", "revision": "LR"},
    },
    kept={"keywords": "OT"},
    pmids=(PmidPlace("PMID"),),
    unused="AD AUID CI CIN COI COIS CON CP CRDT CRF CRI CTDT CTI DA DCOM DDIN DRDT DRIN ECF ECI ED "
    "EDAT EFR EIN EN FED FIR FPS GN GR GS IR IRAD IS ISBN JID MHDA MID NM OABL OCI OID ORI OTO OWN "
    "PB PHST PL PMC PMCR PRIN PROF PS PST PUBM RF RN ROF RPF RPI RRF RRI SB SFM SI SPIN STAT UI "
    "UIN UOF VTI",
)

RIS = Dialect(
    name="RIS",
    signature=r"[ \t]*(?:TY|ER)[ \t]{0,3}-(?:\s|$)",
    record_start=r"TY  - +[A-Z]+ *(?=\n)",
    tag=r"(?:(?=[A-Z][A-Z\d]  -(?:\s|$))|[ \t]*(?=(?:KNOWN)[ \t]{0,3}-(?:\s|$)|(?:KNOWN)  -))"
    r"([A-Z][A-Z\d])[ \t]*-",
    opens="TY",
    closes="ER",
    fields={
        **{"key": "ID", "title": "TI T1 CT BT ST TT", "abstract": "AB N2", "year": "PY Y1 DA"},
        **{"journal": "JF T2 JO JA J2 J1", "authors": "AU A1", "doi": "DO DI L3 M3"},
        **{"publication_types": "M3 PT", "language": "LA"},
        **{"volume": "VL", "issue": "IS", "pages": "SP"},
    },
    kept={
        **{"record number": "ID", "accession number": "AN", "keywords": "KW", "notes": "N1"},
        **{"research notes": "RN", "reference label": "LB", "url": "UR"},
        **{f"custom {number}": f"C{number}" for number in range(1, 9)},
        **{f"user {number}": f"U{number}" for number in range(1, 6)},
    },
    pmids=(
        PmidPlace("PM"),
        *(PmidPlace(tag, _LABELLED) for tag in ("AN", "C1", "C2", "C5", "M1", "ID")),
        PmidPlace("C3", r"PUBMED (\d{1,9})\b"),
        PmidPlace("AN", database=_MEDLINE),
        PmidPlace("C5", database="^embase"),
        PmidPlace("C2", database="scopus"),
        PmidPlace("ID", _LONG, "ovid medline"),
        PmidPlace("C5", _LONG, "medline|embase|^$"),
        PmidPlace("AN", _LONG, "^$"),
        PmidPlace("C2", _LONG, "^$"),
        PmidPlace("N1", _NOTED_PMID),
        PmidPlace("U2", _NOTED_PMID),
    ),
    links="UR L2 LK L1 L4",
    database="DB DP",
)

WEB_OF_SCIENCE = Dialect(
    name="Web of Science text",
    signature=r"FN (?:Clarivate|Thomson|ISI)|PT [A-Z] *\n+[A-Z][A-Z\d] ",
    record_start=r"FN (?:Clarivate|Thomson)",
    tag=r"([A-Z][A-Z\d])(?= |$)",
    opens="PT",
    closes="ER",
    fields={
        **{"key": "UT", "title": "TI", "abstract": "AB", "year": "PY EA PD", "journal": "SO"},
        **{"authors": "AF AU CA", "doi": "DI", "publication_types": "DT", "language": "LA"},
        **{"volume": "VL", "issue": "IS", "pages": "BP AR"},
    },
    kept={"accession number": "UT", "keywords": "DE"},
    pmids=(PmidPlace("PM"), PmidPlace("UT", r"^MEDLINE:(\d{1,9})")),
    ignored="FN VR EF",
)

OVID = Dialect(
    name="Ovid tagged text",
    signature=r"<\d+\.? ?> *\n+(?:[A-Z][A-Z\d] +- |[A-Z][a-z].*\n  \S)|VN +- Ovid",
    record_start=r"<\d+\.? ?> *(?=\n[A-Z]{2}  - )",
    tag=r"(?:(?=[A-Z][A-Z\d]  -(?: |$))|(?=(?:KNOWN) ?- )|(?=<\d+\.? ?> *$))"
    r"([A-Z][A-Z\d]|<)(?: *-|\d+\.? ?>)",
    opens="<",
    fields={
        **{"title": "TI", "abstract": "AB", "year": "YR DP SO", "journal": "JN SO"},
        **{"authors": "FA AU", "doi": "DO DI", "publication_types": "PT"},
        **{"language": "LG", "volume": "VO", "issue": "IP", "pages": "PG"},
    },
    kept={"accession number": "UI AN", "keywords": "KW"},
    pmids=(PmidPlace("PM"), PmidPlace("UI", database="medline"), PmidPlace("UI", _LONG, "^$")),
    links="UR XL",
    database="DB",
    spelled_out={
        **{"Title": "TI", "Abstract": "AB", "Source": "SO", "Authors": "AU", "Author": "AU"},
        **{"Year of Publication": "YR", "Unique Identifier": "UI", "Accession Number": "AN"},
        **{"PMID": "PM", "Digital Object Identifier": "DO", "DOI": "DO", "Database": "DB"},
        **{"Publication Type": "PT", "Language": "LG", "MeSH Subject Headings": "ME"},
    },
)

ENDNOTE = Dialect(
    name="EndNote tagged text",
    signature=r"%0 \w",
    record_start=r"%0 [A-Z][A-Za-z ]+(?=\n%)",
    tag=r"%([A-Z\d!#$&()*+<=>?@\[\]^~])(?=[ \t]|$)",
    opens="0",
    fields={
        **{"title": "T Q", "abstract": "X", "year": "D 8", "journal": "J B", "authors": "A"},
        **{"doi": "R", "publication_types": "9", "language": "G"},
        **{"volume": "V", "issue": "N", "pages": "P"},
    },
    kept={
        **{"accession number": "M", "keywords": "K", "notes": "Z", "research notes": "<"},
        **{"reference label": "F", "url": "U"},
        **{f"custom {number}": str(number) for number in range(1, 5)},
    },
    pmids=(
        PmidPlace("M", _LABELLED),
        PmidPlace("M", database=_MEDLINE),
        PmidPlace("M", _LONG, "^$"),
        PmidPlace("Z", _NOTED_PMID),
    ),
    links="U",
    database="~ W",
)

DIALECTS = (PUBMED, RIS, WEB_OF_SCIENCE, OVID, ENDNOTE)
