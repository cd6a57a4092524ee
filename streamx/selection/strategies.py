"""The general strategies, which know nothing of any site."""

from streamx.options import Options
from streamx.scan.scanner import Scan
from streamx.selection import cetd
from streamx.selection.spans import Selection


class Selector:
    """Holds what the options' strategy needs loaded."""

    def __init__(self, options: Options) -> None:
        self._options = options

    def select(self, found: Scan) -> Selection:
        if self._options.strategy == "cetd-article":
            return cetd.article(found.outline)
        return cetd.all_content(found.outline, self._options.favor)
