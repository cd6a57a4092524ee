import pytest
from rendering import markdown, read_back, render, text, tree

CODE = "if a < b:\n    go()\n\nend"
LINES = ["if a &lt; b:", "    go()", "", "end"]


def lines(template, between=""):
    return between.join(template.format(line, number) for number, line in enumerate(LINES, 1))


PLAIN = lines("{}", "\n")
HIGHLIGHTERS = {
    "commonmark": f'<pre><code class="language-python">{PLAIN}\n</code></pre>',
    "sphinx": f'<div class="highlight-python"><div class="highlight"><pre>{PLAIN}</pre>',
    "pygments table": f"""<div class="language-python"><table class="highlighttable"><tr>
        <td class="linenos"><pre>1\n2\n3\n4</pre></td><td class="code"><pre>{PLAIN}</pre>""",
    "pygments inline": '<pre lang="python">' + lines('<span class="linenos">{1}</span>{0}\n'),
    "prism": f"""<pre class="line-numbers language-python"><code>{PLAIN}<span aria-hidden="true"
        class="line-numbers-rows"><span></span></span></code><button>Copy</button></pre>""",
    "docusaurus": '<pre class="prism-code language-python"><code>'
    + lines('<span class="token-line"><span>{}</span><br></span>'),
    "highlight.js": f'<pre><code class="hljs python">{PLAIN}</code></pre>',
    "highlight.js numbers": '<pre><code class="python hljs"><table class="hljs-ln">'
    + lines('<tr><td class="hljs-ln-numbers">{1}</td><td class="hljs-ln-code">{0}</td></tr>'),
    "shiki": '<pre class="shiki" data-language="python"><code>'
    + lines('<span class="line"><span>{}</span></span>', "\n"),
    "expressive code": '<pre data-language="python"><code>'
    + lines('<div class="ec-line"><div class="code">{}</div></div>'),
    "chroma": '<pre class="chroma"><code data-lang="python">'
    + lines('<span class="line"><span class="ln">{1}</span><span class="cl">{0}\n</span></span>'),
    "chroma table": '<table class="lntable"><tr><td class="lntd"><pre class="chroma"><code>'
    + lines('<span class="lnt">{1}\n</span>')
    + f'</code></pre></td>\n<td class="lntd"><pre><code class="language-python">{PLAIN}</code>',
    "rouge": f"""<div class="language-python highlighter-rouge"><pre class="highlight"><code><table
        class="rouge-table"><tr><td class="rouge-gutter gl"><pre class="lineno">1\n2</pre></td><td
        class="rouge-code"><pre>{PLAIN}</pre></td></tr></table></code></pre></div>""",
    "gist": '<table class="highlight js-file-line-container" data-tagsearch-lang="Python">'
    + lines('<tr>\n <td class="blob-num">{1}</td>\n <td class="blob-code">{0}</td>\n</tr>', "\n"),
    "github": f'<div class="highlight highlight-source-python"><pre>{PLAIN}</pre></div>',
    "codemirror 5": '<div data-lang="python"><div class="CodeMirror-code">'
    + lines('<div><div class="CodeMirror-linenumber">{1}</div><pre><span>{0}</span></pre></div>'),
    "codemirror 6": '<div class="cm-content" data-language="python">'
    + lines('<div class="cm-line">{}</div>').replace("></div>", "><br></div>"),
    "syntaxhighlighter source": f'<pre class="brush: python; gutter: false">{PLAIN}</pre>',
    "syntaxhighlighter": '<div class="syntaxhighlighter python"><table><tr><td class="gutter">'
    + lines('<div class="line">{1}</div>')
    + '</td><td class="code"><div class="container">'
    + lines('<div class="line">{}</div>').replace("    ", "&nbsp;" * 4),
    "pandoc": f'<pre class="sourceCode python"><code class="sourceCode python">{PLAIN}</code>',
    "prettify": '<pre class="prettyprint lang-python"><ol class="linenums">' + lines("<li>{}</li>"),
    "line breaks": '<pre class="lang-python">' + lines("{}", "<br>"),
}


@pytest.mark.parametrize("name", HIGHLIGHTERS)
def test_code_keeps_its_language_and_exact_lines(name):
    html = "<p>Run:</p>" + HIGHLIGHTERS[name]
    assert text(html) == f"Run:\n\n{CODE}"
    for root in read_back(html), tree(render(html, "html")):
        (code,) = root.xpath("pre/code[@class='language-python']")
        assert code.text.rstrip("\n") == CODE


def test_a_fence_outgrows_the_backticks_inside():
    assert markdown("<pre>```\nx\n```</pre>") == "````\n```\nx\n```\n````"


@pytest.mark.parametrize("names", ["language-none", "lang-auto", "language-`x", "wp-block-code"])
def test_other_names_are_no_language(names):
    assert markdown(f'<pre class="{names}">x</pre>') == "```\nx\n```"


def test_code_of_several_lines_without_pre_is_a_block():
    assert markdown("<p><code>a<br>b</code></p>") == "```\na\nb\n```"


def test_a_carriage_return_does_not_leave_the_quote():
    root = read_back("<blockquote><pre>a&#13;# b</pre></blockquote>")
    assert root.xpath("blockquote/pre/code/text()") == ["a\n# b\n"]
