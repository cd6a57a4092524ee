"""The name of the site that a page belongs to."""

from typing import Final, final

from streamx.metadata.claims import Claim
from streamx.metadata.evidence import Evidence
from streamx.metadata.plain import letters
from streamx.scan.linked_data import types_of

_METAS: Final = ("application-name", "dc.publisher", "dcterms.publisher", "citation_journal_title")
# A shorter name turns up inside other words by chance.
_MIN_PARTIAL_MATCH: Final = 4
# How much longer than the site's name a wording of it may be: "Almanac Online", "The Almanac Blog"
_MAX_EXTRA_LETTERS: Final = 9
_COMMON_LABELS: Final = frozenset(
    ["com", "org", "net", "gov", "edu", "blog", "docs", "news", "web"]
)


@final
class Site:
    """Knows the site's name in its various spellings."""

    def __init__(self, evidence: Evidence) -> None:
        self.declared: Final = _declared_name(evidence)
        self._name: Final = letters(self.declared.value) if self.declared else ""
        self._host: Final = letters(evidence.host)
        self._labels: Final = [
            letters(label) for label in evidence.host.split(".")[:-1] if label not in _COMMON_LABELS
        ]

    def is_named(self, text: str) -> bool:
        """Whether a text is the site's name, and nothing else."""
        key = letters(text)
        return bool(key) and (key == self._name or key == self._host or key in self._labels)

    def resembles(self, text: str) -> bool:
        """Whether a text is the site's name, give or take a word."""
        key = letters(text)
        if not key:
            return False
        return _is_near(key, self._name) or any(_is_near(key, label) for label in self._labels)


def _is_near(key: str, name: str) -> bool:
    if min(len(key), len(name)) < _MIN_PARTIAL_MATCH:
        return key == name or (len(name) > 2 and key.startswith(name) and len(key) < 12)
    if len(key) < len(name):
        return name.startswith(key)
    return len(key) <= len(name) + _MAX_EXTRA_LETTERS and name in key


def _declared_name(evidence: Evidence) -> Claim | None:
    if claim := evidence.meta(("og:site_name",)):
        return claim
    for node in evidence.linked_data.nodes:
        if "website" in types_of(node) and (name := evidence.text_of(node)):
            return Claim(name, "JSON-LD WebSite")
    publisher = evidence.linked("publisher")
    if publisher is not None and "://" not in publisher.value:
        return publisher
    return evidence.meta(_METAS)
