"""A set that is being written: it is read and validated again whenever a file in its folder has changed."""

from contextlib import suppress
from pathlib import Path

from grader.api.validation import validate
from grader.errors import GraderError
from grader.json_types import JsonObject
from grader.models import Level
from grader.sets.problem_set import load, set_at
from grader.web.bundle import joined_modules, joined_styles, page_with
from grader.web.self_check import SelfCheck
from grader.web.sheet import STYLES

_WATCHED = (".yaml", ".yml", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


class Watch:
    """`self_check` is of the last version that could be loaded, if any could."""

    def __init__(self, path: Path, level: Level | None) -> None:
        self.path = set_at(path)
        self.level = level
        self.self_check: SelfCheck | None = None
        self._faults: list[JsonObject] = []
        self._seen: dict[Path, tuple[int, int]] | None = None
        self.refreshed()

    def refreshed(self) -> "Watch":
        if (files := self._files()) != self._seen:
            self._seen = files
            with suppress(GraderError):
                self.self_check = SelfCheck(load(self.path), self.level, is_watched=True)
            try:
                self._faults = [{"text": str(each), "severity": each.severity} for each in validate(self.path).faults]
            except GraderError as error:
                self._faults = [{"text": str(error), "severity": "error"}]
        return self

    def state(self) -> JsonObject:
        return {"version": self.self_check and self.self_check.version, "faults": self._faults}

    def waiting_page(self) -> str:
        script = joined_modules("web/static/watch.js")
        return page_with(
            "faults.html",
            data={"isWatched": True, "version": None},
            style=joined_styles(*STYLES),
            script=script,
        )

    def _files(self) -> dict[Path, tuple[int, int]]:
        folder = self.path if self.path.is_dir() else self.path.parent
        found = {}
        for path in (*folder.glob("*"), *folder.glob("[!.]*/*")):
            with suppress(OSError):  # an editor may be replacing it
                if path.suffix.lower() in _WATCHED:
                    found[path] = path.stat().st_mtime_ns, path.stat().st_size
        return found
