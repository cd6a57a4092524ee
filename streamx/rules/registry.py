"""Who extracts a page: a rule, a site extractor, a built-in one, or else the general extractor."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from streamx.errors import Filtered
from streamx.options import Options
from streamx.page import Page
from streamx.rules import excerpts, plugins
from streamx.rules.finding import Finding
from streamx.rules.gathering import Gatherer
from streamx.rules.listeners import Audience, Remover
from streamx.rules.matching import Program
from streamx.rules.plugins import SiteExtractor
from streamx.rules.records import RuleRun
from streamx.rules.rule import Field, Rule
from streamx.rules.selectors import add_selector
from streamx.rules.site_page import PluginRun
from streamx.scan.listener import Listener
from streamx.scan.scanner import Scan, scan
from streamx.selection.spans import Selection

# A site extractor comes before the rules of a folder only if its priority is higher.
RULE_PRIORITY = 100


class Registry:
    """Holds the rules, selectors and site extractors that the options call for."""

    def __init__(self, options: Options, extractors: Sequence[SiteExtractor]) -> None:
        self.options = options
        self._forced = self._folder = None
        if options.rule is not None or options.rules is not None:
            from streamx.rules import files

            self._forced = None if options.rule is None else files.load_file(options.rule)
            self._folder = None if options.rules is None else files.load_folder(options.rules)
        self._extractors = [(each, plugins.urls_of(each)) for each in extractors]
        self.selecting = self.removing = None
        if options.select is not None:
            self.selecting = Rule(name="select")
            self.selecting.add_field(Field(name="document"), options.select or " ")
        if options.remove is not None:
            program = Program()
            self.removing = program, add_selector(program, options.remove)

    def visit(self, page: Page, keeps_markup: bool) -> Visit:
        rules: list[Rule] = []
        extractors = []
        if self._forced is not None:
            rules = self._forced.forced(page.url)
        else:
            rules = [] if self._folder is None else self._folder.matching(page.url)
            extractors = [
                each for each, urls in self._extractors if urls is None or urls.matching(page.url)
            ]
        return Visit(self, page, keeps_markup, rules, extractors)


class Visit:
    """One page through the pass, followed by all that may have a claim on it."""

    def __init__(
        self,
        registry: Registry,
        page: Page,
        keeps_markup: bool,
        rules: list[Rule],
        extractors: list[SiteExtractor],
    ) -> None:
        self._options = options = registry.options
        self._extractors = extractors
        self._runs = [RuleRun(rule, options) for rule in rules]
        listeners: list[Listener] = [run.listener for run in self._runs]
        if extractors:
            needs_html = any(getattr(each, "needs_html", False) for each in extractors)
            self._plugins = PluginRun(page, options, needs_html)
            page = self._plugins.page
            listeners.append(self._plugins.listener)
        if listeners and options.metadata_only:
            options = replace(options, metadata_only=False)  # a field may be anywhere
        self._selecting = Gatherer(registry.selecting.plan) if registry.selecting else None
        if self._selecting is not None:
            listeners.append(self._selecting)
        if registry.removing is not None:
            listeners.append(Remover(*registry.removing))
        listener = Audience(listeners) if len(listeners) > 1 else next(iter(listeners), None)
        self.scan: Scan = scan(page, options, keeps_markup, listener)

    def selected(self) -> Selection | None:
        """What the option `select` asks for."""
        if self._selecting is None:
            return None
        [record] = self._selecting.records
        return excerpts.selection_of(record.fields[0].matches, self.scan.outline, "select")

    def findings(self) -> list[Finding]:
        """Those of the first rule or site extractor that has any."""
        early = [each for each in self._extractors if each.priority > RULE_PRIORITY]
        late = self._extractors[len(early) :]
        found = self._of_extractors(early) or self._of_rules() or self._of_extractors(late)
        if self._extractors:
            # Its nodes refer back to it, and would keep the page until a full collection.
            self._plugins.listener.nodes.clear()
        if self._selecting is not None and len(found) == 1:
            found[0].selection = None
        return found or self._of_rules_that_found_nothing()

    def _of_rules(self) -> list[Finding]:
        limit = 1 if self._options.first else None
        for run in self._runs:
            if found := list(islice(run.findings(self.scan.outline), limit)):
                return found
        return []

    def _of_rules_that_found_nothing(self) -> list[Finding]:
        for run in self._runs:
            if not run.rule.required:
                return [run.constants()]
        if self._options.rule is not None:
            rule = self._runs[0].rule
            lacking = " and ".join(rule.required)
            raise Filtered("required-field", f"the rule {rule.name} found no record with {lacking}")
        return []

    def _of_extractors(self, extractors: list[SiteExtractor]) -> list[Finding]:
        for extractor in extractors:
            try:
                if finding := self._plugins.finding(extractor, self.scan):
                    return [finding]
            except Exception as error:
                page = self._plugins.page
                where = page.url or page.id or "a page"
                plugins.report(f"site extractor {extractor.name} failed on {where}", error)
        return []
