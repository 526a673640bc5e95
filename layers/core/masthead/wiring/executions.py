"""The thing that starts executions."""

from masthead.ports import Executions


def executions(state_machine: str) -> Executions:
    import boto3

    from masthead.adapters.aws.step_functions import StepFunctions

    return StepFunctions(boto3.client("stepfunctions", region_name=state_machine.split(":")[3]), state_machine)
