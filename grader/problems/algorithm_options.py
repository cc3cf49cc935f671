"""An `algorithm` key: a name, or a name with options. A question's own inherits from its problem's."""

from collections.abc import Mapping

from grader.errors import Locator
from grader.json_types import Json
from grader.problems.faults import Faults, M, as_options, known_name


def read_algorithm(
    catalog: Mapping[str, type[M]], raw: Json, inherited: Json, default: str | None, faults: Faults, *at: Locator
) -> M | None:
    """None after a fault that has been noted. It inherits the name, if it gives none, and each option that it takes."""
    own, others = as_options(raw), as_options(inherited)
    with faults.caught(*at):
        name = known_name(catalog, own.get("name", others.get("name", default)), "an algorithm", "name")
        taken = {option: value for option, value in others.items() if option in catalog[name].model_fields}
        return faults.model(catalog[name], taken | own | {"name": name}, *at)
    return None
