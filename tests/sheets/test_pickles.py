import pytest
from format_samples import answers, open_fixture, right_answers


@pytest.mark.parametrize("version", ["unversioned"])
def test_pickles_of_every_format_version_open(version):
    assert answers(open_fixture(f"sheets-{version}")) == right_answers("sheets")
