from report.browsing import each_tab, go, overlapping_labels, texts

from pubthemes.pipeline.job import Job
from pubthemes.scale.analyze import analyze
from pubthemes.settings import Settings
from pubthemes.sources import collect


def test_every_view_of_real_papers(visit, data):
    papers = collect([data / "themes" / "calcium-blockers.jsonl.gz"])
    result = analyze(papers, Job(Settings(runs=12)))
    page = visit(result=result)
    assert overlapping_labels(page) == []
    assert len(texts(page, ".map-labels a")) > len(result.themes) / 2
    assert {"Map", "Themes", "Trends", "Diseases"} < set(each_tab(page))
    for theme in result.themes[::6]:
        go(page, f"theme/{theme.id}")
        assert f"{theme.size} papers" in texts(page, "#view h2")
        assert "[ti" in page.inner_text(".query")
        assert page.locator("mark.term").count() > 0
    page.set_viewport_size({"width": 360, "height": 740})
    go(page, "map")
    assert overlapping_labels(page) == []
