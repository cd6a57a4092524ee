"""Generated pages and selectors, over few enough names that selectors often match."""

from hypothesis import strategies as st

_TAGS = st.sampled_from(["div", "span", "section", "b"])
_VALUES = st.sampled_from(["", "a", "b", "A", "a b", "b\ta", "ab", "a-b", "ba a"])


def _markup(tag, attributes, children):
    written = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"<{tag}{written}>{''.join(children)}</{tag}>"


def _elements(children):
    attributes = st.dictionaries(st.sampled_from(["class", "id", "data-x"]), _VALUES, max_size=2)
    return st.builds(_markup, _TAGS, attributes, children)


_TREES = st.recursive(
    _elements(st.just([])) | st.sampled_from(["text", "<!-- -->", "<script>1<2</script>", "<br>"]),
    lambda inner: _elements(st.lists(inner, min_size=1, max_size=4)),
    max_leaves=12,
)
pages = st.lists(_TREES, min_size=2, max_size=4).map(
    lambda trees: f"<html><head><title>t</title></head><body>{''.join(trees)}</body></html>"
)

_SERIES = st.sampled_from(["1", "2", "odd", "even", "n", "2n+3", "-n+2", "3n-1", "-2n+5", "0"])
_PLAIN = st.one_of(
    st.sampled_from([".a", ".b", "#a", "[id]", "[DATA-X]", ":first-child", ":root"]),
    st.builds(
        '[{}{}"{}"{}]'.format,
        st.sampled_from(["class", "data-x"]),
        st.sampled_from(["=", "~=", "|=", "^=", "$=", "*=", "!="]),
        st.sampled_from(["", "a", "b", "a b", "A"]),
        st.sampled_from(["", "", " i"]),
    ),
    _SERIES.map(":nth-child({})".format),
)


def _compounds(parts):
    of_type = st.just(":first-of-type") | _SERIES.map(":nth-of-type({})".format)
    return st.one_of(
        st.sampled_from(["*", "div", "SPAN", "body"]),
        parts,
        st.builds("{}{}".format, _TAGS, parts | of_type),
        st.builds("{}{}".format, parts, parts),
    )


def _chains(compounds):
    links = st.builds("{}{}".format, st.sampled_from([" ", " > ", " + ", " ~ "]), compounds)
    return st.builds(
        lambda first, rest: first + "".join(rest), compounds, st.lists(links, max_size=2)
    )


_SIMPLE = _compounds(_PLAIN)
_NESTED = st.one_of(
    _PLAIN,
    # Here cssselect's XPath for != lacks a pair of brackets.
    _chains(_SIMPLE).map(lambda inner: f":not({inner.replace('!=', '=')})"),
    st.builds(":{}({}, {})".format, st.sampled_from(["is", "where"]), _SIMPLE, _SIMPLE),
)
selectors = st.lists(_chains(_compounds(_NESTED)), min_size=1, max_size=2).map(", ".join)
