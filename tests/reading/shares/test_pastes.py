import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.errors import WordparError
from bot.reading import Share, ShareError, parse_shares
from solver import score_guess
from tests.reading.cases import labelled, squares

GRID = "{bybbb\nbggby\nggggg}"
ROWS = ("BYBBB", "BGGBY", "GGGGG")
HEAD = "Wordle 1,702 3/6"


def parse(text):
    return parse_shares(squares(text))


@pytest.mark.parametrize(("text", "expect"), labelled("shares.jsonl") + labelled("talk.jsonl"))
def test_labelled_messages(text, expect):
    if expect == "reject":
        with pytest.raises(ShareError):
            parse_shares(text)
    else:
        found = [(s.puzzle, s.guesses, s.hard, list(s.rows)) for s in parse_shares(text)]
        assert found == [(e["puzzle"], e["guesses"], e["hard"], e["rows"]) for e in expect]


@pytest.mark.parametrize(
    "header",
    [
        "Wordle 1'702 3/6",
        "Wordle\xa01\u2009702\xa03/6",
        "Wordle ١٬٧٠٢ 3/6",
        "Wordle \u200e1,702\u200f 3/6",
        "Wordle 1\\.702 3/6",
        "WORDLE 1702: 3/6",
        "wordle#1702 - 3 / 6",
        "Wordle1702 3/6",
        "Wordle No. 1702 (3/6)",
        "#Wordle 1,702 3/6",
        "Wordle 1,702 :tada: 3/6",
        "# Wordle 1,702 3/6",
        "__Wordle 1,702 3/6__",
        "*Wordle 1,702 3/6*",
        "***Wordle 1,702 3/6***",
        "**Wordle** 1,702 **3/6**",
        "Wordle 1,702 *3/6*",
        "`Wordle 1,702 3/6`",
        "今日のWordle 1,702 3/6",
        ">:( Wordle 1,702 3/6",
        "Wordle 1,702 3/6, better than yesterday's 5/6",
        "Wordle 1,702 3/6 {ggg}",
        "Wordle 1,702 3/6 (harder than Connections)",
        "Wordle 1,702 3/6\ntook 20 minutes, stupid wordle",
        "Wordle 1,702 3/6\n2/15/2026\n\nThe word is ladle",
        "Connections\nPuzzle #941\n{gggg\nyyyy}\nWordle 1,702 3/6",
    ],
)
def test_headers_as_people_and_locales_spell_them(header):
    assert parse(f"{header}\n\n{GRID}") == [Share(1702, 3, rows=ROWS)]


@pytest.mark.parametrize(
    "header",
    [
        "**Wordle 1,702 3/6***",
        "**Wordle 1,702 3/6\\***",
        "**Wordle 1,702 3/6**\\*",
        "**Wordle 1,702 3/6*",
        "*Wordle 1,702 3/6**",
        "_Wordle 1,702 3/6*_",
        "||Wordle 1,702 3/6*||",
        "*sigh* Wordle 1,702 3/6*",
        "* Wordle 1,702 3/6*",
        "h*ck Wordle 1,702 3/6* phew",
        "wordle 1702 3/6 *",
    ],
)
def test_hard_modes_star_is_told_from_markdowns(header):
    assert parse(f"{header}\n{GRID}") == [Share(1702, 3, hard=True, rows=ROWS)]


@pytest.mark.parametrize(
    "grid",
    [
        "{bybbb\n\nbggby\n\nggggg}",
        "{bybbb\rbggby\u2028ggggg}",
        "  {bybbb\n\tbggby\n ggggg}",
        "{bybbb bggby\nggggg}",
        "{b y b b b b g g b y g g g g g}",
        "{bybbb, bggby, ggggg} phew",
        "{bybbb} ||SLATE|| {bggby} ||CRONY|| {ggggg} ||FJORD||",
        "||SLATE|| {bybbb}\n||CRONY|| {bggby}\n||FJORD|| {ggggg}",
        "1. {bybbb}\n2. {bggby}\n3. {ggggg}",
        "**{bybbb}**\n`{bggby}`\n{ggggg}```",
        "{||b||||y||||b||||b||||b||\nbggby\nggggg}",
        "{bybbb} that {y} fooled me\n{bggby} hoping for {ggggg}\n{ggggg}",
        "{bybbb}\nno idea here\n{bggby\nggggg}",
        "{bybbb\nbggby\nggggg ggg}",
        GRID + "\n{ggg}",
        GRID + "\nfinally {ggggg}",
        GRID + "\n\nand my partner:\n{bbbbb\nggggg}",
        GRID + "\n{gggg\nyyyy}",
        "{bybbb bggby ggggg} Scoredle 3/6 14,855 {bybbb} 120 {bggby} 4 {ggggg}",
        "◼️🟨◼️◼️◼️\n◻️🟩🟩◻️🟨\n{ggggg}",
        "{b}:large_blue_square:{bbb\nb}:orange\\_square::large_orange_square:{by\nggggg}",
        "<:sgray:1><:lyellow:22>{bbb\nb}<a:rgreen:3>{gby\nggggg}",
    ],
)
def test_grids_survive_comments_and_markup(grid):
    assert parse(f"{HEAD}\n{grid}") == [Share(1702, 3, rows=ROWS)]


