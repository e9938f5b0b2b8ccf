from referee.game import Danger
from referee.posts import Markup
from tests.support.games import BOARD, TO_THE_GOAL, playing, reddened, with_rows


def post_red(played, author, board, *cells, **options):
    return played.post(author, reddened(board, *cells), markup=Markup.BBCODE, **options)


def test_a_waypoint_is_stepped_on_by_colouring_it():
    played = playing("RRD")
    assert post_red(played, "clara", played.board(), (3, 3)) == "moved"
    assert played.mouse == (3, 3)


def test_so_is_the_goal():
    played = playing(TO_THE_GOAL[:-1])
    assert post_red(played, "clara", played.board(), (7, 9)) == "won"


def test_so_is_a_cat():
    played = playing("DDD", danger=Danger.NONE)
    assert post_red(played, "clara", played.board(), (5, 1)) == "lost danger"


def test_a_red_waypoint_before_its_turn_is_refused():
    played = playing("RRRRRRD")
    assert post_red(played, "clara", played.board(), (3, 7)) == "refused waypoint_order"


def test_the_new_o_is_the_step_wherever_the_red_is():
    played = playing("RR")
    assert (
        post_red(played, "clara", played.board((1, 4)), (1, 2), (1, 3), (5, 1), (3, 7)) == "moved"
    )
    assert played.mouse == (1, 4)


def test_an_o_and_a_red_waypoint_behind_it_are_two_steps():
    played = playing("RR")
    assert post_red(played, "clara", played.board((2, 3)), (3, 3)) == "refused several_moves"


def test_red_that_an_earlier_post_showed_means_nothing():
    played = playing("R")
    assert post_red(played, "bernd", played.board((1, 3)), (3, 3)) == "moved"
    assert post_red(played, "clara", played.board((2, 3)), (3, 3)) == "moved"
    assert post_red(played, "dirk", played.board(), (3, 3)) == "refused no_move"


def test_red_that_a_reply_showed_means_nothing():
    played = playing("DDD", danger=Danger.NONE)
    played.reply(reddened(played.board(), (5, 1)), markup=Markup.BBCODE)
    assert post_red(played, "clara", played.board(), (5, 1)) == "refused no_move"


def test_a_refused_red_step_can_be_made_by_the_next_player():
    played = playing("RRD")
    assert post_red(played, "anna", played.board(), (3, 3)) == "refused out_of_turn"
    assert post_red(played, "bernd", played.board(), (3, 3)) == "moved"


def test_cats_that_are_all_red_are_decoration():
    played = playing("DDD", danger=Danger.NONE)
    assert post_red(played, "clara", played.board(), *played.game.position.board.cats) == (
        "refused no_move"
    )


def test_a_whole_red_row_adds_no_step_to_its_new_o():
    played = playing("DD")
    row = "[color=red]03. |o|o|1|_|_|_|2|_|_|_|_|x|[/color]"
    post = with_rows(played.board(), "03").replace("03", row)
    assert played.post("clara", post, markup=Markup.BBCODE) == "moved"
    assert played.mouse == (3, 2)


def test_new_red_on_a_walked_cell_beside_the_mouse_is_a_revisit():
    played = playing()
    post_red(played, "anna", played.board((1, 2)), (1, 2))
    post_red(played, "bernd", played.board((1, 3)), (1, 3))
    assert post_red(played, "clara", played.board(), (1, 2)) == "refused revisit"


def test_a_trail_that_was_left_red_is_no_revisit():
    played = playing("R")
    post_red(played, "bernd", played.board((1, 3)), (1, 2), (1, 3))
    assert post_red(played, "clara", played.board(), (1, 2), (1, 3)) == "refused no_move"


def test_the_capital_o_of_a_reply_is_no_step():
    played = playing("RR")
    reply = with_rows(BOARD, "01. |S|o|O|_|_|_|_|_|_|_|_|x|")
    assert played.post("clara", reply, reply_to=played.reply(reply)) == "refused no_move"
    assert played.post("clara", reply.replace("O|_", "O|o")) == "moved"


def test_a_waypoint_that_was_coloured_too_soon_can_be_coloured_in_its_turn():
    played = playing("RR")
    assert post_red(played, "clara", played.board(), (3, 3)) == "refused not_adjacent"
    assert played.post("anna", "!runter") == "moved"
    assert post_red(played, "clara", played.board(), (3, 3)) == "moved"


def test_the_same_red_step_is_stale_though_the_mouse_has_gone_on_to_a_waypoint():
    played = playing("RRD")
    late = played.board()
    assert played.post("bernd", "!runter") == "moved"
    assert post_red(played, "clara", late, (2, 3), reply_to="p3") == "refused stale_board"
