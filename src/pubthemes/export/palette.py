"""The colours of groups, in the report and in figures.

They stay apart under protanopia, deuteranopia and tritanopia, and are mid-toned so that one set
serves light and dark backgrounds. Colour is never the only cue: themes are labelled in place.
With more groups than colours, the smallest groups use them again.
"""

GROUP_COLOURS = (
    "#2d7af4",
    "#ef9a20",
    "#109e7e",
    "#c34048",
    "#8a4ba9",
    "#5cc2f5",
    "#d574c2",
    "#817510",
    "#93d06d",
    "#1f6c7d",
    "#fa7547",
    "#aaa772",
    "#ca2e92",
    "#faafa6",
)
NO_GROUP_COLOUR = "#b4b9c0"