@pytest.mark.parametrize(
    "rest",
    [
        "Connections\nPuzzle #941\n{gggg\nyyyy}",
        "{gggg\nygyy\nyyyy}",
        "Scoredle 3/6\n\n14,855\n" + GRID,
        "Sanuli #733 2/6\n{bybbb\nggggg}",
        "Wordle (ES) #412 3/6\n" + GRID,
        "joguei term.ooo 12 2/6\n{bybbb\nggggg}",
        "🙂 Daily Quordle 1402\n{bybbb bybbb\nggggg ggggg}",
        "Quordle:\n{bybbb bybbb\nggggg ggggg}",
        "> {bybbb}\n> {ggggg}",
        "{bybb\nbggby\nggggg}",
        "{bybbb\ngggg\nggggg}",
        "{bybbb\nbggby\ngggggg}",
        "{bybbb\nbg}😭{by\nggggg}",
        "{bybbb bggb ggggg}",
        "{bybbbbggbggggg}",
        "{bybbb\nbggby\ngggg}\n\nConnections\n{gggg}",
    ],
)
def test_the_score_counts_without_a_damaged_or_foreign_grid(rest):
    assert parse(f"{HEAD}\n\n{rest}") == [Share(1702, 3)]


@pytest.mark.parametrize(
    "text",
    [
        "Wordle 4/6",
        "Wordle 1,702 0/6",
        "Wordle 1,702 14/6",
        "Wordle 1,702 4/60",
        "Wordle 1,702 4/6/2026",
        "Wordle 1,702\n4/6 of us missed it",
        "Wordle2 123 3/6",
        "Anti-Wordle 123 3/6",
        "Wordle Unlimited 123 3/6",
        "Wordle 🇫🇷 #123 3/6",
        "Wordle.at 123 3/6",
        ">>> look\nWordle 1,702 3/6",
        ">Wordle 1,702 3/6",
        "> Wordle 1,702 2/6\n" + GRID,
    ],
)
def test_other_games_quotes_and_talk_are_not_results(text):
    assert parse(text) == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("X/6\n" + GRID, "says X/6, but its grid has 3 rows"),
        ("2/6 {ggggg}", "says 2/6, but its grid has 1 row."),
        ("2/6 {bybbbbggbyggggg}", "says 2/6, but its grid has 3 rows"),
        ("2/6\n{bybb\nbggby\nggggg}", "says 2/6, but its grid has 3 rows"),
        ("2/6 {bybbb}\n{bggby\nggggg}", "says 2/6, but its grid has 3 rows"),
        ("2/6\n{bybbb} ugh\n{bggby\nggggg}", "says 2/6, but its grid has 3 rows"),
        ("X/6" + "\n{bybbb}" * 7, "says X/6, but its grid has 7 rows"),
        ("1/6\n{ggggg\nggggg}", "says 1/6, but its grid has 2 rows"),
        ("2/6\n{ggggg\nggggg}", "says 2/6, but row 1 is all green"),
        ("2/6\n{ygggg} ||secret||\n{ggggg}", "has four greens and a yellow in row 1"),
        ("2/6\nsecret\n{bybbb\nbgggg}", "says 2/6, but its last row is not all green"),
    ],
)
def test_a_contradiction_refuses_the_whole_message_and_quotes_none_of_it(text, reason):
    with pytest.raises(ShareError) as refusal:
        parse(f"Wordle 1,701 4/6\nWordle 1702 {text}")
    assert str(refusal.value).startswith(f"Wordle 1,702 {reason}")
    assert "secret" not in str(refusal.value)
    assert isinstance(refusal.value, WordparError) and isinstance(refusal.value, ValueError)


@pytest.mark.parametrize(
    ("before", "archive"),
    [
        ("Archive February 15, 2026\n", True),
        ("so\n**Archive 15 February 2026**\n\n", True),
        ("Archive February 15, 2026 ", True),
        ("better than the archive\n", False),
    ],
)
def test_only_the_result_under_an_archive_line_is_an_archive_play(before, archive):
    shares = parse(f"{before}{HEAD}\n{GRID}\nWordle 1,900 4/6")
    assert [share.archive for share in shares] == [archive, False]


