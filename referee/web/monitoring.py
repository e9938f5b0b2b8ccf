"""`/healthz` and `/metrics`. They hold numbers, and no error text, address or token."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from referee.store import outbox, posts, rulings, threads
from referee.store.database import Session
from referee.store.tables import Duty
from referee.web.request import READING, Site, ThisRequest
from referee.worker.monitoring import FeedHealth, health_of

router = APIRouter()


@router.api_route("/healthz", methods=READING)
def healthz(request: ThisRequest) -> Response:
    with request.site.reading() as db:
        healths = _healths(db, request.site)
    stuck = sorted({duty for health in healths for duty, stuck in health.stuck.items() if stuck})
    return JSONResponse({"ok": not stuck, "stuck": stuck}, status_code=503 if stuck else 200)


@router.api_route("/metrics", methods=READING)
def metrics(request: ThisRequest) -> Response:
    with request.site.reading() as db:
        registry = CollectorRegistry()
        registry.register(_Figures(db, _healths(db, request.site)))
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


def _healths(db: Session, site: Site) -> list[FeedHealth]:
    return [health_of(db, feed, site.now(), site.started) for feed in site.feeds.values()]


@dataclass(eq=False)
class _Figures(Collector):
    db: Session
    healths: Sequence[FeedHealth]

    def collect(self) -> Iterator[Metric]:
        yield from self._of_duties()
        yield from self._of_the_record()

    def _of_duties(self) -> Iterator[Metric]:
        stuck = _gauge("stuck", "1 if this duty fails the health check.", "duty")
        failures = _gauge("failures", "Failed attempts in a row.", "duty")
        polled = _gauge("last_poll_timestamp_seconds", "When a poll last worked; 0 if never.")
        pending = _gauge("outbox_pending", "Replies that wait to be sent.")
        age = _gauge("outbox_oldest_seconds", "How long the oldest of them has waited.")
        for health in self.healths:
            feed, worked_at = health.feed.name, health.polling.worked_at
            for duty, state in (Duty.POLLING, health.polling), (Duty.SENDING, health.sending):
                stuck.add_metric([feed, duty], health.stuck[duty])
                failures.add_metric([feed, duty], state.failures)
            polled.add_metric([feed], worked_at.timestamp() if worked_at else 0)
            pending.add_metric([feed], sum(queue.length for queue in health.queues))
            oldest = min((queue.oldest for queue in health.queues), default=health.now)
            age.add_metric([feed], (health.now - oldest).total_seconds())
        yield from (stuck, failures, polled, pending, age)

    def _of_the_record(self) -> Iterator[Metric]:
        counter = CounterMetricFamily("referee_rulings", "Rulings.", labels=["feed", "verdict"])
        for feed, verdict, count in rulings.counts(self.db):
            counter.add_metric([feed, verdict], count)
        yield counter
        for name, meaning, count_in in (
            ("threads", "Threads.", threads.count_in),
            ("posts_set_aside", "Posts that could not be judged.", posts.count_set_aside),
            ("replies_set_aside", "Replies that could not be sent.", outbox.count_set_aside),
        ):
            gauge = _gauge(name, meaning)
            for health in self.healths:
                gauge.add_metric([health.feed.name], count_in(self.db, health.feed.name))
            yield gauge


def _gauge(name: str, meaning: str, *labels: str) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"referee_{name}", meaning, labels=["feed", *labels])
