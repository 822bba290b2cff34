import pytest
from support.classes import assign, class_of
from support.furniture import client_of, entry_of, person, published
from support.samples import sample


@pytest.fixture
def student(db):
    return person("student", "student")


@pytest.fixture
def as_student(student):
    return client_of(student)


@pytest.fixture
def classroom(teacher, student):
    return class_of(teacher, student)


@pytest.fixture
def member(classroom, student):
    return classroom.members.get(student=student)


@pytest.fixture
def version(teacher):
    return published(entry_of(teacher, sample()))


@pytest.fixture
def assignment(classroom, version):
    return assign(classroom, version)
