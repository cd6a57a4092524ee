"""The fields that a page simply declares: description, language, pictures and topics."""

from typing import Final

from mypy_extensions import i64

from streamx.metadata.claims import Claim, ListClaim
from streamx.metadata.evidence import Evidence, describes_page
from streamx.metadata.plain import plain
from streamx.metadata.urls import absolute
from streamx.metadata.vicinity import Vicinity
from streamx.scan import flags
from streamx.scan.linked_data import values_of

_DESCRIPTIONS: Final = ("og:description", "description", "twitter:description", "dc.description")
_MORE_DESCRIPTIONS: Final = ("dcterms.description", "dcterms.abstract", "citation_abstract")
_LANGUAGES: Final = ("content-language", "og:locale", "dc.language", "dcterms.language", "language")
_IMAGES: Final = ("og:image", "og:image:secure_url", "og:image:url", "twitter:image")
_MIN_IMAGE_SIDE: Final = 50
_DECORATION: Final[i64] = flags.HIDDEN | flags.NOSCRIPT | flags.NAMED_AUTHOR | flags.NAMED_SHARE
_CATEGORIES: Final = ("article:section", "og:article:section", "parsely-section", "category")
_TAGS: Final = (
    "article:tag",
    "og:article:tag",
    "news_keywords",
    "keywords",
    "parsely-tags",
    "sailthru.tags",
    "dc.subject",
    "dcterms.subject",
)
_MAX_TOPICS: Final = 100
_MAX_TOPIC_LENGTH: Final = 100
# Spellings of a language that are not its shortest code
_SPELLINGS: Final = {
    "en": "eng english",
    "de": "deu ger german deutsch",
    "fr": "fra fre french français",
    "es": "spa spanish español",
    "it": "ita italian",
    "pt": "por portuguese",
    "nl": "nld dut dutch",
    "pl": "pol polish",
    "ru": "rus russian",
    "ja": "jpn jp japanese",
    "zh": "zho chi cn chinese",
    "ko": "kor korean",
    "ar": "ara arabic",
    "he": "heb iw",
    "id": "ind in",
    "jv": "jw",
}
_ALIASES: Final = {alias: code for code in _SPELLINGS for alias in _SPELLINGS[code].split()}


def description(evidence: Evidence) -> Claim | None:
    return (
        evidence.meta(_DESCRIPTIONS)
        or evidence.linked("description")
        or evidence.meta(_MORE_DESCRIPTIONS)
        or evidence.microdata("description")
    )


def language(evidence: Evidence) -> Claim | None:
    if tag := language_tag(evidence.head.language or ""):
        return Claim(tag, "lang attribute")
    for name in _LANGUAGES:
        if tag := language_tag(evidence.head.meta(name)):
            return Claim(tag, f"meta {name}")
    linked = evidence.linked("inLanguage")
    if linked is not None and (tag := language_tag(linked.value)):
        return Claim(tag, linked.origin)
    return None


def language_tag(text: str) -> str:
    """BCP 47 in its usual letter case, such as "zh-Hant-TW". Empty if the text is no language."""
    if not text:
        return ""
    parts = text.partition(",")[0].strip().lower().replace("_", "-").split("-", 3)
    tag = _ALIASES.get(parts[0], parts[0])
    if not (2 <= len(tag) <= 3 and tag.isascii() and tag.isalpha()) or tag in ("und", "zxx"):
        return ""
    for part in parts[1:3]:
        if len(part) == 4 and part.isalpha():
            tag += "-" + part.title()
        elif (len(part) == 2 and part.isalpha()) or (len(part) == 3 and part.isdecimal()):
            return f"{tag}-{part.upper()}"
        else:
            break
    return tag


def favicon(evidence: Evidence) -> Claim | None:
    for relation in ("icon", "apple-touch-icon"):
        if url := absolute(evidence.head.links.get(relation, ""), evidence.base):
            return Claim(url, f"link {relation}")
    return None


