"""What the laptop needs from template.yaml, which moto cannot deploy: the definition and its handlers."""

import runpy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from masthead.lambdas import Handler

STATE_MACHINE = "Week"


class _Loader(yaml.SafeLoader):
    """Reads CloudFormation's short tags as their long forms."""


def _intrinsic(loader: yaml.SafeLoader, tag: str, node: yaml.Node) -> dict[str, Any]:
    name = tag if tag in ("Ref", "Condition") else f"Fn::{tag}"
    if isinstance(node, yaml.SequenceNode):
        return {name: loader.construct_sequence(node, deep=True)}
    if isinstance(node, yaml.MappingNode):
        return {name: loader.construct_mapping(node, deep=True)}
    return {name: node.value.split(".", 1) if tag == "GetAtt" else node.value}


_Loader.add_multi_constructor("!", _intrinsic)


def read_template(root: Path) -> dict[str, Any]:
    template: dict[str, Any] = yaml.load((root / "template.yaml").read_text(encoding="utf-8"), _Loader)
    return template


@dataclass(frozen=True)
class Deployment:
    definition: str  # the ASL, naming each function by its logical id
    handlers: dict[str, Handler]  # by logical id


def deployment(root: Path) -> Deployment:
    resources = read_template(root)["Resources"]
    machine = resources[STATE_MACHINE]["Properties"]
    definition = (root / machine["DefinitionUri"]).read_text(encoding="utf-8")
    handlers = {}
    for placeholder, value in machine["DefinitionSubstitutions"].items():
        function = value["Fn::GetAtt"][0]
        definition = definition.replace(f"${{{placeholder}}}", function)
        handlers[function] = load_handler(root / resources[function]["Properties"]["CodeUri"])
    return Deployment(definition, handlers)


def load_handler(folder: Path) -> Handler:
    handler: Handler = runpy.run_path(str(folder / "app.py"))["handler"]
    return handler
