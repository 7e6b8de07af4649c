import exports
import pytest
from exports import PAPERS, article, article_set

from pubthemes.sources.markup import plain


@pytest.mark.parametrize(
    ("given", "right"),
    [
        ("10<sup>3</sup> and 10<SUP>−5</SUP>", "10^3 and 10^−5"),
        ("2<sup><i>n</i></sup> or 2<sup>-ΔΔCt</sup>", "2^n or 2^-ΔΔCt"),
        ("CD4<sup>+</sup>, m<sup>2</sup>, 5<sup>th</sup>, <sup>18</sup>F", "CD4+, m2, 5th, 18F"),
        ("CO<inf>2</inf>, FEV<sub>1</sub>, gp100<sub>209</sub>", "CO2, FEV1, gp100_209"),
        ("in children<sup>1,2</sup>.", "in children^1,2."),
        ("One.<br>Two.<br/>Three.<p>Four", "One. Two. Three. Four"),
        ("<h4>Aims</h4>To see.<h4>Results:</h4>Seen.", "Aims: To see. Results: Seen."),
        (
            '<jats:title>Abstract</jats:title><jats:sec id="s1"><jats:title>Aims</jats:title>'
            "<jats:p>To <jats:italic>see</jats:italic>.</jats:p></jats:sec>",
            "Aims: To see.",
        ),
        ("&lt;p&gt;R&amp;amp;D in &lt;i&gt;vivo&lt;/i&gt;&lt;/p&gt;", "R&D in vivo"),
        ('See <a href="https://x.example/?a=1">this</a><!-- no -->.', "See this."),
        ("A <made-up>tag</made-up> and <i>a cut one", "A tag and a cut one"),
        ("<m:math><m:mi>x</m:mi><m:annotation>\\x</m:annotation></m:math>", "x"),
    ],
)
def test_markup_goes_and_the_words_stay(given, right):
    assert plain(given) == right


@pytest.mark.parametrize(
    "text", ["p<0.05 and n>3", "a<b>c", "c.76A>T, <LOD>", "if x<y and z>w", "<5 or >10", "AT&T; a"]
)
def test_what_only_looks_like_markup_stays(text):
    assert plain(text) == text


@pytest.mark.parametrize("write", [w for w in exports.WRITERS if w is not exports.json_lines])
def test_every_format_loses_its_markup(read, write):
    given = PAPERS[0] | {"title": "<i>Vibrio</i> at 10<sup>3</sup> per ml"}
    assert read(write([given]))[0].title == "Vibrio at 10^3 per ml"


def test_each_format_has_its_own_way_to_raise_a_number(read):
    power, half = "<msup><mn>10</mn><mn>3</mn></msup>", "<mfrac><mn>1</mn><mn>2</mn></mfrac>"
    formula = f"<math>{power}<mo>×</mo>{half}</math>"
    assert read(article_set(article(1, formula)))[0].title == "10^3×1/2"
    runs = '<style face="normal">10</style><style face="superscript">3</style>'
    endnote = f"<xml><record><titles><title>{runs}</title></titles></record></xml>"
    assert read(endnote)[0].title == "10^3"
    assert read(r"@misc{k, title={10\textsuperscript{3} and 10$^{4}$}}")[0].title == "10^3 and 10^4"