def image(evidence: Evidence, vicinity: Vicinity) -> Claim | None:
    for name in _IMAGES:
        if url := absolute(evidence.head.meta(name), evidence.base):
            return Claim(url, f"meta {name}")
    return _linked_image(evidence) or _marked_image(evidence) or _first_image(evidence, vicinity)


def _linked_image(evidence: Evidence) -> Claim | None:
    for node in evidence.subjects:
        for value in values_of(node, "image") or values_of(node, "thumbnailUrl"):
            picture = evidence.linked_data.resolve(value)
            source = picture.get("url") or picture.get("contentUrl") or value
            if isinstance(source, str) and (url := absolute(source, evidence.base)):
                return Claim(url, "JSON-LD image")
    return None


def _marked_image(evidence: Evidence) -> Claim | None:
    for mark in evidence.head.marks("image"):
        if describes_page(mark) and (url := absolute(mark.value or "", evidence.base)):
            return Claim(url, "microdata image")
    url = absolute(evidence.head.links.get("image_src", ""), evidence.base)
    return Claim(url, "link image_src") if url else None


def _first_image(evidence: Evidence, vicinity: Vicinity) -> Claim | None:
    for element, attributes in evidence.head.images:
        if not vicinity.is_near(element) or element.flags & _DECORATION:
            continue
        if _is_small(attributes.get("width", "")) or _is_small(attributes.get("height", "")):
            continue
        source = attributes.get("data-src") or attributes.get("src", "")
        if "logo" not in source and (url := absolute(source, evidence.base)):
            return Claim(url, "first image")
    return None


def _is_small(side: str) -> bool:
    side = side.strip().removesuffix("px")
    return 0 < len(side) < 5 and side.isdecimal() and int(side) < _MIN_IMAGE_SIDE


def categories(evidence: Evidence, vicinity: Vicinity) -> ListClaim | None:
    return (
        _linked_topics(evidence, "articleSection")
        or _meta_topics(evidence, _CATEGORIES)
        or _marked_topics(evidence, vicinity, "category")
    )


def tags(evidence: Evidence, vicinity: Vicinity) -> ListClaim | None:
    return (
        _linked_topics(evidence, "keywords")
        or _meta_topics(evidence, _TAGS)
        or _marked_topics(evidence, vicinity, "tag")
    )


def _linked_topics(evidence: Evidence, key: str) -> ListClaim | None:
    for node in evidence.subjects:
        if values := values_of(node, key):
            texts = [evidence.text_of(value) for value in values[:_MAX_TOPICS]]
            return _topics(texts, f"JSON-LD {key}", key == "keywords")
    return None


def _meta_topics(evidence: Evidence, names: tuple[str, ...]) -> ListClaim | None:
    for name in names:
        if contents := evidence.head.metas(name):
            texts = [plain(content) for content in contents[:_MAX_TOPICS]]
            return _topics(texts, f"meta {name}", names == _TAGS)
    return None


def _marked_topics(evidence: Evidence, vicinity: Vicinity, role: str) -> ListClaim | None:
    texts = [
        plain(evidence.marked_text(mark))
        for mark in evidence.head.marks(role)[:_MAX_TOPICS]
        if describes_page(mark) and not vicinity.is_elsewhere(mark.element)
    ]
    return _topics(texts, f"marked as {role}", role == "tag")


def _topics(texts: list[str], origin: str, may_be_listed: bool) -> ListClaim | None:
    """A lone value may be a list with commas. Among several, a comma is part of the topic."""
    if may_be_listed and len(texts) == 1:
        texts = texts[0].replace("，", ",").replace("、", ",").replace(";", ",").split(",")
    topics: dict[str, str] = {}
    for text in texts[:_MAX_TOPICS]:
        topic = text.strip()
        if 0 < len(topic) <= _MAX_TOPIC_LENGTH:
            topics.setdefault(topic.lower(), topic)
    return ListClaim(list(topics.values()), origin) if topics else None
