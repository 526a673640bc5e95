"""template.yaml as CloudFormation would see it: after SAM's own transform, with every reference resolved."""

import re
from copy import deepcopy
from fnmatch import fnmatchcase
from functools import cache

from samtranslator.parser.parser import Parser
from samtranslator.translator.translator import Translator

from masthead import project
from masthead.local.template import read_template

STACK, REGION, ACCOUNT = "masthead", "us-east-1", "123456789012"
WITH_SLACK = {"SlackChannel": "C0NEWSROOM", "SlackCurators": "U0CURATOR1"}

_PSEUDO = {"StackName": STACK, "Region": REGION, "AccountId": ACCOUNT, "Partition": "aws", "URLSuffix": "aws.invalid"}
_LOCAL_FILES = ("CodeUri", "ContentUri", "DefinitionUri")


def arn(service, resource):
    return f"arn:aws:{service}:{'' if service == 'iam' else REGION}:{ACCOUNT}:{resource}"


def listed(value):
    return value if isinstance(value, list) else [value]


@cache
def source():
    return read_template(project.ROOT)


@cache
def transformed():
    template = deepcopy(source())
    for resource in template["Resources"].values():
        properties = resource.get("Properties", {})
        properties.update({key: "s3://bucket/key" for key in _LOCAL_FILES if key in properties})
    return Translator({}, Parser()).translate(template, {})


class Stack:
    """A resource's name is its logical id, unless the template gives it one."""

    def __init__(self, **parameters):
        self._template = transformed()
        defaults = {name: str(parameter["Default"]) for name, parameter in self._template["Parameters"].items()}
        self._values = defaults | parameters | {f"AWS::{name}": value for name, value in _PSEUDO.items()}
        self.resources = {name: found for name, found in self._template["Resources"].items() if self._exists(found)}

    @property
    def outputs(self):
        outputs = self._template["Outputs"].items()
        return {name: self._resolved(output["Value"]) for name, output in outputs if self._exists(output)}

    def properties(self, name):
        return self._resolved(self.resources[name].get("Properties", {}))

    def of_type(self, kind):
        return {name: self.properties(name) for name, found in self.resources.items() if found["Type"] == kind}

    def name(self, resource):
        if self.resources[resource]["Type"] == "AWS::ApiGatewayV2::Api":
            return resource.lower()  # its id is part of a host's name
        properties = self.resources[resource].get("Properties", {})
        return self._resolved(properties.get("FunctionName") or properties.get("StateMachineName") or resource)

    def statements(self, role):
        """What the template grants. AWS's own policy for writing logs is left out."""
        properties = self.properties(role)
        attached = [self.properties(name) for name in properties.get("ManagedPolicyArns", []) if name in self.resources]
        policies = properties.get("Policies", []) + attached
        return [statement for policy in policies for statement in policy["PolicyDocument"]["Statement"]]

    def allows(self, role, action, resource):
        return any(
            statement["Effect"] == "Allow"
            and action in listed(statement["Action"])
            and any(fnmatchcase(resource, pattern) for pattern in listed(statement["Resource"]))
            for statement in self.statements(role)
        )

    def _exists(self, entry):
        return "Condition" not in entry or self._resolved(self._template["Conditions"][entry["Condition"]])

    def _resolved(self, value):
        match value:
            case {"Ref": "AWS::NoValue"}:
                return None
            case {"Ref": name}:
                return self._reference(name)
            case {"Fn::GetAtt": [name, attribute]}:
                return self._arn(name) if attribute == "Arn" else self.name(name)
            case {"Fn::Sub": str(text)} | {"Fn::Sub": [text, _]}:
                own = self._resolved(value["Fn::Sub"][1]) if isinstance(value["Fn::Sub"], list) else {}
                return re.sub(r"\$\{(.+?)\}", lambda found: own.get(found[1]) or self._sub(found[1]), text)
            case {"Fn::If": [condition, then, otherwise]}:
                return self._resolved(then if self._exists({"Condition": condition}) else otherwise)
            case {"Fn::Not": [inner]}:
                return not self._resolved(inner)
            case {"Fn::Equals": [one, other]}:
                return self._resolved(one) == self._resolved(other)
            case dict():
                return {key: self._resolved(inner) for key, inner in value.items()}
            case list():
                return [found for found in map(self._resolved, value) if found is not None]
        return value

    def _sub(self, name):
        return self._resolved({"Fn::GetAtt": name.split(".")} if "." in name else {"Ref": name})

    def _reference(self, name):
        if name in self._values:
            return self._values[name]
        is_machine = self.resources[name]["Type"] == "AWS::StepFunctions::StateMachine"
        return self._arn(name) if is_machine else self.name(name)

    def _arn(self, name):
        service, prefix = {
            "AWS::DynamoDB::Table": ("dynamodb", "table/"),
            "AWS::IAM::Role": ("iam", "role/"),
            "AWS::Lambda::Function": ("lambda", "function:"),
            "AWS::SQS::Queue": ("sqs", ""),
            "AWS::StepFunctions::StateMachine": ("states", "stateMachine:"),
        }[self.resources[name]["Type"]]
        return arn(service, prefix + self.name(name))
