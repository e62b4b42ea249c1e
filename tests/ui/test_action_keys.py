from thirteen_qt.ui.actions import ACTIONS, Action
from thirteen_qt.ui.help.keys import KEY_GROUPS


def test_every_action_has_a_key_of_its_own_and_is_listed():
    keys = [key for binding in ACTIONS.values() for key in binding.keys]
    assert len(keys) == len(set(keys))
    assert (
        {action for lines in KEY_GROUPS.values() for actions in lines.values() for action in actions}
        == set(ACTIONS)
        == set(Action)
    )
