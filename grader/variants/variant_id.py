"""The line by which a submission names its variant."""

import hmac
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode


class VariantId(NamedTuple):
    """Signed with the seed, so that nobody can make one for another tree. One for practice has no names."""

    names: tuple[str, ...]
    owner: str
    draws: dict[str, str]  # by problem: the attempt that met the requirements, a dot, and a digest of its numbers

    def signed(self, seed: str | None) -> str:
        text = "|".join(["; ".join(self.names), self.owner, urlencode(self.draws)])
        return f"{text}|{_signature(text, seed)}"


def read_variant_id(text: str, seed: str | None) -> VariantId | None:
    """None unless this seed signed it."""
    body, _, signature = text.strip().rpartition("|")
    if body.count("|") != 2 or not hmac.compare_digest(_bytes(signature), _bytes(_signature(body, seed))):
        return None
    names, owner, draws = body.split("|")
    return VariantId(tuple(filter(None, names.split("; "))), owner, dict(parse_qsl(draws)))


def practice_id(number: int) -> VariantId:
    return VariantId((), f"practice {number}", {})


def _signature(text: str, seed: str | None) -> str:
    return hmac.digest(_bytes(seed or ""), _bytes(f"ticket {text}"), "sha256").hex()[:16]


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")
