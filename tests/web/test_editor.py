import asyncio
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from types import SimpleNamespace

import httpx
import pytest

from referee.game import Board, Danger
from referee.judging import assess
from referee.replies import Writer
from referee.web.server import create_app
from referee.web.solver import RateLimit, Solver, TooBusyError, TooSlowError
from tests.support.boards import board_from
from tests.support.feed_harness import BOARD, FORUM_FEED, MAIL_FEED
from tests.support.played_thread import PlayedThread
from tests.support.programs import wait_until
from tests.web.pages import UNWINNABLE, parsed, play, threads


@pytest.fixture
def client(forum, visitor):
    return visitor(forum)


@pytest.fixture
def clock(monkeypatch):
    """Stops the wall clock, by which limits counts."""
    clock = SimpleNamespace(now=int(time.time()))
    monkeypatch.setattr(time, "time", lambda: clock.now)
    return clock


def ask(client, topic, **facts):
    response = client.post(f"/editor/{topic}", json=facts)
    assert response.status_code == 200
    return response.json()


def test_a_winnable_board_is_called_so_and_its_route_kept_secret(client):
    answer = ask(client, "check", rows=board_from(BOARD).rows)
    assert answer.pop("rows") == list(board_from(BOARD).rows)
    assert answer == {
        "state": "winnable",
        "headline": "This board is fine and can be won.",
        "sentences": [],
        "marked": [],
        "changed": [],
        "warning": "",
    }


def test_an_unwinnable_board_gets_the_workers_reason_with_its_cells(client):
    answer = ask(client, "paste", text=f"Was meint ihr?\r\n[code]{UNWINNABLE}[/code]")
    obstacle = assess(board_from(UNWINNABLE), Danger.AROUND, with_repair=False).obstacle
    assert answer["state"] == "unwinnable"
    assert answer["sentences"] == [Writer("en").why(obstacle)]
    assert [4, 11] in answer["marked"]


def test_the_danger_setting_counts(client):
    assert ask(client, "paste", text=UNWINNABLE, danger="none")["state"] == "winnable"


def test_all_faults_of_form_are_listed(client):
    answer = ask(client, "check", rows=["S1234_x_", "__x__x_Z"])
    assert answer["state"] == "invalid"
    assert len(answer["sentences"]) == 2
    assert answer["marked"] == [[2, 3], [2, 6]]
    assert "would refuse" in answer["warning"]


@pytest.mark.parametrize(
    ("language", "rows", "sentences"),
    [
        ("en", ["___"] * 11, ["S, 1, 2, 3, 4, 5 and Z are missing.", "No cat in rows 1\u201311."]),
        ("de", ["S1_", "23x", "4_x"], ["Es fehlen 5 und Z.", "Keine Katze in Reihe 1."]),
        ("en", ["S12x", "345_"], ["The goal Z is missing.", "No cat in row 2."]),
        ("de", [*"S12x3x45x_Z__"], ["Keine Katze in Reihe 1\u20133, 5, 7, 8, 10\u201313."]),
    ],
)
def test_what_is_missing_takes_a_sentence_for_stops_and_one_for_cats(
    client, language, rows, sentences
):
    assert ask(client, f"check?lang={language}", rows=rows)["sentences"] == sentences


def test_a_repair_lists_a_few_changes_and_counts_many(client):
    few = ask(client, "repair", rows=board_from(UNWINNABLE).rows)
    assert few["sentences"][0].startswith("Waypoint 5 moves from row 4, column 11")
    many = ask(client, "repair", rows=["_" * 12] * 5)
    assert many["sentences"] == ["The 12 changes are outlined in green."]


def test_of_several_pasted_boards_the_last_is_taken_and_named(client):
    answer = ask(client, "paste", text=f"{UNWINNABLE}\nOder so:\n{BOARD}")
    assert answer["rows"] == list(board_from(BOARD).rows)
    assert answer["note"] == "The text holds 2 boards. I took the last one."
    assert "note" not in ask(client, "paste", text=BOARD)


def test_repaired_and_new_boards_start_a_game_when_posted(client):
    repaired = ask(client, "repair", rows=board_from(UNWINNABLE).rows)
    assert [4, 11] in repaired["changed"]
    new = [ask(client, "new", difficulty="easy", size=size) for size in ("small", "normal")]
    assert [(len(each["rows"]), len(each["rows"][0])) for each in new] == [(7, 12), (11, 25)]
    for answer in (repaired, *new):
        assert PlayedThread().post("anna", str(Board(tuple(answer["rows"])))) == "started"


@pytest.mark.parametrize(
    ("feed", "query", "markup"),
    [
        (MAIL_FEED, "", "text"),
        (FORUM_FEED, "", "bbcode"),
        (FORUM_FEED, "?markup=markdown", "markdown"),
        (FORUM_FEED, "?markup=html", "bbcode"),
    ],
)
def test_the_format_that_fits_the_feed_is_chosen(open_harness, visitor, feed, query, markup):
    page = parsed(visitor(open_harness(feed)).get(f"/editor{query}"))
    assert page.css_first("[name=markup][checked]").attributes["value"] == markup


@pytest.mark.parametrize("token", ["0" * 20, "", "a\x00", "x" * 50_000], ids=range(4))
def test_a_token_of_no_thread_gets_nothing(forum, client, token):
    play(forum)
    response = client.post("/editor/round", json={"token": token})
    assert (response.status_code, set(response.json())) == (404, {"error"})


def test_a_closed_round_gives_the_editor_no_address_and_no_code(open_harness, visitor):
    mail = open_harness(MAIL_FEED, players=["@example.org"])
    play(mail)
    answer = ask(visitor(mail), "round", token=threads(mail)[0].token)
    assert answer["hint"] == "Copy the board into an answer to the referee\u2019s newest mail."
    assert not [sign for sign in ("@", "[#", "mailto") if sign in str(answer)]


