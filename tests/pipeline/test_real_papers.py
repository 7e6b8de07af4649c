from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from pubthemes.measures.mesh import mesh_agreement
from pubthemes.pipeline.job import Job
from pubthemes.scale.analyze import analyze
from pubthemes.settings import Settings
from pubthemes.sources import Papers, collect


@cache
def analysed(data, **settings):
    found = collect([data / "themes" / "calcium-blockers.jsonl.gz"], offline=True)
    return analyze(found, Job(Settings(**settings)))


def themes(result):
    return [placement.theme for placement in result.placements]


def test_themes_are_complete_and_agree_with_mesh(data):
    result = analysed(data)
    assert np.mean([bool(theme) for theme in themes(result)]) > 0.93
    assert mesh_agreement([r.mesh for r in result.records], themes(result), 1).f1 > 0.45
    assert 5 <= len(result.groups) <= len(result.themes) / 2
    assert len({theme.title.lower() for theme in result.themes}) == len(result.themes)


def test_another_seed_gives_other_draws_and_much_the_same_themes(data):
    assert 0.7 < adjusted_rand_score(themes(analysed(data)), themes(analysed(data, seed=1))) < 1


def test_confidence_foretells_which_papers_another_seed_moves(data):
    first, second = analysed(data), np.array(themes(analysed(data, seed=1)))
    own = np.array(themes(first))
    stays = np.zeros(len(own), bool)
    for theme in first.themes:
        names, counts = np.unique(second[own == theme.id], return_counts=True)
        stays |= (own == theme.id) & (second == names[counts.argmax()])
    tiers = np.array([placement.tier for placement in first.placements])
    core, related = (1 - stays[tiers == tier].mean() for tier in ("core", "related"))
    assert core < min(0.1, related / 2)


def test_papers_from_other_fields_stay_unplaced(data):
    others = collect([data / "scale" / "screening.jsonl.gz"], offline=True)
    fields = ("neutron", "collimator", "toothpaste", "chordoma", "antitrypsin")
    chosen = (next(r for r in others if field in r.title and r.abstract) for field in fields)
    strays = [replace(record, id=f"~{record.id}") for record in chosen]
    result = analyze(Papers((*analysed(data).records, *strays)), Job(Settings()))
    assert themes(result)[-len(strays) :].count("") >= len(strays) - 1


def test_detail_makes_themes_coarser_or_finer(data):
    coarse, usual, fine = analysed(data, detail=0.4), analysed(data), analysed(data, detail=2.5)
    assert len(coarse.themes) < len(usual.themes) < len(fine.themes)


@pytest.mark.parametrize("setting", [{"probability": 0.95}, {"min_size": 25}])
def test_algorithm_1_obeys_its_thresholds(data, setting):
    result = analysed(data, method="pav-em", **setting)
    settings = replace(Settings(), **setting)
    assert all(theme.size > settings.min_size for theme in result.themes)
    assert all(p.confidence >= settings.probability for p in result.placements if p.theme)
