"""Faults in the forms that CI systems read."""

import os
import re
from collections.abc import Sequence
from xml.etree import ElementTree

from grader.errors import Fault

_IN_MESSAGES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTIES = _IN_MESSAGES | str.maketrans({":": "%3A", ",": "%2C"})
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def annotation(fault: Fault, workspace: str) -> str:
    """A GitHub Actions command. Its path counts from the repository's root."""
    file = os.path.relpath(fault.file, workspace).replace(os.sep, "/").translate(_IN_PROPERTIES)
    return (
        f"::{fault.severity} file={file},line={fault.line},col={fault.column}::{fault.message.translate(_IN_MESSAGES)}"
    )


def junit(files: Sequence[str], failing: Sequence[Fault], passing: Sequence[Fault]) -> bytes:
    """One test case for each file."""
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", name="grader validate")
    names = list(dict.fromkeys([*files, *(fault.file for fault in failing)]))
    for name in names:
        case = ElementTree.SubElement(suite, "testcase", classname="grader", name=_xml(name), file=_xml(name))
        if own := [fault for fault in failing if fault.file == name]:
            case.set("line", str(own[0].line))
            ElementTree.SubElement(case, "failure", message=_xml(own[0].message)).text = _xml("\n".join(map(str, own)))
        if own := [fault for fault in passing if fault.file == name]:
            ElementTree.SubElement(case, "system-out").text = _xml("\n".join(map(str, own)))
    for element in (root, suite):
        element.attrib |= {
            "tests": str(len(names)),
            "failures": str(len({fault.file for fault in failing})),
            "errors": "0",
        }
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return document


def _xml(text: str) -> str:
    return _NOT_XML.sub("?", text)
