# Sourced by the other scripts: installs the tools, and keeps them away from any account, model or telemetry.

heading() { printf '\n== %s\n' "$1"; }

unset PYTHONPATH "${!AWS_@}" "${!ANTHROPIC_@}" "${!OPENAI_@}" "${!MASTHEAD_@}"
export CI=true SAM_CLI_TELEMETRY=0 PIP_DISABLE_PIP_VERSION_CHECK=1
export AWS_ACCESS_KEY_ID=testing AWS_SECRET_ACCESS_KEY=testing AWS_DEFAULT_REGION=us-east-1
export AWS_CONFIG_FILE=/dev/null AWS_SHARED_CREDENTIALS_FILE=/dev/null AWS_EC2_METADATA_DISABLED=true
export ANTHROPIC_BASE_URL=http://127.0.0.1:9

if ! command -v chromium >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
fi
