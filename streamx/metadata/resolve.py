"""A page's metadata, from all that it declares and shows."""

from streamx.article import Article
from streamx.options import Options
from streamx.scan.scanner import Scan
from streamx.selection.spans import Selection


def fill_metadata(article: Article, scan: Scan, selection: Selection, options: Options) -> None:
    """Set the metadata fields of an article that has its `url` and `source`."""
    article.title = scan.head.title
    article.language = scan.head.language
