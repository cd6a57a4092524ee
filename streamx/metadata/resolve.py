"""A page's metadata, from all that it declares and shows.

It never depends on which text was selected, so every strategy gives the same.
"""

from typing import Final

import orjson

from streamx.article import Article
from streamx.metadata import details
from streamx.metadata.authors import Authors, site_owner
from streamx.metadata.claims import Claim, ListClaim
from streamx.metadata.dating import Dating
from streamx.metadata.evidence import Evidence
from streamx.metadata.site import Site
from streamx.metadata.titles import Title
from streamx.metadata.vicinity import Vicinity
from streamx.options import Options
from streamx.scan.linked_data import Node
from streamx.scan.scanner import Scan

_META_TAG_KEYS: Final = ("name", "property", "itemprop", "http-equiv", "content")


def fill_metadata(article: Article, scan: Scan, options: Options) -> None:
    """Set the metadata fields of an article that has its `url` and `source`."""
    for field, claim in _claims(scan, article.url, article.source.crawled_at).items():
        if claim is not None:
            setattr(article, field, _value_of(claim))
    if "meta_tags" in options.include:
        article.meta_tags = [
            {key: tag[key] for key in _META_TAG_KEYS if key in tag} for tag in scan.head.meta_tags
        ]
    if "json_ld" in options.include:
        article.json_ld = [node for node in scan.head.linked_data().nodes if _can_be_written(node)]


def explain(
    scan: Scan, url: str | None, crawled_at: str | None
) -> dict[str, tuple[str | list[str], str]]:
    """Each field that has a value, with that value and where it came from."""
    claims = _claims(scan, url, crawled_at)
    return {field: (_value_of(claim), claim.origin) for field, claim in claims.items() if claim}


def _claims(
    scan: Scan, url: str | None, crawled_at: str | None
) -> dict[str, Claim | ListClaim | None]:
    evidence = Evidence(scan.head, scan.outline, url)
    site = Site(evidence)
    title = Title(evidence, site)
    vicinity = Vicinity(evidence, title.headline)
    language = details.language(evidence)
    dating = Dating(evidence, vicinity, language.value if language else "", crawled_at)
    site_name = site.declared or title.site_name()
    authors = Authors(evidence, vicinity, site).find()
    return {
        "title": title.claim,
        "authors": authors or (site_owner(site_name) if dating.published else None),
        "published": dating.published,
        "modified": dating.modified(),
        "description": details.description(evidence),
        "language": language,
        "site_name": site_name,
        "domain": Claim(evidence.host, "URL") if evidence.host else None,
        "canonical_url": evidence.canonical,
        "image": details.image(evidence, vicinity),
        "favicon": details.favicon(evidence),
        "categories": details.categories(evidence, vicinity),
        "tags": details.tags(evidence, vicinity),
    }


def _value_of(claim: Claim | ListClaim) -> str | list[str]:
    return claim.value if isinstance(claim, Claim) else claim.values


def _can_be_written(node: Node) -> bool:
    """orjson reads deeper nesting than it writes. The brackets stand for the record around it."""
    try:
        orjson.dumps([[[node]]])
    except orjson.JSONEncodeError:
        return False
    return True
