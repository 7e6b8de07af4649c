"""The tagged formats, as data: what a tag looks like, and which tag of RIS it stands for."""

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
    """One tagged format."""

    name: str
    signature: str
    """A line that tells this format from the others."""
    record_start: str
    """A stricter one, that is not met by chance inside another format."""
    tag: str
    """The start of a tagged line. KNOWN stands for the tags named here, which may be untidy."""
    opens: str
    closes: str = ""
    ris: Mapping[str, str] = field(default_factory=dict)
    """For each tag of RIS, this format's tags. The first that a record has is used."""
    pmids: tuple[PmidPlace, ...] = ()
    ignored: str = ""
    """Tags of the file, not of a record."""
    others: str = ""
    """Its tags that are named nowhere else."""
    wrapped: str = ""
    """Tags whose further lines go on with one value, of which semicolons make a list."""
    spelled_out: Mapping[str, str] = field(default_factory=dict)
    """Names that stand on a line of their own in place of tags, above an indented value."""


_MEDLINE = "^(?!.*(?:embase|central)).*(?:medline|pubmed|nlm|cmedm|^mdc|^mnh)"
# With no database named, a short number may be anything, such as a screener's score.
_LONG = r"^(\d{5,8})$"
_LABELLED = (
    r"(?i)^(?=(?:pmid|medline|pubmed|nlm)|\d+\s*[\[(](?:pmid|pubmed))"
    r"(?:(?:pmid|medline|pubmed(?: id)?|nlm)\W{0,3})?(\d{1,9})(?:\s*[\[(].*)?$"
)
_NOTED_PMID = r"(?m)(?:^\s*|<p>|\. (?=PMID: NLM))(?:PMID|PubMed ID):? *(?:NLM)?(\d{1,9})\b"
_CUSTOM = [f"C{number}" for number in range(1, 9)]
_USER = [f"U{number}" for number in range(1, 6)]

PUBMED = Dialect(
    name="PubMed format",
    signature=r"PMID *- *\d|PMC - PMC\d|OWN - NLM",
    record_start=r"PMID- \d+ *(?=\n+[A-Z ]{4}- )",
    tag=r"(?:(?=[A-Z ]{4}-(?: |$))|(?=(?:KNOWN) {0,3}- )|(?=PMID-))([A-Z]{2,4}) *-",
    opens="PMID",
    closes="SO",
    others="AB AD AID AU AUID BTI CI CIN CN COI COIS CON CP CRDT CRF CRI CTDT CTI DA DCOM DDIN DEP "
    "DP DRDT DRIN ECF ECI ED EDAT EFR EIN EN FAU FED FIR FPS GN GR GS IP IR IRAD IS ISBN JID JT LA "
    "LID LR MH MHDA MID NM OAB OABL OCI OID ORI OT OTO OWN PB PG PHST PL PMC PMCR PRIN PROF PS PST "
    "PT PUBM RF RIN RN ROF RPF RPI RRF RRI SB SFM SI SPIN STAT TA TI TT UI UIN UOF VI VTI",
)

RIS = Dialect(
    name="RIS",
    signature=r"[ \t]*(?:TY|ER)[ \t]{0,3}-(?:\s|$)",
    record_start=r"TY  - +[A-Z]+ *(?=\n)",
    tag=r"(?:(?=[A-Z][A-Z\d]  -(?:\s|$))|[ \t]*(?=(?:KNOWN)[ \t]{0,3}-(?:\s|$)|(?:KNOWN)  -))"
    r"([A-Z][A-Z\d])[ \t]*-",
    opens="TY",
    closes="ER",
    others="A1 A2 A3 A4 AB AD AN AU BT CA CN CT CY DA DB DI DO DP ED EP ET ID IS J1 J2 JA JF JO KW "
    "L1 L2 L3 L4 LA LB LK M1 M2 M3 N1 N2 NV OP PB PM PT PY RI RN RP SE SN SP ST T1 T2 T3 TA TI TT "
    f"UR VL Y1 Y2 {' '.join(_CUSTOM + _USER)}",
    pmids=(
        PmidPlace("PM"),
        *(
            PmidPlace(tag, _LABELLED)
            for tag in ("AN", "M1", "M2", "M3", "N1", "ID", *_CUSTOM, *_USER)
        ),
        PmidPlace("C3", r"PUBMED (\d{1,9})\b"),
        PmidPlace("AN", database=_MEDLINE),
        PmidPlace("C5", database="^embase"),
        PmidPlace("C2", database="scopus"),
        PmidPlace("ID", _LONG, "ovid medline"),
        PmidPlace("C5", _LONG, "medline|embase|^$"),
        PmidPlace("AN", _LONG, "^$"),
        PmidPlace("C2", _LONG, "^$"),
        *(PmidPlace(tag, _NOTED_PMID) for tag in ("N1", *_USER)),
    ),
)

