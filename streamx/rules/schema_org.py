"""A record as schema.org JSON-LD."""

import re
from typing import Any

from streamx.article import Article
from streamx.errors import UsageError
from streamx.rules.finding import is_absorbed

_TYPE = re.compile(r"(?:https?://schema\.org/|schema:)?([A-Za-z0-9]+)")
# Types are case-sensitive, but people type the usual ones in any case.
_USUAL_TYPES = {
    name.lower(): name
    for name in (
        *("Article", "NewsArticle", "BlogPosting", "TechArticle", "ScholarlyArticle", "Report"),
        *("DiscussionForumPosting", "WebPage", "CreativeWork", "Product", "Recipe", "Review"),
    )
}


def as_json_ld(article: Article, type_name: str) -> dict[str, Any]:
    """A rule's fields keep their names, unless they have filled a field of the record."""
    if not (match := _TYPE.fullmatch(type_name.strip())):
        raise UsageError(f"{type_name!r} is not a schema.org type, such as NewsArticle")
    properties = {
        "@context": "https://schema.org",
        "@type": _USUAL_TYPES.get(match[1].lower(), match[1]),
        "@id": article.url or article.canonical_url,
        "url": article.canonical_url or article.url,
        "name": article.title,
        "headline": article.title,
        "description": article.description,
        "author": [{"@type": "Person", "name": name} for name in article.authors],
        "publisher": article.site_name and {"@type": "Organization", "name": article.site_name},
        "datePublished": article.published,
        "dateModified": article.modified,
        "inLanguage": article.language,
        "image": article.image,
        "articleSection": article.categories,
        "keywords": article.tags,
        "wordCount": article.word_count,
        "articleBody": article.text,
    }
    known = {name: value for name, value in properties.items() if value}
    own = {name: value for name, value in (article.fields or {}).items() if not is_absorbed(name)}
    return known | own | {"@type": known["@type"]}
