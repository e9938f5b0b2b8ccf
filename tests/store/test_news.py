import pytest

from referee.store import threads
from referee.store.tables import News
from referee.worker import rounds
from tests.replies.examples import EXAMPLES
from tests.support.feed_harness import BOARD


@pytest.mark.parametrize("example", EXAMPLES)
def test_each_kind_of_judgement_is_stored_and_loaded_unchanged(example):
    for name in ("rulings", "remarks"):
        column, value = News.__table__.c[name].type, getattr(EXAMPLES[example], name)
        assert column.process_result_value(column.process_bind_param(value, None), None) == value


@pytest.mark.parametrize(
    ("after", "steps", "expected"),
    [
        (0, None, [1, 2, 3, 4, 5]),
        (0, 0, [1, 3]),
        (0, 1, [1, 3, 5]),
        (3, 3, [4, 5]),
        (3, 0, []),
    ],
)
def test_of_unheard_news_the_milestones_and_the_newest_steps_are_fetched(
    mail, monkeypatch, after, steps, expected
):
    monkeypatch.setattr(rounds, "write_news", lambda feed: None)
    last = mail.post("anna", BOARD)
    for name in ("anna", "bernd") * 2:  # Bernd joins with version 3.
        last = mail.post(name, "!rechts", answering=last)
    mail.round()
    with mail.database.session() as db:
        news = threads.news(db, threads.by_id(db, 1), after=after, steps=steps)
    assert [each.version for each in news] == expected