WORDS = st.text("abcde", min_size=5, max_size=5)


@given(st.lists(WORDS, min_size=1, max_size=6, unique=True), st.sampled_from(["\n", " ", ""]))
def test_any_real_game_is_read_back(words, line_end):
    rows = tuple(score_guess(word, words[-1]) for word in words)
    text = f"Wordle 1,702 {len(rows)}/6{line_end}{{{line_end.join(rows).lower()}}}"
    assert parse(text) == [Share(1702, len(rows), rows=rows)]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("for wordle 1900, 4/6 of us failed", []),
        ("Wordle 1900: 5/6 people got it", []),
        ("Wordle 1900: 2/6 of course\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩", [("BYBBB", "GGGGG")]),
        ("Wordle 1900 2/6\n⬛🟨⬛⬛⬛\nfinally 🟩🟩🟩🟩🟩", [("BYBBB", "GGGGG")]),
        ("Wordle 1900 2/6\n🎃🟨🎃🎃🎃\n🟩🟩🟩🟩🟩", [()]),
        ("Wordle 1900 2/6\n🔥 1 | Avg. Guesses: 5\n⬜🟨🟧🟧🟩 = 5", [()]),
    ],
)
def test_talk_is_no_result_and_decoration_is_no_contradiction(text, found):
    assert [share.rows for share in parse_shares(text)] == found


@pytest.mark.parametrize(
    "form",
    [
        "Laughed at “%s”",
        'Emphasised "%s"',
        "Liked “so “easy” today\n%s”",
        "Questioned “%s…",
        "Reacted 😂 to “%s”",
        "Removed a heart from “%s”",
        '\u200a\u200b❤️\u200b to "\u200a%s\u200a"',
        "Ann loved “%s”",
        "Le encanta “%s”",
        "A ajouté un « J’aime » à « %s »",
        "Hat „%s“ hervorgehoben",
        "Loved ‘I’m done\n%s’",
        "Loved '%s'",
        "Loved:\n“%s”",
        'Loved "an "easy" one\n%s"',
        'Reacted with "👍" to "%s"',
        ':clap: to "%s"',
        '?? to "%s"',
        '\u200a\u200b😂\u200b à "\u200a%s\u200a"',
        'Le encantó "%s"',
        "Le gusta “%s…",
        "Vond ‘%s’ leuk",
        "“%s”にいいねしました",
    ],
)
def test_a_reaction_that_quotes_a_grid_is_no_result(form):
    assert parse(form % f"{HEAD}\n\n{GRID}") == []


@pytest.mark.parametrize(
    "before",
    [
        "Loved “crane” as an opener\n",
        "Loved “Wordle 1,702 1/6\n{ggggg}”\n",
        "Loved this one ",
        "so “easy\n",
        "Phew ",
        "Good Morning ",
        "Not bad! ",
        "believe it or not\n",
        "why not ",
        "I loved 'em all\n",
        "Here's mine “",
    ],
)
def test_talk_before_a_header_is_neither_a_reaction_nor_a_clone(before):
    assert parse(f"{before}{HEAD}\n{GRID}") == [Share(1702, 3, rows=ROWS)]


def test_a_quotation_beside_a_row_is_no_reaction():
    assert parse(f"{HEAD}\n{GRID} at “last”") == [Share(1702, 3, rows=ROWS)]


@pytest.mark.parametrize(("before", "current"), [("Oh No", ()), ("Phew", ()), ("Crikey", [302])])
def test_talk_before_a_low_number_is_told_by_its_words_or_its_day(before, current):
    text = squares(f"{before} Wordle 302 3/6\n{GRID}")
    assert parse_shares(text, current=current) == [Share(302, 3, rows=ROWS)]


@pytest.mark.parametrize(
    "title",
    [
        *("not wordle 1,702", "(Not) Wordle 31", "French Wordle 412", "6-Letter Wordle 1,412"),
        *("Star Wars Wordle 412", "Pokémon Wordle #412", "The Office Wordle 41", "anime wordle 41"),
    ],
)
def test_a_clones_result_is_not_wordles_and_lends_it_no_grid(title):
    assert parse(f"{HEAD}\n{title} 3/6\n{GRID}") == [Share(1702, 3)]


@pytest.mark.parametrize(
    "header",
    [
        *("1,702\n3/6*", "\n1,702 \n\n 3/6*", "#1702:\n3/6* phew", "1702!\n🎉 3/6*"),
        *("1,702\nScore: 3/6*", "1,702 ugh\nFebruary 15, 2026\n3/6*\nso close"),
    ],
)
def test_a_score_may_stand_on_a_later_line(header):
    assert parse(f"Wordle {header}\n{GRID}") == [Share(1702, 3, hard=True, rows=ROWS)]