WEB_OF_SCIENCE = Dialect(
    name="Web of Science text",
    signature=r"FN (?:Clarivate|Thomson|ISI)|PT [A-Z] *\n+[A-Z][A-Z\d] ",
    record_start=r"FN (?:Clarivate|Thomson)",
    tag=r"([A-Z][A-Z\d])(?= |$)",
    opens="PT",
    closes="ER",
    ris={
        **{"TI": "TI", "AB": "AB", "PY": "PY EA PD", "DA": "PD", "T2": "SO", "J2": "JI J9"},
        **{"AU": "AF AU CA", "A2": "BE", "AD": "C1 RP", "DO": "DI", "M3": "DT", "LA": "LA"},
        **{"VL": "VL", "IS": "IS", "SP": "BP", "EP": "EP", "C7": "AR", "KW": "DE", "T3": "SE"},
        **{"PB": "PU", "CY": "PI", "SN": "SN EI BN", "AN": "UT"},
    },
    pmids=(PmidPlace("PM"), PmidPlace("UT", r"^MEDLINE:(\d{1,9})")),
    ignored="FN VR EF",
    wrapped="DE DT",
)

OVID = Dialect(
    name="Ovid tagged text",
    signature=r"<\d+\.? ?> *\n+(?:[A-Z][A-Z\d] +- |[A-Z][a-z].*\n  \S)|VN +- Ovid",
    record_start=r"<\d+\.? ?> *(?=\n[A-Z]{2}  - )",
    tag=r"(?:(?=[A-Z][A-Z\d]  -(?: |$))|(?=(?:KNOWN) ?- )|(?=<\d+\.? ?> *$))"
    r"([A-Z][A-Z\d]|<)(?: *-|\d+\.? ?>)",
    opens="<",
    ris={
        **{"TI": "TI", "AB": "AB", "PY": "YR DP SO", "DA": "DP", "T2": "JN SO", "AU": "FA AU"},
        **{"AD": "IN AD", "DO": "DO DI", "M3": "PT", "LA": "LG", "VL": "VO", "IS": "IP"},
        **{"SP": "PG", "AN": "UI AN", "KW": "KW", "UR": "UR XL", "DB": "DB", "SN": "IS IB"},
        **{"PB": "PB", "TT": "OT"},
    },
    pmids=(
        *(PmidPlace("PM"), PmidPlace("UI", database="medline")),
        PmidPlace("UI", _LONG, "^$"),
    ),
    spelled_out={
        **{"Title": "TI", "Abstract": "AB", "Source": "SO", "Authors": "AU", "Author": "AU"},
        **{"Year of Publication": "YR", "Unique Identifier": "UI", "Accession Number": "AN"},
        **{"PMID": "PM", "Digital Object Identifier": "DO", "DOI": "DO", "Database": "DB"},
        **{"Publication Type": "PT", "Language": "LG", "MeSH Subject Headings": "ME"},
        **{"Institution": "IN", "Keyword Heading": "KW", "ISSN": "IS", "Publisher": "PB"},
    },
)

