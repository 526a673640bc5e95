"""A stack's alarms, and whether anybody would hear of them."""

from dataclasses import dataclass

import boto3
from botocore.exceptions import BotoCoreError, ClientError

from masthead.domain.errors import Outage


@dataclass(frozen=True)
class Alarms:
    ringing: dict[str, str]  # descriptions, by name
    listeners: int  # confirmed subscriptions to the alarms' topic


def alarms(stack: str) -> Alarms:
    try:
        found = boto3.client("cloudwatch").describe_alarms(AlarmNamePrefix=f"{stack}.")["MetricAlarms"]
        sns = boto3.client("sns")
        subscriptions = [
            subscription["SubscriptionArn"]
            for topic in {action for alarm in found for action in alarm["AlarmActions"] if ":sns:" in action}
            for subscription in sns.list_subscriptions_by_topic(TopicArn=topic)["Subscriptions"]
        ]
    except (BotoCoreError, ClientError) as error:
        raise Outage(f"The alarms could not be read: {error}. Check what your AWS identity may do.") from error
    ringing = {alarm["AlarmName"]: alarm["AlarmDescription"] for alarm in found if alarm["StateValue"] == "ALARM"}
    return Alarms(ringing, sum(arn.startswith("arn:") for arn in subscriptions))
