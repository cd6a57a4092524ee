"""Writes a rule that does on sample pages what the general extractor does."""

from collections.abc import Iterator
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple

import yaml

from streamx.article import Article
from streamx.metadata.resolve import fill_metadata
from streamx.options import Options
from streamx.page import Page
from streamx.rules import fitting
from streamx.rules.builtin import GeneralSelector
from streamx.rules.finding import Finding
from streamx.rules.listeners import Audience
from streamx.rules.parsing import parse_rules
from streamx.rules.recording import Recording
from streamx.rules.records import RuleRun
from streamx.rules.rule import API_VERSION, Rule
from streamx.rules.urls import UrlPattern
from streamx.scan.scanner import scan

type Keys = dict[str, Any]

# A source that the general extractor overrules on a page keeps this share of its score there.
_DISAGREEING_SHARE = 0.25
# A field is left to the general extractor unless its best source scores this much.
_MIN_SCORE = 0.3


class _Source(NamedTuple):
    field: str
    strategy: str
    trust: float
    keys: Keys


def _json_ld(field: str, key: str) -> _Source:
    keys = {"select": 'script[type="application/ld+json"]', "jsonld": key}
    return _Source(field, "jsonld", 0.95, keys)


def _meta(field: str, trust: float, test: str, **keys: Any) -> _Source:
    return _Source(field, "meta", trust, {"select": f"meta[{test}]", "attribute": "content"} | keys)


def _shown(field: str, trust: float, select: str, **keys: Any) -> _Source:
    return _Source(field, "element", trust, {"select": select, "first": True} | keys)


_SOURCES = (
    _json_ld("name", "headline"),
    _meta("name", 0.9, 'name="twitter:title"'),
    _meta("name", 0.875, 'property="og:title"'),
    _shown("name", 0.8, "h1"),
    _shown("name", 0.75, "article h1, main h1"),
    _shown("name", 0.5, "title"),
    _json_ld("datePublished", "datePublished"),
    _meta("datePublished", 0.9, 'property="article:published_time"', first=True),
    _meta("datePublished", 0.8, 'itemprop="datePublished"', first=True),
    _meta("datePublished", 0.7, 'name*="pub" i][name*="date" i', first=True),
    _meta("datePublished", 0.5, 'name$="date" i', first=True),
    _shown("datePublished", 0.6, "time", attribute="datetime"),
    _json_ld("dateModified", "dateModified"),
    _meta("dateModified", 0.9, 'property="article:modified_time"', first=True),
    _json_ld("author", "author"),
    _meta("author", 0.8, 'name="author"'),
    _shown("author", 0.7, '[rel~="author"]'),
    _shown("author", 0.6, ".byline"),
    _shown("author", 0.5, ".author"),
    _meta("keywords", 0.8, 'property="article:tag"', list=True),
    _meta("keywords", 0.7, 'name="keywords"', split=",", list=True),
)


class Analysis:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._selector = GeneralSelector(options)
        self._targets: list[fitting.Target] = []
        self._scores: list[list[float]] = []  # of each source on each page
        self._hosts: dict[str, None] = {}
        self._has_body_in_json_ld = False

    def add(self, page: Page) -> None:
        recording = Recording()
        probe = RuleRun(_probe(), self._options)
        found = scan(page, self._options, listener=Audience([recording, probe.listener]))
        recording.outline = found.outline
        selection = self._selector.select(found)
        if selection.outline is not found.outline:
            self._has_body_in_json_ld |= bool(found.head.linked_data().article_body())
        elif selection.spans:
            self._targets.append(fitting.Target(recording, selection))
        general = Article(url=page.url, source=page.source)
        fill_metadata(general, found, self._options)
        values = next((each.fields for each in probe.findings(found.outline)), None) or {}
        scored = enumerate(_SOURCES)
        self._scores.append([_score(each, values.get(str(n)), general) for n, each in scored])
        if host := _host(page.url or general.canonical_url):
            self._hosts[host] = None

    def parts(self) -> dict[str, list[Keys]]:
        """Each field's candidates, best first, with a `$strategy` and a `$score`."""
        parts = {"document": list(self._documents())}
        for source, scores in zip(_SOURCES, zip(*self._scores, strict=True), strict=True):
            if any(scores):
                part = _part(source.keys, source.strategy, fmean(scores))
                parts.setdefault(source.field, []).append(part)
        return {
            name: sorted(candidates, key=lambda part: -part["$score"])
            for name, candidates in parts.items()
            if candidates
        }

    def rule(self, samples: list[str]) -> Keys:
        extract = {
            name: {key: value for key, value in best.items() if not key.startswith("$")}
            for name, (best, *_) in self.parts().items()
            if best["$score"] >= _MIN_SCORE
        }
        hosts = list(self._hosts)
        urls = hosts[0] if len(hosts) == 1 else hosts
        return {"apiVersion": API_VERSION, "urls": urls, "samples": samples, "extract": extract}

    def _documents(self) -> Iterator[Keys]:
        if self._targets:
            for fit in fitting.fits(self._targets):
                keys = {"select": fit.select, "content": fit.content, "removes": fit.removes}
                yield _part({key: it for key, it in keys.items() if it}, "container", fit.score)
        elif self._has_body_in_json_ld:
            source = _json_ld("document", "articleBody")
            yield _part(source.keys, source.strategy, source.trust)


def as_yaml(value: Keys) -> str:
    return yaml.safe_dump(value, sort_keys=False, allow_unicode=True, width=1000)


@cache
def _probe() -> Rule:
    """A rule with a field for each source."""
    extract = {str(number): source.keys for number, source in enumerate(_SOURCES)}
    return parse_rules(as_yaml({"extract": extract}).encode(), "probe")[0]


def _part(keys: Keys, strategy: str, score: float) -> Keys:
    return keys | {"$strategy": strategy, "$score": round(score, 4)}


def _score(source: _Source, value: str | list[str] | None, general: Article) -> float:
    if value is None:
        return 0.0
    probed = Article()
    Finding(metadata={source.field: value}).override(probed, None)
    for name in ("title", "authors", "tags", "published", "modified"):
        if found := getattr(probed, name):
            expected = getattr(general, name)
            if name in ("published", "modified"):
                found, expected = found.partition("T")[0], (expected or "").partition("T")[0]
            return source.trust * (1 if found == expected else _DISAGREEING_SHARE)
    return 0.0


def _host(url: str | None) -> str:
    try:
        host = UrlPattern.parse(url or "").host.removeprefix("www.")
    except ValueError:
        return ""
    return f"[{host}]" if ":" in host else host
