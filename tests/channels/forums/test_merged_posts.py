import pytest

from referee.reading import read
from tests.channels.forums.reader import caught_up

BOARD = "|S|o|o|_|_|x|\n|_|_|_|_|x|_|\n|x|1|2|3|4|5|"


def test_what_is_appended_to_a_known_post_is_a_post_of_its_own(mybb_site):
    reader = caught_up(mybb_site, 3)
    before = reader.posts["3"].bodies
    for text in ("!rechts", "!stand"):
        mybb_site.say("anna", text)
        assert reader.poll() == [text]
    reader.restart()
    assert reader.poll() == []
    assert list(reader.posts) == ["1", "2", "3", "3.2", "3.3"]
    assert reader.posts["3"].bodies == before


def test_a_rule_that_a_player_drew_does_not_cut_the_post(mybb_site):
    reader = caught_up(mybb_site)
    mybb_site.say("clara", "Beispiel\n[hr]\nErnst")
    assert reader.poll() == ["Beispiel<hr>Ernst"]
    mybb_site.say("clara", "Nachtrag")
    assert reader.poll() == ["Nachtrag"]


@pytest.mark.parametrize("separator", ["[hr]", "[b]Nachtrag:[/b]", "-----"])
def test_two_merged_replies_come_back_as_two_and_neither_is_posted_again(mybb_site, separator):
    mybb_site.separator = separator
    reader = caught_up(mybb_site)
    ids = ["a" * 12, "b" * 12]
    for reply_id in ids * 2:
        reader.send("Zug", reply_id)
    reader.poll()
    assert [reader.posts[key].echo_of for key in ("4", "4.2")] == ids
    assert mybb_site.replies[0].source.count("Zug") == 2


def test_a_quote_of_a_merged_post_does_not_name_its_first_piece(mybb_site):
    reader = caught_up(mybb_site)
    mybb_site.say("clara", mybb_site.quote(mybb_site.say("anna", BOARD)))
    reader.poll()
    assert read(reader.posts["4"], "de").boards[0].quote.post is None
