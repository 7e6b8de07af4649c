"""Each statement of the methods paragraph, against the analysis that it describes."""

import re
from dataclasses import replace

import numpy as np
import pytest
from reviewing import FIRST, MORE, OTHER_FIELD, apply, fit, fitted, update

from pubthemes.export.outline import outline
from pubthemes.records import Search
from pubthemes.report.account import account
from pubthemes.report.methods import methods
from pubthemes.review import commands as do
from pubthemes.sources import from_objects


def told(result):
    shown = outline(result)
    return methods(result, shown, account(result, shown))


def numbers(result, pattern):
    found = re.search(pattern.replace("#", r"([\d,]+)"), told(result).paragraph)
    return found and tuple(int(number.replace(",", "")) for number in found.groups())


def changed(seed):
    """An analysis after random edits and updates."""
    rng, result = np.random.default_rng(seed), fit([replace(FIRST[0], abstract=""), *FIRST[1:]])
    batches = [MORE, OTHER_FIELD]
    for step in range(6):
        a, b = rng.choice([theme.id for theme in result.themes], 2, replace=False).tolist()
        paper, other = (result.records[row].id for row in rng.choice(90, 2, replace=False))
        choices = [
            *(do.Rename(a, f"Mine {step}"), do.Hide([a]), do.Move([paper], "unplaced")),
            *(do.Retitle({a: f"Written {step}"}, "m"), do.Decide([paper], bool(step % 2), False)),
            *(do.MergePapers(paper, other), do.Correct(paper, "design", "case report")),
            *([do.MergeThemes([a, b])] if len(result.themes) > 3 else []),
            *([do.AddPapers(from_objects(batches[step % 2]))] * 2),
        ]
        result = apply(result, choices[rng.integers(len(choices))])
    return result


@pytest.mark.parametrize("seed", range(6))
def test_every_number_is_true_after_edits_and_updates(seed):
    result = changed(seed)
    placed = sum(bool(placement.theme) for placement in result.placements)
    papers, themes = len(result.records), result.themes

    def stated(pattern, *truth):
        assert numbers(result, pattern) == (truth if truth[0] else None), told(result).paragraph

    stated("# papers were analysed", 100)
    stated("This gave # themes", 5)
    now = len(themes), len(result.groups), placed, papers
    stated("has # themes in # groups?, holding # of its # papers", *now)
    stated("# had no abstract", sum(not record.abstract for record in result.records))
    hidden = [theme.size for theme in themes if theme.hidden]
    stated("themes, # with # papers w\\w+ set aside", len(hidden), sum(hidden))
    added = sum(len(one.added) for one in result.updates)
    stated("In # updates?, [^;]*, # papers were added", len(result.updates), added)
    stated("revised in # edit", sum(edit.kind == "themes" for edit in result.edits))
    stated("# w\\w+ written by hand", sum(theme.title_origin == "typed" for theme in themes))
    stated("# w\\w+ written by a language", sum(theme.title_origin == "model" for theme in themes))
    stated("# w\\w+ screened and # included", len(result.decided), sum(result.decided.values()))
    stated("# w\\w+ corrected by hand", len({fix.paper for fix in result.corrections}))
    clustered = sum(map(bool, result.diseases.labels)), papers, len(result.diseases.clusters)
    stated("# of the # papers were placed in # disease", *clustered)
    if merges := len(result.intake.merges):
        assert numbers(result, "Of # records[^#]*?, # duplicate".replace("[^#]", ".")) == (
            papers + merges,
            merges,
        )


def test_a_limit_and_a_repaired_query_are_stated():
    search = Search("a OR (b", "a OR b", 48_213, 800, messages=("Unmatched bracket ignored",))
    result = replace(fitted(), intake=replace(fitted().intake, search=search))
    assert numbers(result, "gave # hits, of which only the # that") == (48_213, 800)
    assert "Unmatched bracket ignored" in told(result).paragraph


def test_steering_is_stated():
    seeds = {"Eyes": ["glaucoma", "timolol"]}
    result = fit(FIRST, stop_words=["placebo"], seed_themes=seeds, n_themes=5)
    result = update(apply(result, do.SeedTheme("Heads", ["migraine"])), from_objects(MORE))
    text = told(result).paragraph
    for fact in ("titles: placebo", "Eyes (glaucoma, timolol)", "asked for was 5", "(migraine)"):
        assert fact in text


def test_each_method_cites_what_it_used():
    assert "PAV-EM" in told(fitted("pav-em")).paragraph
    assert "Equation 3" in told(fitted("pav-em")).paragraph
    usual = told(fitted())
    assert "phrases in the papers or a built-in list of topics" in usual.paragraph
    assert "PAV-EM" not in usual.paragraph and "1.25" in usual.paragraph
    assert re.findall(r"\[(\d)\]", usual.paragraph) == ["1", "2"] and len(usual.references) == 2