ENDNOTE = Dialect(
    name="EndNote tagged text",
    signature=r"%0 \w",
    record_start=r"%0 [A-Z][A-Za-z ]+(?=\n%)",
    tag=r"%([A-Z\d!#$&()*+<=>?@\[\]^~])(?=[ \t]|$)",
    opens="0",
    ris={
        **{"TY": "0", "TI": "T Q", "AB": "X", "PY": "D 8", "DA": "8", "T2": "J B", "T3": "S"},
        **{"AU": "A", "A2": "E", "A3": "Y", "A4": "?", "AD": "+", "DO": "R", "M3": "9", "LA": "G"},
        **{"VL": "V", "IS": "N", "SP": "P", "AN": "M", "KW": "K", "N1": "Z", "RN": "<", "LB": "F"},
        **{"UR": "U", "L1": ">", "PB": "I", "CY": "C", "SN": "@", "ET": "7", "J2": "O", "ST": "!"},
        **{"DB": "~", "DP": "W", "CN": "L", "SE": "&", "NV": "6", "Y2": "[", "CA": "^", "OP": "("},
        **{"C1": "1", "C2": "2", "C3": "3", "C4": "4", "C5": "#", "C6": "$", "C7": "]"},
    },
    pmids=(
        PmidPlace("M", _LABELLED),
        PmidPlace("M", database=_MEDLINE),
        PmidPlace("M", _LONG, "^$"),
        PmidPlace("Z", _NOTED_PMID),
    ),
)

COCHRANE = Dialect(
    name="Cochrane Library text",
    signature=r"(?:Record #\d+ of \d+ *\n+[A-Z]{2,3}: |ID: C[DN]-?\d+ *\n+[A-Z]{2,3}: )",
    record_start=r"Record #\d+ of \d+ *(?=\nID: )",
    tag=r"(?=(?:KNOWN):(?: |$)|Record #\d+ of \d+ *$)(Record|[A-Z]{2,3})(?::| #\d+ of \d+)",
    opens="Record",
    ris={
        **{"AN": "ID", "AU": "AU", "TI": "TI", "T2": "SO", "PY": "YR", "VL": "VL", "IS": "NO"},
        **{"SP": "PG", "M3": "PT", "KW": "KY", "DO": "DOI", "AB": "AB", "UR": "US", "PB": "PB"},
        **{"SN": "SN", "AD": "AD", "LA": "LA", "TT": "TO", "C3": "XR", "CC": "CC"},
    },
    pmids=(PmidPlace("PM", r"(\d{1,9})"), PmidPlace("XR", r"PUBMED (\d{1,9})\b")),
    others="EN DE",
    wrapped="KY",
)

REFWORKS = Dialect(
    name="RefWorks tagged text",
    signature=r"RT [A-Z][A-Za-z,/ ]{2,40}\n+(?:SR|ID|[AT][1-6]|JF|YR|AB|DO) ",
    record_start=r"RT [A-Z][A-Za-z,/ ]{2,40}(?=\n(?:SR|ID|A1|T1) )",
    tag=r"(KNOWN)(?= |$)",
    opens="RT",
    ris={
        **{"TY": "RT", "ID": "ID", "TI": "T1", "AU": "A1", "A2": "A2", "A3": "A3", "A4": "A4"},
        **{"T2": "JF T2 JO", "T3": "T3", "J2": "JO", "PY": "YR FD", "DA": "FD", "VL": "VO"},
        **{"IS": "IS", "SP": "SP", "EP": "OP", "KW": "K1", "AB": "AB", "N1": "NO", "ET": "ED"},
        **{"PB": "PB", "CY": "PP", "SN": "SN", "AD": "AD", "AN": "AN", "LA": "LA", "DO": "DO"},
        **{"UR": "UL LK", "DB": "DB", "DP": "DS", "ST": "ST", "CN": "CN", "TT": "OT", "Y2": "RD"},
        **{"C2": "PMCID", **{tag: tag for tag in _USER}},
    },
    pmids=(
        *(PmidPlace(tag) for tag in ("PMID", "PM")),
        *(PmidPlace(tag, _LABELLED) for tag in ("AN", *_USER)),
        PmidPlace("AN", database=_MEDLINE),
        PmidPlace("NO", _NOTED_PMID),
    ),
    others="SR A5 A6 AV CL SF IP SL LL CR WT WV WP OL ER "
    + " ".join(f"U{number}" for number in range(6, 16)),
    wrapped="K1",
)

DIALECTS = (PUBMED, RIS, WEB_OF_SCIENCE, OVID, ENDNOTE, COCHRANE, REFWORKS)
