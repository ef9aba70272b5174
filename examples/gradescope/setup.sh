#!/bin/bash
# Gradescope runs this once, as root, when it builds the autograder.
# Zip it with run_autograder, your assignment.toml and the Linux wheel.
set -euo pipefail

cd "${AUTOGRADER:-/autograder}"
apt-get update
# Add default-jdk-headless, mono-mcs or fp-compiler if the class writes Java, C# or Pascal.
DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-pip gcc g++
python3 -m pip install --no-index --find-links source --target tools scoresheet
# The log of the build then says which languages work, and whether there is a sandbox.
tools/bin/scoresheet doctor
