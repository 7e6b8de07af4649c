"""See what a PubMed literature is about: titled themes, diseases and the papers in each."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

if TYPE_CHECKING:
    from pubthemes.api.analysis import Analysis
    from pubthemes.api.cluster import analyze_on
    from pubthemes.api.concepts import closest_concepts, find_concepts, sweep
    from pubthemes.api.example import example
    from pubthemes.api.functions import analyze, cluster_diseases, load, read, search
    from pubthemes.cli.console import progress_display
    from pubthemes.diseases.schemes import VectorSource
    from pubthemes.errors import PubthemesError
    from pubthemes.estimators import DiseaseClusterer, ThemeClusterer
    from pubthemes.progress import Progress
    from pubthemes.records import Record

__all__ = [
    "Analysis",
    "DiseaseClusterer",
    "Progress",
    "PubthemesError",
    "Record",
    "ThemeClusterer",
    "VectorSource",
    "analyze",
    "analyze_on",
    "closest_concepts",
    "cluster_diseases",
    "example",
    "find_concepts",
    "load",
    "progress_display",
    "read",
    "search",
    "sweep",
]

_MODULES = {
    "Analysis": "api.analysis",
    "DiseaseClusterer": "estimators",
    "Progress": "progress",
    "PubthemesError": "errors",
    "Record": "records",
    "ThemeClusterer": "estimators",
    "VectorSource": "diseases.schemes",
    "analyze_on": "api.cluster",
    "closest_concepts": "api.concepts",
    "find_concepts": "api.concepts",
    "sweep": "api.concepts",
    "example": "api.example",
    "progress_display": "cli.console",
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imports a name when it is first used, so that `pubthemes --help` stays quick."""
        if name not in __all__:
            raise AttributeError(f"module 'pubthemes' has no attribute {name!r}")
        return getattr(import_module(f"pubthemes.{_MODULES.get(name, 'api.functions')}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
