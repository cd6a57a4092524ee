"""What class names, ids and roles mean."""

from typing import Final

from streamx.scan import flags

# Words anywhere in a name: "site-footer", "siteFooter" and "footer2" all hold "footer".
WORDS: Final[dict[int, str]] = {
    flags.NAMED_CONTENT: """content article entry post story body text prose markdown richtext rte
        wysiwyg description articlebody postbody maincontent hentry blog main documentation""",
    flags.NAMED_MENU: """nav navbar navigation menu menus submenu megamenu mainmenu subnav sidenav
        topnav breadcrumb breadcrumbs crumbs pagination pager paging dropdown toolbar skip navi
        menubar navbox""",
    flags.NAMED_HEADER: "header masthead topbar",
    flags.NAMED_FOOTER: "footer foot copyright colophon legal disclaimer contentinfo",
    flags.NAMED_SIDEBAR: "sidebar aside rail sidebars widgets",
    flags.NAMED_COMMENTS: """comment comments commentlist disqus respond kommentar kommentare
        commentaire commentaires comentarios comentario commenti wpdiscuz""",
    flags.NAMED_CONSENT: """cookie cookies consent gdpr ccpa onetrust cookiebot didomi cmplz cky
        cookiebanner cookieconsent cookielaw usercentrics iubenda borlabs cookiefirst""",
    flags.NAMED_SHARE: "share sharing sharedaddy shares social socials addthis addtoany shariff",
    flags.NAMED_RELATED: """related relatedposts recommended recommendations recommend similar
        popular trending recent latest outbrain taboola upsell upsells crosssell yarpp readmore
        prev previous next breaking ticker""",
    flags.NAMED_PROMOTION: """ad ads advert adverts advertisement advertising adsbygoogle sponsor
        sponsored promo newsletter subscribe subscription signup cta banner paywall donate werbung
        anzeige optin""",
    flags.NAMED_POPUP: "modal popup overlay lightbox drawer tooltip popover offcanvas flyout toast",
    flags.NAMED_AUTHOR: """author authors byline bio autor autoren auteur autore writer contributor
        contributors vcard username bylines creator authorname""",
    flags.NAMED_DATE: "date time published timestamp posted updated pubdate dateline datum fecha",
    flags.NAMED_META: "meta metadata postmeta tags categories signature actions",
    flags.NAMED_CAPTION: """caption credit credits figcaption bildunterschrift bilduntertitel
        legende slideshow slider gallery""",
    flags.NAMED_PRODUCT: "product products price pdp sku collection",
    flags.NAMED_FORUM: """forum forums thread topic message reply answer answers discussion postbit
        bbcode bbwrapper postcontent""",
    flags.NAMED_CARD: "card cards teaser tile excerpt listing result results",
    flags.NAMED_TITLE: "title headline heading",
    flags.NAMED_FILTER: "filter filters facet facets sort refinement search login cart",
    flags.NAMED_REVIEW: "review reviews testimonial testimonials rating",
    flags.NAMED_CONTENTS_LIST: "toc",
    flags.NAMED_LEAD: "lead intro standfirst subtitle dek summary abstract chapo lede",
    flags.NAMED_NOTE: "admonition callout note warning caution tip footnote footnotes",
    flags.COLLAPSED: """accordion collapse collapsed collapsible expander faq faqs tab tabs tabpanel
        toggle spoiler""",
    flags.GUTTER: "gutter gutters lineno linenos linenumber linenumbers copy",
}

# Whole names, in lower case. An id starts with "#", a role with "role=".
NAMES: Final[dict[int, str]] = {
    flags.MAIN: "role=main",
    flags.ARTICLE: "role=article itemprop=articlebody",
    flags.NAV: "role=navigation role=menu role=menubar role=search",
    flags.HEADER: "role=banner",
    flags.FOOTER: "role=contentinfo",
    flags.ASIDE: "role=complementary",
    flags.DIALOG: "role=dialog role=alertdialog modal popup",
    flags.NAMED_SIDEBAR: "secondary #secondary",
    flags.CONTROL: "role=button role=tab role=option btn button",
    flags.HIDDEN: """hidden hide d-none is-hidden u-hidden invisible sr-only visually-hidden
        visuallyhidden u-visually-hidden screen-reader-text screen-reader-only screenreader-only
        show-for-sr element-invisible assistive-text a11y-hidden is-sr-only offscreen a-offscreen
        u-sr-only u-srOnly elementor-screen-only govuk-visually-hidden usa-sr-only
        w-condition-invisible w-form-done w-form-fail role=tooltip""",
    flags.WIDGET: """material-icons material-icons-outlined material-symbols-outlined
        material-symbols-rounded mw-editsection headerlink hash-link""",
    flags.GUTTER: """ln lnt line-number line-numbers-rows line-num blob-num hljs-ln-numbers
        react-syntax-highlighter-line-number crayon-nums codemirror-linenumber""",
    flags.VERBATIM: """syntaxhighlighter cm-content codemirror-code crayon-main view-lines
        js-file-line-container highlighttable lntable rouge-table""",
    flags.MATH: """katex katex-display mathjax mathjax_preview mathjax_display mathjax_svg
        mathjax_svg_display mathjax_chtml mjxc-display mwe-math-element latex tex math
        ql-img-inline-formula ql-img-displayed-equation""",
}

# "hidden md:block" hides an element on small screens only.
SHOWN_WHEN_WIDE: Final = " ".join(
    f"{size}:{display} d-{size}-{display}"
    for size in ("sm", "md", "lg", "xl")
    for display in ("block", "flex", "grid", "inline", "inline-block", "inline-flex", "table-cell")
)

# "tag-cookies" and "has-sidebar" say what a page is about or has, not what the element is.
QUALIFIERS: Final = "tag category has with no"
