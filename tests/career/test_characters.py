from thirteen_qt.career.characters import characters


def test_each_built_in_bot_is_one_character_with_a_name_of_its_own_in_each_language(plugins):
    assert set(characters()) == set(plugins.builtin_bots)
    for language in ("en", "zh_TW", "zh_CN"):
        assert len({character.names[language] for character in characters().values()}) == 12


def test_they_come_by_level_and_every_level_has_one():
    levels = [character.level for character in characters().values()]
    assert levels == sorted(levels)
    assert set(levels) == {1, 2, 3, 4, 5}
