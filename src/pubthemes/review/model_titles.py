"""Titles from the user's own language model, which sees a theme's terms and some paper titles."""

import re
from collections.abc import Callable

from pubthemes.errors import ModelError, UsageError
from pubthemes.progress import SILENT, Progress
from pubthemes.result import Result
from pubthemes.sources.markup import printable_words
from pubthemes.themes.types import Theme

Writer = Callable[[str], str]
"""From a prompt to the model's reply."""

TERMS, TITLES = 12, 10
SENT = f"each theme's first {TERMS} terms and the titles of {TITLES} of its papers, and no abstract"
_MOST_WORDS, _MOST_LETTERS = 15, 120
_PROMPT = """\
These terms and paper titles come from one theme in a biomedical literature search.

Terms: {terms}

Paper titles:
{titles}

Write a title for the theme, of 2 to 8 words, that is true of most of its papers. \
Reply with the title alone."""
_THOUGHTS = re.compile(r"<think>.*</think>", re.DOTALL)
_WRAPPING = " \"'“”*#`."


def ask_for_titles(result: Result, write: Writer, progress: Progress = SILENT) -> dict[str, str]:
    """A new title for each theme that the user has not titled, unless the reply is of no use.

    Raises ModelError if no reply is of use.
    """
    result.check_themes()
    themes = [theme for theme in result.themes if theme.title_origin != "typed"]
    if not themes:
        raise UsageError("You have typed every theme's title, so none is replaced.")
    progress.stage("Asking for titles", len(themes))
    titles: dict[str, str] = {}
    faults: dict[str, str] = {}
    for theme in themes:
        taken = {(titles.get(t.id) or t.title).casefold() for t in result.themes if t is not theme}
        try:
            titles[theme.id] = _title_in(write(prompt(result, theme)), taken)
        except Exception as error:  # A user's function may raise anything.
            if isinstance(error, ModelError) and error.lasting and not titles:
                raise
            faults[theme.id] = str(error) or type(error).__name__
        progress.advance()
    if not titles:
        raise ModelError(f"The model gave no usable title: {next(iter(faults.values()))}")
    for id, fault in faults.items():
        progress.note(f"{id} keeps its title: {fault}")
    return titles


def prompt(result: Result, theme: Theme) -> str:
    """All that the model is told of a theme."""
    titled = [title for row in result.members[theme.id] if (title := result.records[row].title)]
    # Spread over the more typical half, as the most typical few are all alike.
    chosen = titled[:: max(1, len(titled) // (2 * TITLES))][:TITLES]
    return _PROMPT.format(
        terms="; ".join(term.text for term in theme.terms[:TERMS]),
        titles="\n".join(f"- {' '.join(title.split())}" for title in chosen),
    )


def _title_in(reply: object, taken: set[str]) -> str:
    text = _THOUGHTS.sub("", reply) if isinstance(reply, str) else ""
    words = printable_words(text)
    title = re.sub(r"(?i)^(?:theme )?title:", "", " ".join(words).strip(_WRAPPING)).strip(_WRAPPING)
    if not title:
        raise ModelError("the reply was empty.")
    if len(words) > _MOST_WORDS or len(title) > _MOST_LETTERS or "\n" in text.strip():
        raise ModelError("the reply was too long for a title.")
    if title.casefold() in taken:
        raise ModelError("the reply was another theme's title.")
    return title
