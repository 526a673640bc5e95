# Sourced by the other scripts: installs the tools, and keeps them away from any account, model or telemetry.

heading() { printf '\n== %s\n' "$1"; }

unset PYTHONPATH "${!AWS_@}" "${!ANTHROPIC_@}" "${!OPENAI_@}" "${!MASTHEAD_@}"
export CI=true SAM_CLI_TELEMETRY=0 PIP_DISABLE_PIP_VERSION_CHECK=1
export AWS_ACCESS_KEY_ID=testing AWS_SECRET_ACCESS_KEY=testing AWS_DEFAULT_REGION=us-east-1
export AWS_CONFIG_FILE=/dev/null AWS_SHARED_CREDENTIALS_FILE=/dev/null AWS_EC2_METADATA_DISABLED=true
export ANTHROPIC_BASE_URL=http://127.0.0.1:9

# A command, and the Debian packages to install if it is missing.
need() {
  command -v "$1" >/dev/null && return
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${@:2}" >/dev/null
}

TOOLS=${TOOLS:-$PWD/.venv/tools}
if ! cmp -s requirements/tools.txt "$TOOLS/installed.txt"; then
  python3 -m venv --clear "$TOOLS"
  "$TOOLS/bin/pip" install -qq --no-deps --requirement requirements/tools.txt
  mkdir "$TOOLS/path"
  ln -s "$TOOLS"/bin/{sam,statelint,uv} "$TOOLS/path"
  cp requirements/tools.txt "$TOOLS/installed.txt"
fi
export PATH=$TOOLS/path:$PATH

# Lambda's Python compiles the layer's bytecode.
lambda_python() {
  for candidate in python3.13 "${PYENV_ROOT:-$HOME/.pyenv}"/versions/3.13*/bin/python3.13 "$TOOLS/lambda/bin/python"; do
    "$candidate" -c 'import sys; print(sys.executable)' 2>/dev/null && return
  done
  micromamba create --quiet --yes --prefix "$TOOLS/lambda" --channel conda-forge python=3.13 >&2 &&
    echo "$TOOLS/lambda/bin/python"
}
LAMBDA_PYTHON=$(lambda_python)
export LAMBDA_PYTHON

SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
