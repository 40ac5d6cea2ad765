"""Whatever a release let people name still exists: its flags, its Python names and its protobuf fields.

freeze.py read flags.json from each command's --help, and copied python/ and proto/ from the release's checkout.
"""
import sys
import tempfile
import unittest
from pathlib import Path

from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field
from google.protobuf.descriptor_pb2 import FileDescriptorSet

from support import HERE, ROOT, FrozenTest, execute, flags_of, load

RELEASE = FrozenTest.release


def words_of(command, flags):
    return {f"{command} {flag} {choice}".strip() for flag in flags for choice in ["", *flags[flag]]}


def python_names(sdk):
    return set(execute(sys.executable, HERE / "public_names.py", sdk).stdout.splitlines())


def declarations(scope, messages, enums):
    for enum in enums:
        yield from (f"{scope}.{enum.name}.{value.name} = {value.number}" for value in enum.value)
    for message in messages:
        name = f"{scope}.{message.name}"
        yield name
        for field in message.field:
            kind = f"{Field.Label.Name(field.label)} {field.type_name or Field.Type.Name(field.type)}"
            group = f" in {message.oneof_decl[field.oneof_index].name}" if field.HasField("oneof_index") else ""
            yield f"{name}.{field.name} = {field.number}: {kind}{group}"
        yield from declarations(name, message.nested_type, message.enum_type)


def protocol(folder):
    """A line for each message, field, enum value and method. It begins with the file, by which people import it."""
    with tempfile.NamedTemporaryFile() as out:
        execute("protoc", "-I", folder, f"--descriptor_set_out={out.name}", *folder.rglob("*.proto"))
        files = FileDescriptorSet.FromString(Path(out.name).read_bytes()).file
    lines = set()
    for file in files:
        scope = f"{file.name}: {file.package}"
        lines.update(declarations(scope, file.message_type, file.enum_type))
        lines.update(f"{scope}.{service.name}.{method.name}({method.input_type}, stream={method.client_streaming}): "
                     f"{method.output_type}, stream={method.server_streaming}"
                     for service in file.service for method in service.method)
    return lines


class Interfaces(unittest.TestCase):
    def assert_none_lost(self, then, now):
        self.assertTrue(then)
        self.assertEqual(sorted(then - now), [])

    def test_every_command_keeps_its_flags_and_their_choices(self):
        commands = load(RELEASE / "flags.json")
        self.assert_none_lost({word for command in commands for word in words_of(command, commands[command])},
                              {word for command in commands for word in words_of(command, flags_of(command))})

    def test_the_python_sdk_keeps_its_public_names(self):
        self.assert_none_lost(python_names(RELEASE / "python"), python_names(ROOT / "sdk/python"))

    def test_every_protobuf_field_keeps_its_number_and_type(self):
        self.assert_none_lost(protocol(RELEASE / "proto"), protocol(ROOT / "proto"))
