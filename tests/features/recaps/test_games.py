"""The picture of a recap, and the one thing that it says of the day's grids."""

import io

import pytest
from PIL import Image

from bot.charts.grids import ShownGame, grids_chart
from bot.features.recaps.rules import DueRecap
from bot.features.recaps.text import recap_drawings, recap_text
from tests.features.group import ANN, BOB, CY, SERVER, noon_of
from tests.shares import TODAY

DAY = TODAY - 3
PLAIN = "YBYYB GGBGG GGGGG"


async def paste(group, player, grid):
    rows = grid.translate(str.maketrans("GYB ", "🟩🟨⬛\n"))
    score = len(grid.split()) if grid.endswith("GGGGG") else "X"
    await group.say(player, f"Wordle {DAY} {score}/6\n{rows}", noon_of(DAY))


async def recap_of(group):
    return await group.recaps.prepare(DueRecap(SERVER, DAY, 5))


@pytest.mark.parametrize(
    ("grid", "said"),
    [
        ("BYBBB BGGGG BGGGG BGGGG GGGGG", "escape: **bob**, after 3 rows stuck on four greens"),
        ("BYBBB YBBBB GGGGG", "**bob** got it without ever seeing two colored tiles"),
        ("BYBBB GBBGB GGGGG", "leap: **bob**, from 2 greens to all five"),
        ("BBBBB GGGGG", "**bob** got it with nothing but gray"),
        ("BYBBB YYYBB YYYBB GGGBB GGGBG GGGGG", "**bob** got it on the very last guess"),
        ("BBBBB GYYBB GGGGG", "**bob** began with five grays, and still got it in 3"),
        ("YYYBB GYYBB GGGGG", "leap: **bob**, from 1 green to all five"),
        (PLAIN, "leap: **ann** and **bob**, from 4 greens to all five"),
        ("BGGGG BGGGG BGGGG BGGGG BGGGG BGGGG", "leap: **ann**, from 4 greens"),
    ],
)
async def test_a_recap_says_one_thing_that_the_grids_show(group, grid, said):
    await paste(group, ANN, PLAIN)
    await paste(group, BOB, grid)
    recap = await recap_of(group)
    assert len(recap.notable) == 1
    assert said in recap_text(recap)


async def test_an_assisted_game_is_not_singled_out(group):
    await paste(group, ANN, PLAIN)
    await paste(group, BOB, "BBBBB GGGGG")
    async with group.db.write() as sql:
        await sql.run("UPDATE results SET assisted = 1 WHERE player = ?", (BOB.id,))
    assert [thing.names for thing in (await recap_of(group)).notable] == [["ann"]]


async def test_the_picture_has_every_game_beside_optimals_and_no_letter(group):
    await group.answers.set(SERVER, {DAY: "tarse"})  # which optimal opens with
    await paste(group, ANN, PLAIN)
    await group.say(BOB, f"Wordle {DAY} 5/6", noon_of(DAY))
    [drawing] = recap_drawings(await recap_of(group))
    assert drawing.args[1] == [
        ShownGame("optimal", "1/6", ["GGGGG"], is_strategy=True),
        ShownGame("ann", "3/6", tuple(PLAIN.split()), crown=True),
        ShownGame("bob", "5/6", ()),
    ]
    assert drawing().alt.endswith("optimal 1/6, ann 3/6, bob 5/6.")


async def test_beside_the_apps_recap_ours_has_no_picture_and_only_those_whom_the_app_lacks(group):
    await group.recap(f"👑 3/6: <@{ANN.id}>", at=noon_of(DAY + 1))
    await paste(group, ANN, PLAIN)
    await paste(group, CY, "YYYBB GYYBB GGGBB GGGGG")
    recap = await recap_of(group)
    scores = [line for line in recap_text(recap).split("\n") if "/6**" in line]
    assert (recap_drawings(recap), scores) == ([], ["**4/6** cy"])


def test_a_crowd_is_cut_to_what_a_phone_can_show_and_the_strategy_stays():
    people = [ShownGame(f"p{n}", "3/6", PLAIN.split()) for n in range(50)]
    chart = grids_chart("Wordle 1", [*people, ShownGame("optimal", "4/6", [], is_strategy=True)])
    assert chart.alt.endswith("p34 3/6, optimal 4/6, and 15 more.")
    assert Image.open(io.BytesIO(chart.png)).height < 1000


def test_each_color_can_be_told_in_shades_of_gray():
    def lit_pixels(color):
        chart = grids_chart("", [ShownGame("a", "1/6", [color * 5])])
        return sum(Image.open(io.BytesIO(chart.png)).convert("L").histogram()[120:])

    assert lit_pixels("G") > lit_pixels("Y") + 500 > lit_pixels("B") + 1000
