"""The colours of groups and of study designs, in the report and in figures.

They are mid-toned, so that one set serves light and dark backgrounds. The first 14 colours of
groups stay well apart under protanopia, deuteranopia and tritanopia. Each later one is as far from
those before it as can be. Colour is never the only cue: themes are labelled in place.
"""

from itertools import cycle, islice

GROUP_COLOURS = (
    *("#2d7af4", "#ef9a20", "#109e7e", "#c34048", "#8a4ba9", "#5cc2f5", "#d574c2"),
    *("#817510", "#93d06d", "#1f6c7d", "#fa7547", "#aaa772", "#ca2e92", "#faafa6"),
    *("#cfcf4f", "#3a6525", "#8f8fe5", "#e5bae5", "#fa7aa5", "#4f4fba", "#a56565"),
    *("#7a7aa5", "#a52565", "#3aba4f", "#e5ba8f", "#25e5ba", "#ba8f0f", "#7aa5a5"),
)
NO_GROUP_COLOUR = "#b4b9c0"
DESIGN_COLOURS = {
    "systematic review": "#4f4fba",
    "randomised trial": "#2d7af4",
    "non-randomised trial": "#5cc2f5",
    "observational study": "#109e7e",
    "qualitative study": "#93d06d",
    "case report": "#ef9a20",
    "animal study": "#c34048",
    "in vitro study": "#faafa6",
    "protocol": "#d574c2",
    "review": "#aaa772",
    "other": "#817510",
    "unknown": NO_GROUP_COLOUR,
}
"""Blues for trials and their syntheses, greens for other studies of people, reds for the lab."""


def group_colours(count: int) -> tuple[str, ...]:
    """Colours for groups, largest first. When they run out, the smallest groups use them again."""
    return tuple(islice(cycle(GROUP_COLOURS), count))
