import pytest
from tilewright.interpreter import load
from tilewright.interpreter.tools.verify.conformance import conformance
from tilewright.interpreter.tools.verify.trial import Effort

from support import playable_names

# The first game has the variant's own options and players; the others have drawn ones.
EFFORT = Effort(games=3, spacing=3, breadth=3, repeated=20)


@pytest.mark.parametrize("name", playable_names())
def test_the_variant_conforms(name):
    report = conformance(load(name), EFFORT, seed=sum(name.encode()))
    assert report.failure is None, str(report.failure)
    assert report.games == EFFORT.games
    assert report.moves > 0
