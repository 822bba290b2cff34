import pytest
from support.furniture import entry_of
from support.samples import sample
from support.sheets import Form, address


@pytest.fixture
def entry(teacher):
    return entry_of(teacher, sample())


@pytest.fixture
def form(as_teacher, entry):
    return lambda page, *arguments: Form(as_teacher, address(entry, page, *arguments))
