from bot.features.admin.cog import AdminCog


def test_the_admin_menu_keeps_its_order():
    released = ["settings", "import", "export", "answer", "remove", "link"]
    names = [command.name for command in AdminCog.admin.commands]
    assert [name for name in names if name in released] == released
