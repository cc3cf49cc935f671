"""A blank in a text, written [[a]]. It travels through Markdown between two characters that nobody types."""

import re
from collections.abc import Collection

GAP = re.compile(r"\[\[(\w+)\]\]")
HIDDEN_GAP = re.compile("\ue000([0-9]+)\ue001")


def with_hidden_gaps(text: str, names: Collection[str]) -> str:
    """Each blank goes by its place among `names`, so that Markdown takes none of it for a link or for emphasis."""
    places = {name: place for place, name in enumerate(names)}
    text = re.sub("[\ue000\ue001]", "", text)
    return GAP.sub(lambda gap: f"\ue000{places[gap[1]]}\ue001" if gap[1] in places else gap[0], text)
