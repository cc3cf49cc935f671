"""One file with every student's own sheet in it, each encrypted under their id and their family name.

PBKDF2 of the two gives a key that opens the student's lock. The lock holds the key of their sheet, which a team
shares. What the sheets have in common with a practice sheet, such as the script, is in the file once.
"""

import hmac
import json
import re
import zlib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import pbkdf2_hmac, sha256

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from grader.markup.html import HtmlSetter
from grader.markup.images import Images
from grader.progress import Progress
from grader.prose import listing
from grader.sets.problem_set import ProblemSet
from grader.sets.worksheet import Worksheet
from grader.submissions.names import PLAIN_LETTERS, words_of
from grader.submissions.people import Person
from grader.web.bundle import joined_modules, joined_styles, page_with
from grader.web.sheet import STYLES, sheet_html, sheet_script

ITERATIONS = 200_000
_PIECE = re.compile(
    r'(<style>.*?</style>|<script type="module">.*?</script>|"data:image/[^"]*"|^<script class=[^\n]*)',
    re.DOTALL | re.MULTILINE,
)
_KINDS_OF_ID = {"number": "Student number", "login": "Login", "email": "E-mail address", "id": "Id"}


class LockedSheet:
    def __init__(self, problem_set: ProblemSet, images: Images) -> None:
        self.problem_set = problem_set
        self.images = images
        self._secret = hmac.digest((problem_set.settings.seed or "").encode(), b"locked sheet", "sha256")
        self._salt = self._derived(b"salt")[:16]
        self._public = set(_PIECE.findall(sheet_html(problem_set, images=images)))
        self._shared: dict[str, int] = {}
        self._sheets: dict[bytes, bytes] = {}  # each under its key
        self._passwords: dict[str, bytes] = {}  # each with the key of its sheet
        self._kinds: dict[str, None] = {}

    def add(self, page: str, members: Sequence[Person]) -> None:
        pieces = [
            self._shared.setdefault(piece, len(self._shared)) if piece in self._public else piece
            for piece in _PIECE.split(page)
        ]
        content = zlib.compress(json.dumps(pieces).encode())
        key = self._derived(content)
        self._sheets[key] = self._sealed(key, content)
        for person in members:
            field = next((field for field in _KINDS_OF_ID if getattr(person, field)), None)
            self._kinds[_KINDS_OF_ID[field] if field else ""] = None
            self._passwords |= dict.fromkeys(_passwords(getattr(person, field) if field else "", person), key)

    def html(self, progress: Progress) -> str:
        locks = {}
        with ThreadPoolExecutor() as pool:  # hashlib lets other threads run while it works
            for own, key in zip(pool.map(self._slow_hash, self._passwords), self._passwords.values(), strict=True):
                progress("Locking", len(self._passwords))
                locks[_tag(own)] = _text(self._sealed(own, key))
        data = {
            "salt": _text(self._salt),
            "iterations": ITERATIONS,
            "plainLetters": PLAIN_LETTERS,
            "shared": list(self._shared),
            # Sorted by their tags, so that their order tells nothing of the roster's.
            "locks": dict(sorted(locks.items())),
            "sheets": dict(sorted((_tag(key), _text(sheet)) for key, sheet in self._sheets.items())),
        }
        kinds = listing(filter(None, self._kinds), "or").capitalize() or "Id"
        script = joined_modules("web/static/unlock.js")
        return page_with(
            "locked.html",
            sheet=Worksheet(self.problem_set),
            html=HtmlSetter(self.images),
            id_kinds=f"{kinds} (leave it empty if the course has none for you)" if "" in self._kinds else kinds,
            data=data,
            style=joined_styles(*STYLES),
            script=script,
            also_allowed=sheet_script(self.problem_set),
        )

    def _slow_hash(self, password: str) -> bytes:
        return pbkdf2_hmac("sha256", password.encode(errors="replace"), self._salt, ITERATIONS)

    def _derived(self, content: bytes) -> bytes:
        """In place of random bytes, so that the same set and roster give the same file."""
        return hmac.digest(self._secret, content, "sha256")

    def _sealed(self, key: bytes, content: bytes) -> bytes:
        nonce = self._derived(key + content)[:12]
        return nonce + AESGCM(key).encrypt(nonce, content, None)


def _passwords(id: str, person: Person) -> Iterator[str]:
    """Any word of the family name will do. Where the roster does not say which that is, any of the name."""
    family, comma, _ = person.name.partition(",")
    for word in words_of(person.family_name or (family if comma else person.name)):
        yield f"{id.lower().replace(' ', '').lstrip('0')} {word}"


def _tag(key: bytes) -> str:
    return _text(sha256(key).digest()[:12])


def _text(data: bytes) -> str:
    return b64encode(data).decode()
