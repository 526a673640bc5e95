"""What a deployed stack says about itself."""

import boto3
from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError, NoRegionError, ProfileNotFound

from masthead.domain.errors import MastheadError

_EXPIRED = ("ExpiredToken", "InvalidClientTokenId", "SignatureDoesNotMatch")


def outputs(stack: str) -> dict[str, str]:
    try:
        client = boto3.client("cloudformation")
        found = client.describe_stacks(StackName=stack)["Stacks"][0]
    except NoRegionError as error:
        raise MastheadError("No AWS region is set. Set AWS_DEFAULT_REGION, or run `aws configure`.") from error
    except NoCredentialsError as error:
        raise MastheadError("There are no AWS credentials. Run `aws login`, or set AWS_PROFILE.") from error
    except ProfileNotFound as error:
        raise MastheadError(f"{error}. Correct AWS_PROFILE, or run `aws configure`.") from error
    except BotoCoreError as error:
        raise MastheadError(f"AWS could not be reached: {error}. Check the connection and your sign-in.") from error
    except ClientError as error:
        raise _refusal(error, stack, client.meta.region_name) from error
    if not found.get("Outputs"):
        raise MastheadError(f"The stack {stack} is {found['StackStatus']} and has no outputs. Run `sam deploy`.")
    return {output["OutputKey"]: output["OutputValue"] for output in found["Outputs"]}


def _refusal(error: ClientError, stack: str, region: str) -> MastheadError:
    code = error.response["Error"]["Code"]
    if code == "ValidationError":
        return MastheadError(
            f"There is no stack {stack} in {region}. Check the name and AWS_DEFAULT_REGION, or run `sam deploy`."
        )
    if code in _EXPIRED:
        return MastheadError("AWS refused the credentials, which are wrong or have expired. Sign in again.")
    return MastheadError(f"The stack {stack} could not be read: {error}. Check what your AWS identity may do.")
