from bot.features.pictures.owners import by_avatar, in_recap, on_card

TWO, THREE, FOUR = (("BBBBB",) * misses + ("GGGGG",) for misses in (1, 2, 3))


def gray(level):
    return bytes([level] * 12)


def test_an_avatar_has_to_be_close_and_not_merely_the_nearest():
    assert by_avatar([gray(10), gray(100)], {1: [gray(14)], 2: [gray(140)]}) == {0: 1}


def test_look_alikes_on_either_side_give_no_owner():
    assert by_avatar([gray(10)], {1: [gray(12)], 2: [gray(20)]}) == {}
    assert by_avatar([gray(10), gray(15)], {1: [gray(12)]}) == {}


def test_either_of_a_members_avatars_may_be_on_the_card():
    assert by_avatar([gray(200)], {1: [gray(10), gray(201)], 2: []}) == {0: 1}


def test_the_invoker_gets_only_a_place_that_is_left_alone():
    assert on_card(2, 7, {0: 8}) == {0: 8, 1: 7}
    assert on_card(3, 7, {0: 8}) == {0: 8}
    assert on_card(2, 7, {0: 7}) == {0: 7}


def test_a_picture_out_of_step_with_its_recap_gives_no_grid_to_a_tie():
    assert in_recap([2, 3, 3, 4], [THREE, THREE, FOUR], {}, in_order=True) == {2: 3}


def test_a_swap_within_a_tie_leaves_the_rest_of_that_tie_in_doubt():
    grids = [TWO, THREE, THREE, THREE]
    assert in_recap([2, 3, 3, 3], grids, {1: 3}, in_order=True) == {0: 0, 1: 3}