def test_a_score_may_stand_below_the_grid():
    assert parse(f"Wordle 1,702\n{GRID}\n\n3/6") == [Share(1702, 3, rows=ROWS)]


@pytest.mark.parametrize(
    "rest", ["was hard\n3/6 is my average", f"was hard\nSanuli #733\n3/6\n{GRID}"]
)
def test_a_stray_score_needs_a_grid_of_wordles_own(rest):
    assert parse(f"Wordle 1,702 {rest}") == []


@pytest.mark.parametrize(
    "comment", ["\n{ggg} baby!", "\nI hate {bbbbb} starts", " {ggggg}!!", "\n{bbbbb} again, ugh\n"]
)
def test_the_squares_in_a_comment_above_the_grid_are_no_row(comment):
    assert parse(f"{HEAD}{comment}\n{GRID}") == [Share(1702, 3, rows=ROWS)]


@pytest.mark.parametrize(
    "comment",
    [
        "#Wordle1702",
        "#DailyWordle 12",
        "Day 12",
        "win #100!",
        "wordle 1702 was mean",
        "beats Quordle 1402",
    ],
)
def test_a_comment_above_the_grid_does_not_hide_it(comment):
    assert parse(f"{HEAD}\n{comment}\n{GRID}") == [Share(1702, 3, rows=ROWS)]
    assert parse(f"{HEAD}\n{comment}\n{{bbbbb\nggggg}}") == [Share(1702, 3)]


@pytest.mark.parametrize("between", ["\n", "\n\n", "", " ", f"\n{HEAD}\n", f"{HEAD}\n\n"])
def test_a_grid_pasted_several_times_is_one_result(between):
    assert parse(f"{HEAD}\n{between.join([GRID] * 3)}") == [Share(1702, 3, rows=ROWS)]


@pytest.mark.parametrize(
    "text", [f"{HEAD}{HEAD}\n{GRID}", f"{HEAD}\n{GRID}\n{HEAD}", f"{HEAD}\n{GRID}\n{{bybbb}}"]
)
def test_so_is_one_whose_copy_is_not_whole(text):
    assert parse(text) == [Share(1702, 3, rows=ROWS)]


@pytest.mark.parametrize(
    ("grid", "words"),
    [
        ("{bybbb} ||SLATE||\n{bggby} ||crony|| ugh\n{ggggg}||Fjord||", ("slate", "crony", "fjord")),
        ("||SLATE|| {bybbb} ||CRONY|| {bggby} ||FJORD|| {ggggg}", ("slate", "crony", "fjord")),
        ("||{bybbb} SLATE\n{bggby} CRONY (12)\n{ggggg} FJORD||", ("slate", "crony", "fjord")),
        ("{bybbb} ||SLATE||\n{bggby} yikes\n{ggggg}", ("slate", "", "")),
        ("{bybbb} ||a lucky start||\n{bggby\nggggg}\n||FJORD||", ()),
    ],
)
def test_words_in_spoiler_bars_go_with_their_rows(grid, words):
    assert [share.words for share in parse(f"{HEAD}\n{grid}")] == [words]


@pytest.mark.parametrize(
    "line",
    [
        *(
            "<@123> %s",
            "%s <@123>",
            "@Ann %s",
            "%s, wow",
            "おめでとう %s",
            "%s молодец",
            "||Bo got %s||",
        ),
        *(
            "Bo got %s, Wordle 1,701 2/6",
            "%s and Wordle 1,701 2/6",
            "nice %s {gg}",
            "hi\n%s lol\nbye",
        ),
    ],
)
def test_a_header_among_words_is_talk_without_a_grid(line):
    assert parse(line % HEAD) == []


@pytest.mark.parametrize(
    "line", ["%s :sob:", "<:cat:12> %s", "__%s__", "%s :D", "%s!!", "||%s||", "- %s <3"]
)
def test_emoji_and_markup_beside_a_header_are_no_words(line):
    assert parse(line % HEAD) == [Share(1702, 3)]


def test_praise_does_not_displace_the_speakers_own_result():
    assert parse(f"Congrats on Wordle 1,702 2/6!\nmine:\n{HEAD}") == [Share(1702, 3)]


def test_a_damaged_grid_still_shows_that_a_header_among_words_is_a_result():
    assert parse(f"phew {HEAD}\n{{bybb\nbggby\nggggg}}") == [Share(1702, 3)]
