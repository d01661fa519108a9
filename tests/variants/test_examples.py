import pytest
from tilewright.dsl.lowering import lower, lower_example
from tilewright.dsl.modules import loader
from tilewright.dsl.modules.merge import merge
from tilewright.interpreter.tools.verify.examples import Run

from support import playable_names


@pytest.mark.parametrize("name", [*playable_names(), "riski"])
def test_the_examples_in_the_file_pass(name):
    merged = merge(loader.load(name))
    assert lower(merged).moves
    main = merged.stack.main
    runs = [Run(lower_example(merged, example, main)) for example in main.file.examples]
    failures = [str(run.failure) for run in runs if run.failure]
    assert not failures, "\n\n".join(failures)
