"""What a printed key says at one point, read as Python so that the product's parser has no say."""

import re
from fractions import Fraction

from tests.oracles.trees import INF

NUMBER = r"(?<![\w.])\d+(?:\.\d+)?"
NODE = r"[LN]\d+|[UV]\d+"


def read(text, point):
    python = re.sub(rf"({NUMBER})(?=[A-Za-z])", r"\1*", text)
    python = re.sub(NUMBER, r"Fraction('\g<0>')", python).replace(" = ", " == ")
    if re.fullmatch(r"[\[(][^<>=]*, [^<>=]*[\])]", python):
        python = f"[{python[1:-1]}]"
    return eval(python, {"Fraction": Fraction, "inf": INF, "all": True, "none": False, **point})


def at(key, point):
    if isinstance(key, dict) and any(re.search("[<>=]", label) for label in key):
        return next((at(then, point) for when, then in key.items() if when == "else" or read(when, point)), None)
    if isinstance(key, dict):
        entries = {name: at(entry, point) for name, entry in key.items()}
        return {name: entry for name, entry in entries.items() if entry not in (None, {})}
    if isinstance(key, list):
        return [at(part, point) for part in key]
    if isinstance(key, str):
        return key if re.fullmatch(NODE, key) else read(key, point)
    return Fraction(str(key)) if isinstance(key, float) else key


def numbers_in(key):
    """With both signs, so that every breakpoint of a key is among them."""
    found = {Fraction(top) / Fraction(bottom or 1) for top, bottom in re.findall(rf"({NUMBER})(?:/(\d+))?", str(key))}
    return found | {-number for number in found}
