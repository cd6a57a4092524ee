"""The built-in site extractors: what each site or platform calls its content, and its clutter.

A name is a class, or as in `Hints.names` an "#id", "itemprop=value" or "@data-component".
"""

from typing import Final, final

# A share of a body's text. If the general extractor took less, it has missed that body.
_NEVER: Final = 0.0
_ANY: Final = 0.01
_MUCH: Final = 0.25
_ALL: Final = 1.0


@final
class Platform:
    """With `confines`, nothing outside its `bodies` is content. `hosts` limit it to those sites."""

    def __init__(
        self,
        name: str,
        bodies: str,
        clutter: str = "",
        *,
        hosts: str = "",
        confines: bool = False,
        least_share: float = _MUCH,
    ) -> None:
        self.name: Final = name
        self.bodies: Final = bodies.split()
        self.clutter: Final = clutter.split()
        self.hosts: Final = tuple(f".{host}" for host in hosts.split())
        self.confines: Final = confines
        self.least_share: Final = least_share


# Each of these is recognised by the body that the general extractor's longest paragraph is in.
SITES: Final = (
    Platform(
        "bbc",
        "@text-block story-body__inner",
        "@links-block @tags @topic-list @byline-block @ad-slot story-body__unordered-list",
        hosts="bbc.com bbc.co.uk",
    ),
    Platform(
        "cbc", "storyWrapper", "similarLinks mediaEmbed relatedlinks authorprofile", hosts="cbc.ca"
    ),
    Platform(
        "cnn",
        "article__content zn-body-text Article__body",
        "related-content related-content_full-width ad-slot el__storyelement__title",
        hosts="cnn.com",
    ),
    Platform(
        "mediawiki",
        "#mw-content-text",
        "mw-cite-backlink navbox printfooter",
        confines=True,
    ),
    Platform("stack-exchange", "js-post-body", "js-post-notice", confines=True, least_share=_ALL),
    Platform(
        "discourse", "crawler-post cooked", "crawler-linkback-list post-likes", least_share=_ANY
    ),
    Platform("xenforo", "bbWrapper", "bbCodeBlock-expandLink", confines=True, least_share=_ANY),
    Platform("invision", "ipsType_richText", confines=True, least_share=_NEVER),
    Platform("substack", "available-content", "subscription-widget-wrap", confines=True),
)

# Many sites share this markup and use it loosely, so it only serves to mend the general result.
CONVENTIONS: Final = (
    Platform("news", "itemprop=articleBody article-body article__body story-body"),
    Platform(
        "blog",
        "entry-content post-body gh-content",
        "sharedaddy jp-relatedposts yarpp-related crp_related addtoany_share_save_container",
    ),
)
