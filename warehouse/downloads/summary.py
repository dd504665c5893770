"""The result of a fetch, for people."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from skyhouse.warehouse.downloads.outcomes import Outcome, Status
from skyhouse.warehouse.settings.fetch import Order

_AT_HAND = (Status.NEW, Status.UPDATED, Status.UNCHANGED)


@dataclass(frozen=True)
class Delivery:
    """An order and what became of it."""

    order: Order
    outcomes: list[Outcome]

    @property
    def has_files(self) -> bool:
        return any(outcome.status in _AT_HAND for outcome in self.outcomes)

    @property
    def has_failures(self) -> bool:
        return any(outcome.status == Status.FAILED for outcome in self.outcomes)

    def lines(self) -> list[str]:
        """The counts, then each gap in the archive and each failure."""
        counts = Counter(outcome.status for outcome in self.outcomes)
        lines = [f"{self.order}: " + ", ".join(f"{counts[status]} {status}" for status in Status)]
        for (status, problem), alike in groupby(self.outcomes, lambda outcome: (outcome.status, outcome.problem)):
            first, *rest = (outcome.name for outcome in alike)
            names = f"{first} to {rest[-1]}" if rest else first
            if status == Status.MISSING:
                lines.append(f"  not in the archive: {names}")
            elif status == Status.FAILED:
                lines.append(f"  failed: {names}: {problem}" if names else f"  failed: {problem}")
        if not (self.has_files or self.has_failures):
            lines.append("  The archive has nothing for this place and period; check both.")
        return lines


def summarise(deliveries: list[Delivery]) -> str:
    return "\n".join(line for delivery in deliveries for line in delivery.lines())
