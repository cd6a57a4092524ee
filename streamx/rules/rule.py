"""A site rule: which pages it is for, and where on them each field is."""

from dataclasses import dataclass, field
from typing import Any

from streamx.rules.gathering import Plan, Query
from streamx.rules.selectors import add_selector
from streamx.rules.urls import UrlPattern

API_VERSION = "extract/v1"


@dataclass(slots=True, kw_only=True)
class Field:
    """How the matches of a field's selectors become its value. See docs/rules.md."""

    name: str
    attribute: str | None = None
    jsonld: str | None = None
    split: str | None = None
    first: bool = False
    is_list: bool = False
    adds: list[str] = field(default_factory=list)
    deletes: list[str] = field(default_factory=list)  # the `removes` that are literal text

    @property
    def reads_text(self) -> bool:
        return self.attribute is None and self.jsonld is None


@dataclass(slots=True, kw_only=True)
class Rule:
    """`fields` and `plan.queries` run in parallel."""

    name: str
    urls: list[UrlPattern] = field(default_factory=list)
    samples: list[str] = field(default_factory=list)
    meta: dict[str, Any] = field(default_factory=dict)
    required: list[str] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    plan: Plan = field(default_factory=Plan)

    def set_record_selector(self, selector: str) -> None:
        """This comes before any field is added."""
        # libxml2 starts a second `html` for text after the end of the first.
        if selector.strip().lower() not in ("html", ":root"):
            self.plan.record = add_selector(self.plan.program, selector)
            self.plan.record_scope = self.plan.program.new_scope(None)

    def add_field(self, added: Field, select: str | None) -> Query:
        """Without `select`, a field starts from the record's own element."""
        plan = self.plan
        if select is None and plan.record_scope is not None:
            bits = plan.record_scope.bit
        else:
            bits = add_selector(plan.program, select or "html", plan.record_scope)
        query = Query(bits, plan.program.new_scope(plan.record_scope), added.attribute)
        self.fields.append(added)
        plan.queries.append(query)
        return query
