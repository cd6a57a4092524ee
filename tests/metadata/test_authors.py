import pytest
from described_pages import HEADLINE, article_node, meta, record, script, story

from streamx.metadata.names import split_names

ONE = ["Orla Vennick"]
TWO = ["Orla Vennick", "Dag de Ruyter"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("By Orla Vennick", ONE),
        ("Written by: Orla Vennick and Dag de Ruyter", TWO),
        ("Von Orla Vennick und Dag de Ruyter, Berlin", TWO),
        ("Orla Vennick; Dag de Ruyter", TWO),
        ("Orla Vennick, PhD & Dag de Ruyter", TWO),
        ("Orla Vennick, Senior Editor", ONE),
        ("Orla Vennick (she/her) | 3 May 2024", ONE),
        ("Orla Vennick May 3, 2024", ONE),
        ("Orla Vennick <orla@tidings.example>", ONE),
        ("Senior Editor Anna Vennick", ["Anna Vennick"]),
        ("Piet Oake, Jr.", ["Piet Oake, Jr."]),
        ("April Okonkwo-O'Hara", ["April Okonkwo-O'Hara"]),
        ("作者：林小舟、周远", ["林小舟", "周远"]),
        ("https://social.example/orla", []),
        ("orla@tidings.example", []),
        ("admin", []),
        ("{{ author }}", []),
    ],
)
def test_names_are_split_and_cleaned(text, names):
    assert split_names(text) == names


@pytest.mark.parametrize(
    "author",
    [
        "Orla Vennick, Dag de Ruyter",
        TWO,
        [{"@type": "Person", "name": name} for name in TWO],
        [{"givenName": "Orla", "familyName": "Vennick"}, {"name": ["Dag de Ruyter"]}],
        [{"name": {"@value": "Orla Vennick"}}, "Dag de Ruyter", {"name": "Tidings"}, None, 7],
    ],
)
def test_json_ld_authors_in_every_shape(author):
    assert record(story(article_node(author=author))).authors == TWO


def test_references_are_followed_across_scripts():
    people = [{"@id": "#owner", "name": "Piet Oake"}, {"@id": "#a", "name": "Orla Vennick"}]
    head = article_node(author={"@id": "#a"}) + script({"@graph": people})
    assert record(story(head)).authors == ONE


@pytest.mark.parametrize(
    "head",
    [
        meta("author", "Orla Vennick"),
        meta("DC.Creator", "Vennick, Orla"),
        meta("article:author", "https://social.example/orla") + meta("dc.creator", "Orla Vennick"),
    ],
)
def test_meta_tags(head):
    assert record(story(head)).authors == ONE


@pytest.mark.parametrize(
    "below",
    [
        "<p>By Orla Vennick</p>",
        '<p>Posted on 3 May 2024 by <a href="/o">Orla Vennick</a> Harbours</p>',
        "<dl><dt>Author</dt><dd>Orla Vennick</dd></dl>",
        "<p>Auteur : Orla Vennick</p>",
        '<a rel="author" href="/o">Orla Vennick</a>',
        '<div><span class="author">Orla Vennick</span> <span>Harbours</span></div>',
        '<div itemprop="author" itemscope itemtype="https://schema.org/Person">'
        '<meta itemprop="name" content="Orla Vennick"></div>',
        "<p>Photo by Piet Oake</p><p>By Orla Vennick</p>",
    ],
)
def test_bylines(below):
    assert record(story(below=below)).authors == ONE


def test_a_byline_beats_the_account_that_posted_and_the_sites_name():
    for declared in ("Piet Oake", "Tidings"):
        html = story(article_node(author=declared), below="<p>By Orla Vennick</p>")
        assert record(html).authors == ONE


def test_an_organisation_is_the_author_only_if_no_person_is():
    assert record(story(article_node(author={"name": "Tidings"}))).authors == ["Tidings"]


@pytest.mark.parametrize(
    "parts",
    [
        {"below": "<p>By default, the gate is shut.</p>"},
        {"after": "<p>By clicking here, you agree.</p>"},
        {"after": '<div class="comments"><b class="author">Piet Oake</b><p>Good.</p></div>'},
        {"after": "<aside><p>By Piet Oake</p></aside>"},
        {"head": script({"@type": "Review", "author": "Piet Oake"})},
    ],
)
def test_other_peoples_names_are_not_authors(parts):
    assert record(story(**parts)).authors == []


def test_a_list_of_teasers_has_no_author_or_date():
    teaser = f'<h2><a href="/a">{HEADLINE} at long last</a></h2><p>By Piet Oake, 3 May 2024</p>'
    found = record(f"<title>News</title><h1>News</h1>{teaser * 3}")
    assert (found.authors, found.published) == ([], None)


def test_a_thread_is_by_its_first_poster():
    posts = "".join(
        f'<div class="comment"><a class="username">{name}</a><p>Joined: 1 Jan 2019</p>'
        f"<p>{day} May 2024</p><p>Words.</p></div>"
        for day, name in enumerate(["gull_42", "Piet Oake"], 3)
    )
    found = record(f"<h1>Which mortar?</h1>{posts}", "https://forum.example/topic/7")
    assert (found.authors, found.published) == (["gull_42"], "2024-05-03")
