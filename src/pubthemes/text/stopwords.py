"""Words that say nothing about a paper's subject."""

from pubthemes.text.tokens import fold


def _folded(words: str) -> frozenset[str]:
    return frozenset(map(fold, words.split()))


STOP_WORDS = _folded(
    """
    about above according accordingly across additionally after afterwards again against al all
    almost alone along already also although always am among amongst an and another any anyone
    approximately are around as at be became because become becoming been before being below
    besides between beyond both but by can cannot commonly compared comparing concerning
    consequently considerably could currently despite did do does doing done due during each eg
    either else enough especially et etc even ever every except few fewer finally followed
    following for former frequently from further furthermore generally give given had has have
    having he hence her here hereby herein him his how however ie if in include included including
    indeed instead interestingly into is it its itself just largely last later latter least less
    like likely made mainly make making many markedly may me meanwhile might more moreover most
    mostly much must my namely nearly neither never nevertheless next no none nonetheless nor not
    notably now of often on once only onto or other otherwise our out over overall own particularly
    per perhaps possibly potentially previously primarily prior probably rather recently regarding
    regardless relatively respectively same several shall she should significantly similarly since
    slightly so some sometimes specifically statistically still subsequently substantially such
    than that the their them themselves then there thereafter thereby therefore these they this
    those though through throughout thus to together too toward towards typically under unless
    unlike until up upon us usually various versus very via vs was we well were what when where
    whereas whether which while whilst who whom whose why widely will with within without would
    yet you your

    achieve achieved aim aimed allow allowed analyse analysed appear appeared assess assessed
    assessing carried collected compare conclude concluded conducted confirm confirmed consider
    considered consisted demonstrate demonstrated demonstrating describe described determine
    determined determining differ differed discuss discussed elucidate enrolled evaluate evaluated
    evaluating examine examined examining exhibit exhibited explore explored exploring find found
    highlight highlighted highlighting identified identify identifying indicate indicated
    indicating investigate investigated investigating involve involved involving noted observed
    obtained occur occurred offer performed presented presenting proposed prove proved provide
    provided providing receive received receiving recorded remain remained require required
    resulted resulting reveal revealed reviewed see seem seemed seen show showed showing shown
    sought studied suggest suggested suggesting summarize summarized take taken taking took undergo
    undergoing undergone undertaken underwent used using utilized utilizing

    two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred
    thousand one mg kg ml mmol mol nmol micromol mumol pmol ng pg mug mcg microg microgram
    milligram dl mmhg hg mm cm nm min hr sec iu bpm ci sd iqr percent pct http https www doi
    """
)
"""Never in a term: function words, verbs of reporting, numbers and units."""

GENERIC_WORDS = _folded(
    """
    ability absence abstract addition additional administered administration adjusted affect
    affected amount analysis application approach appropriate area article aspect assessment
    assigned associated association author available average background based baseline basis best
    better case cause caused certain change characteristic characterized clear clinical clinically
    common comparable comparative comparison conclusion confidence consecutive considerable
    consistent context contrast control controlled correlated correlation corresponding criterion
    critical crucial current daily data day decrease decreased decreasing degree design detected
    develop developed deviation difference different discussion distinct effect effective
    effectively effectiveness efficacy efficient end endpoint enhance enhanced enhancing equal
    essential established estimated evaluation evidence experienced extent fact finding first
    focus focused focusing fold follow frequent future given goal good great greater group hazard
    high higher highest highly hour however hypothesis impact implication importance important
    improve improved improvement improving increase increased increasing increasingly independent
    independently individual influence information initial insight interest interquartile interval
    introduction investigation issue key known lack large larger lead leading led level limitation
    limited literature long longer low lower lowest main major majority marked material mean
    measure measured measurement median method minute month multivariable multivariate need needed
    new non novel number objective observation odds old order outcome paper parameter part
    participant particular patient percentage period point possible potential presence present
    previous problem produce produced promising proportion purpose randomly range ranged ranging
    rate ratio recent reduce reduced reducing reduction regression related relation relationship
    relative relevant report reported represent research respect result review role sample second
    selected series set setting short significance significant similar small specific standard
    statistical strategy strong study subject subsequent substantial successful successfully term
    tested third time today total treat treated trend twice type understanding understood
    univariate unclear unknown use useful value variable variety way week wide work year
    i ii iii iv vi anti pre post co de re dr prof professor colleague editor letter reply
    kg1 min1 ml1 cm2 mm2 mm3 january february march april june july august september
    october november december advance arise begin begun bring come get go help keep know try want
    challenge concern consideration formal fundamental necessary option perspective
    preliminary recognize recognized relate seek seeking topic update overview
    bibliography contacted eligible extracted handsearched i2 inclusion methodological pooled
    reviewer searched smd unpublished wmd
    """
)
"""Never a term alone or with each other, but fine in a phrase: "patient-controlled analgesia"."""

_NOT_ADVERBS = (
    "family",
    "elderly",
    "anomaly",
    "megaly",
    "cephaly",
    "dactyly",
    "assembly",
    "supply",
    "fly",
    "jelly",
)


def is_telling(key: str) -> bool:
    """Whether a word can be a term by itself."""
    is_adverb = len(key) > 5 and key.endswith("ly") and not key.endswith(_NOT_ADVERBS)
    return len(key) > 1 and not (key.isdigit() or is_adverb or key in GENERIC_WORDS)


NUMBERED = _folded("type phase stage grade class factor complex chromosome trisomy omega")
"""Words after which a number is part of a name."""
