#!/usr/bin/env bash
# Makes solver/advice/engine/weights.npz, in work/adviser/. docs/self-play.md has the method, the
# time that it takes and the results to expect. Further arguments override these.
set -eu
mkdir -p work/adviser
git show cecb67d:solver/advice/engine/weights.npz >work/adviser/start.npz
python -m training playing --start-from work/adviser/start.npz --out work/adviser/weights.npz \
    --tables 4096 --rollouts 320 --rate 4e-4 "$@"
