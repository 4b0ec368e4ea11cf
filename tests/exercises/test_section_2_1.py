"""Typical mistakes get their hints. test_book.py covers blanks and solutions."""

import pytest

from qsim_core.exercises import section_2_1 as section

UNGUARDED = section.FIXED_ARCS
JAMMING = {
    **UNGUARDED,
    "load": (["held", "empty"], ["heating", "robot"]),
    "unload": (["heating", "robot"], ["done", "empty", "robot"]),
}
NEVER_FREED = {**UNGUARDED, "pick": (["rack", "robot", "empty"], ["held"])}
NO_ROBOT = {**JAMMING, "unload": (["heating"], ["done", "empty"])}


@pytest.mark.parametrize(
    ("check", "answers", "hint"),
    [
        (section.check_heating, [1324, 336], "inverse proportion"),
        (section.check_heating, [1138, 336], "solve for x"),
        (section.check_heating, [1136, 215], "solve for θ₀"),
        (section.check_heating, ["1136", 336], "one number"),
        (section.check_chain, [0.3, 0.18], "after one minute"),
        (section.check_chain, [0.21, 0.18], "either minute"),
        (section.check_chain, [0.27, 0.375], "one on the rack"),
        (section.check_chain, [0.27, 0.055], "per minute"),
        (section.check_net, [JAMMING], "jams after pick, load, pick."),
        (section.check_net, [NEVER_FREED], "jams after pick, load, unload."),
        (section.check_net, [UNGUARDED], "Two parts"),
        (section.check_net, [NO_ROBOT], "Look again at unload"),
        (section.check_net, [{**JAMMING, "pick": ["rack", "held"]}], "two lists"),
        (section.check_net, ["net"], "Give a dict"),
    ],
)
def test_typical_mistake(check, answers, hint):
    verdict = check(*answers)
    assert verdict.outcome == "wrong"
    assert hint in verdict.remark


def test_whole_degrees_are_enough():
    assert section.check_heating(1136, 336)


def test_another_cure_for_the_jam_is_accepted():
    """Picking may look at the furnace's token and put it back."""
    assert section.check_net({**JAMMING, "pick": (["rack", "robot", "empty"], ["held", "empty"])})