@pytest.mark.parametrize(
    ("topic", "facts", "words"),
    [
        ("paste", {"text": "Hallo \x00 zusammen"}, "no board"),
        ("paste", {"text": "|S|_|_|_|_|_|x|\n" * 31}, "31 rows"),
        ("paste", {"text": "<div>" * 15_000}, "too much"),
        ("repair", {"rows": ["S_x"]}, "no repair"),
    ],
)
def test_what_cannot_be_done_is_explained(client, topic, facts, words):
    assert words in ask(client, topic, **facts)["error"]


@pytest.mark.parametrize(
    "rows", [[], [""], ["S" * 61], ["x"] * 31, ["<b>"], ["S_x\n"], "S_x", None]
)
def test_rows_that_are_no_board_are_refused(client, rows):
    response = client.post("/editor/check", json={"rows": rows})
    assert (response.status_code, set(response.json())) == (400, {"error"})


@pytest.mark.parametrize(
    "body", [b"", b"\xff\xfe{", b"[" * 50_000, b'{"text": "\\ud800|x|"}'], ids=range(4)
)
def test_a_broken_body_gets_a_sentence(client, body):
    headers = {"Content-Type": "application/json"}
    response = client.post("/editor/paste", content=body, headers=headers)
    assert set(response.json()) == {"error"}


def test_a_body_is_refused_unread_if_it_is_too_long_or_hides_its_length(client):
    response = client.post("/editor/paste", json={"text": "|_" * 50_000})
    assert response.status_code == 413
    assert "100 kB" in response.json()["error"]
    assert client.post("/editor/paste", content=iter([b"{}"])).status_code == 411


def test_a_client_that_asks_too_often_is_told_to_wait(client, clock):
    responses = (client.post("/editor/paste", json={"text": ""}) for _ in range(122))
    refusal = next(response for response in responses if response.status_code != 200)
    assert refusal.status_code == 429
    assert int(refusal.headers["retry-after"]) > 0


@pytest.mark.parametrize(
    ("peer", "charged"), [("172.18.0.1", "192.0.2.7"), ("192.0.2.1", "192.0.2.1")]
)
def test_only_a_proxy_at_a_private_address_may_name_the_client(client, peer, charged):
    charges = []
    client.site.rate_limit.charge = lambda who, seconds: charges.append(who)

    async def paste():
        transport = httpx.ASGITransport(create_app(client.site), client=(peer, 4711))
        async with httpx.AsyncClient(transport=transport, base_url="http://pages") as proxy:
            headers = {"X-Forwarded-For": "192.0.2.7"}
            await proxy.post("/editor/paste", json={"text": ""}, headers=headers)

    with ThreadPoolExecutor() as pool:  # A browser's event loop may be running in this thread.
        pool.submit(asyncio.run, paste()).result()
    assert charges == [charged]


def test_an_allowance_is_each_clients_own_and_comes_back(clock):
    rate_limit = RateLimit()
    for seconds in (10, 10, 10):
        rate_limit.charge("anna", seconds)
    assert rate_limit.wait("anna") == 0
    rate_limit.charge("anna", 0.01)
    assert (rate_limit.wait("anna"), rate_limit.wait("bernd")) == (80, 0)
    clock.now += 81
    assert rate_limit.wait("anna") == 0


@pytest.mark.parametrize("seconds", [0.25, 3, 10])
def test_a_client_gets_at_most_half_of_the_time_in_the_long_run(clock, seconds):
    rate_limit, end, used = RateLimit(), clock.now + 1600, 0
    while clock.now < end:
        if rate_limit.wait("anna"):
            clock.now += 1
        else:
            clock.now += seconds
            used += seconds
            rate_limit.charge("anna", seconds)
    assert 1600 / 3 <= used <= 1600 / 2


def test_a_board_that_takes_too_long_is_given_up(client):
    with closing(Solver(seconds=0)) as hasty:
        client.site.solver = hasty
        response = client.post("/editor/new", json={})
    assert response.status_code == 422
    assert "more time" in response.json()["error"]


def test_the_solver_yields_to_the_worker_and_starts_again_after_its_death(solver):
    with solver.turn():
        first = solver.call(os.getpid)
        assert solver.call(os.nice, 0) >= min(os.nice(0) + 1, 19)
        with pytest.raises(TooSlowError):
            solver.call(os._exit, 1)
        assert solver.call(os.getpid) not in (first, os.getpid())
        with pytest.raises(ZeroDivisionError):
            solver.call(divmod, 1, 0)


def test_a_call_past_its_time_ends_the_child():
    with closing(Solver(seconds=5)) as solver, solver.turn():
        child = solver.call(os.getpid)
        with pytest.raises(TooSlowError):
            solver.call(time.sleep, 120)
        with pytest.raises(ProcessLookupError):
            os.kill(child, 0)


def test_the_solver_starts_again_after_it_was_killed_while_idle(solver):
    with solver.turn():
        first = solver.call(os.getpid)
        os.kill(first, signal.SIGKILL)
        with suppress(TooSlowError):  # The death may not have been noticed yet.
            solver.call(os.getpid)
        assert solver.call(os.getpid) != first


def test_only_a_few_requests_wait_and_closing_releases_them():
    solver, ends = Solver(seconds=120), []

    def request():
        try:
            with solver.turn():
                solver.call(time.sleep, 120)
        except (TooBusyError, TooSlowError) as error:
            ends.append(type(error))

    requests = [threading.Thread(target=request) for _ in range(5)]
    for thread in requests:
        thread.start()
    assert wait_until(lambda: list(ends)) == [TooBusyError]
    solver.close()
    wait_until(lambda: len(ends) == 5)
