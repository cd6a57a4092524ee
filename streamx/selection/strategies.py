"""The general strategies, which know nothing of any site. Each is imported on first use."""

from collections.abc import Callable

from streamx.options import Options
from streamx.scan.scanner import Scan
from streamx.selection.spans import Selection


class Selector:
    """Holds what the options' strategy needs loaded."""

    def __init__(self, options: Options) -> None:
        self.select = _strategy(options)


def _strategy(options: Options) -> Callable[[Scan], Selection]:
    if options.metadata_only:
        return lambda found: Selection(found.outline, [], options.strategy)
    if options.strategy == "auto":
        from streamx.selection.learned.auto import Auto

        return Auto(options).select
    if options.strategy == "paragraphs":
        from streamx.selection import distillery

        return lambda found: distillery.select(found.outline, options)
    from streamx.selection import cetd

    if options.strategy == "cetd":
        return lambda found: cetd.all_content(found.outline, options.favor)
    return lambda found: cetd.article(found.outline)
