from typing import get_type_hints

from sayso.training.settings import Options, Settings


def test_each_option_has_a_setting_of_its_type():
    assert get_type_hints(Options) == get_type_hints(Settings)
