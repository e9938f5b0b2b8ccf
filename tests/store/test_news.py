import pytest

from referee.store.tables import NewsRow
from tests.replies.examples import EXAMPLES


@pytest.mark.parametrize("example", EXAMPLES)
def test_each_kind_of_judgement_is_stored_and_loaded_unchanged(example):
    for name in ("rulings", "remarks"):
        column, value = NewsRow.__table__.c[name].type, getattr(EXAMPLES[example], name)
        assert column.process_result_value(column.process_bind_param(value, None), None) == value
