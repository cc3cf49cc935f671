import pytest

from grader.errors import Unreadable
from grader.platforms import read_roster
from grader.submissions.people import Person, Register
from tests.packing import workbook

PLAIN = 'Name,Student ID\n"Doe, Zoë",0429\nBo Sample,17\n'


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode(),
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace("\n", "\r\n").encode("cp1252"),
        "Name\tStudent ID\nDoe, Zoë\t0429\nBo Sample\t17\n".encode("utf-16"),
        "sep=;\nName;Student ID\nDoe, Zoë;0429\n;\nBo Sample;17\n".encode(),
        ("Class list, spring\n\n" + PLAIN).encode(),
        ' STUDENT_ID , name \n="0429", "Doe, Zoë"\n17.0,Bo Sample\n'.encode(),
        workbook([["Class list"], [], ["Name", "Student ID"], ["Doe, Zoë", 429], ["Bo Sample", 17.0]], {"B4": "0000"}),
    ],
    ids=range(8),
)
def test_a_roster_reads_the_same_however_it_was_saved(data):
    people = read_roster(data, "class.csv").people
    assert [(person.name, person.number) for person in people] == [("Doe, Zoë", "0429"), ("Bo Sample", "17")]


@pytest.mark.parametrize(
    ("text", "platform", "id"),
    [
        (
            'Student,ID,Section,HW (1)\n    Points Possible,,,6\n"Doe, Jane",47,A,\n"Student, Test",9,A,\n',
            "Canvas",
            "47",
        ),
        ("Identifier,Full name,Grade\nParticipant 47,Jane Doe,\n", "Moodle", "47"),
        ("ID,Vollständiger Name,Bewertung,Bestwertung\nTeilnehmer/in47,Jane Doe,,6\n", "Moodle", "47"),
        ("Name,Vorname,ID\nDoe,Jane,47\n", "", ""),
    ],
)
def test_only_a_platforms_own_export_gives_its_ids(text, platform, id):
    [person] = read_roster(text.encode(), "class.csv").people
    assert (person.platform, person.id, set(person.name.replace(",", "").split())) == (platform, id, {"Jane", "Doe"})


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Jane Doe\nBo Sample\n", "no header row"),
        (b"Name\n", "no students"),
        (b"Name,ID\nDoe, Jane,4\n", "row 2 has more cells"),
        (b'Name,ID\n"Jane,4\nBo,5\n', "line 2 opens a quote"),
        (b"PK\3\4 broken", "not an Excel workbook"),
    ],
)
def test_a_faulty_roster_names_the_cause(data, message):
    with pytest.raises(Unreadable, match=f"class.csv: .*{message}"):
        read_roster(data, "class.csv")


@pytest.mark.parametrize(
    ("written", "found"),
    [
        ("zoe muller", 1),
        ("Mueller, Zoë", 1),
        ("Z. M. <ZOE@example.org>", 1),
        ("0429", 1),
        ("429", 0),
        ("Zoe Miller", 0),
        ("Zoë", 0),
        ("Sam Sample", 2),
    ],
)
def test_a_name_is_matched_but_never_guessed(written, found):
    register = Register()
    zoe = Person("Zoë Müller", email="zoe@example.org", number="0429")
    register.link([zoe, Person("Sam Sample"), Person("Sam Sample")])
    assert len(register.find(written)) == found


def test_two_namesakes_are_not_both_linked_to_one_row():
    register = Register()
    listed = register.add(Person("Sam Sample", listed=True))
    linked = register.link([Person("Sam Sample", "Moodle", "1"), Person("Sam Sample", "Moodle", "2")])
    assert listed not in linked.values() and len(register.people) == 3
