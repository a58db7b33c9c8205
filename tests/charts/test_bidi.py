import pytest

from bot.charts import bidi

# So that the cases can be read: A to D are Hebrew, W to Z Arabic, 8 and 9 Arabic digits.
SCRIPTS = str.maketrans("ABCDWXYZ89^", "אבגדسشصض٨٩\u0301")


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [  # as FriBiDi orders them, before brackets are mirrored
        ("ab (c) 12!", "ab (c) 12!"),
        ("AB CD ab cd", "ab cd DC BA"),
        ("ab AB CD cd", "ab DC BA cd"),
        ("12 AB!", "!BA 12"),
        ("ab AB 12 CD", "ab DC 12 BA"),
        ("AB ab 7!", "!ab 7 BA"),
        ("AB 1,000.5 1-2", "1-2 1,000.5 BA"),
        ("AB 50% $5", "$5 50% BA"),
        ("WX 50% 1-2", "2-1 %50 XW"),
        ("WX 8,9 ab", "ab 8,9 XW"),
        ("ab 89 98", "ab 98 89"),
        ("AB ab (cd) CD", "DC ab (cd) BA"),
        ("AB (ab)", ")ab( BA"),
        ("ab AB (CD)", "ab )DC( BA"),
        ("ab AB (CD cd)", "ab BA (DC cd)"),
        ("AB a[b(c]d)", ")a[b(c]d BA"),
        ("AB ab^!", "!ab^ BA"),
    ],
)
def test_characters_come_in_unicodes_order(text, from_the_left):
    order = bidi.left_to_right(bidi.levels(text.translate(SCRIPTS)))
    assert "".join(text[place] for place in order) == from_the_left
