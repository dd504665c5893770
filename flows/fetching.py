"""Downloading as a Prefect flow, with one task for each order."""

from collections.abc import Callable
from pathlib import Path
from textwrap import indent
from typing import cast

from prefect import flow, get_run_logger, task
from prefect.artifacts import create_markdown_artifact
from prefect.blocks.system import Secret
from prefect.cache_policies import NO_CACHE

from skyhouse.flows.main_job import progress_listener
from skyhouse.warehouse.downloads.credentials import Credentials
from skyhouse.warehouse.downloads.orders import fill
from skyhouse.warehouse.downloads.outcomes import Status
from skyhouse.warehouse.downloads.summary import Delivery, summarise
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home
from skyhouse.warehouse.settings.fetch import Order
from skyhouse.warehouse.settings.loading import load_settings


class IncompleteFetchError(SkyhouseError):
    """Raised once every order has had its turn."""

    def __init__(self, deliveries: list[Delivery]) -> None:
        super().__init__(summarise([delivery for delivery in deliveries if delivery.has_failures]))
        self.deliveries = deliveries


@flow(name="skyhouse-fetch", persist_result=False)
def fetch_orders(home: Path, orders: list[Order]) -> list[Delivery]:
    """Download what the home lacks. One order at a time, to spare the archives."""
    on_progress = progress_listener.get()
    deliveries: list[Delivery] = []
    for order in orders:
        on_progress("Fetch", str(order), len(deliveries), len(orders))
        deliveries.append(
            _fill_order(Home.at(home), order, lambda name: on_progress("Fetch", name, len(deliveries), len(orders)))
        )
    # A code block, in which nothing that a server said can become a link or an image.
    create_markdown_artifact(indent(summarise(deliveries), "    "), key="skyhouse-downloads")
    if any(delivery.has_failures for delivery in deliveries):
        raise IncompleteFetchError(deliveries)
    return deliveries


@task(name="fetch", task_run_name="{order}", cache_policy=NO_CACHE, persist_result=False)
def _fill_order(home: Home, order: Order, on_file: Callable[[str], None]) -> Delivery:
    # Credentials are read here, inside the task, so that Prefect never sees them as arguments.
    outcomes = []
    for outcome in fill(order, home.downloads, load_settings(home), Credentials(_prefect_secret)):
        outcomes.append(outcome)
        on_file(outcome.name)
        if outcome.status == Status.FAILED:
            get_run_logger().warning("%s failed: %s", outcome.name or order, outcome.problem)
        elif outcome.status in (Status.NEW, Status.UPDATED):
            get_run_logger().info("%s: %s", outcome.name, outcome.status)
    return Delivery(order, outcomes)


def _prefect_secret(variable: str) -> str | None:
    try:
        return str(cast(Secret, Secret.load(variable.lower().replace("_", "-"))).get())
    except ValueError:  # there is no such block
        return None
