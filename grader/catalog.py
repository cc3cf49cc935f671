"""Names that users write, each with what implements it. This is how the program imports its own modules late."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TypeVar

T = TypeVar("T")


class Catalog(Mapping[str, T]):
    """Imports an entry when it is first asked for, so that a command loads only what it uses.

    `entries` has each name's "module.attribute" below `package`.
    """

    def __init__(self, package: str, entries: Mapping[str, str]) -> None:
        self._package = package
        self._entries = entries

    def __getitem__(self, name: str) -> T:
        module, _, attribute = self._entries[name].rpartition(".")
        found: T = getattr(import_module(f"{self._package}.{module}"), attribute)
        return found

    def __contains__(self, name: object) -> bool:
        return name in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)
