#!/usr/bin/env bash
# Makes the occlusion classifier, spotter.*, in $work/occlusion.
#
# Needs:   python -m training art --photos $GINLENS_PHOTOS
# Starts:  from models/spotter.pt of commit 3e556c7
# Data:    220,000 corners of 25,000 rendered fans, rows and melds, each with two to six hidden cards
# Time:    about 25 core-minutes of rendering and 50 of steps, on a CPU, in 10 GB of memory
# Result:  last losses of about 0.19 0.56, and still falling
set -euo pipefail
work=${WORK:-work} cores=${CORES:-$(getconf _NPROCESSORS_ONLN)}
training=(python -m training --work "$work")

mkdir -p "$work/start"
git archive 3e556c7:models | tar -x -C "$work/start"

"${training[@]}" corners "${SCENES:-5000}" --cores "$cores"
"${training[@]}" train --occlusion --out "$work/occlusion" --start-from "$work/start" \
  --steps "${STEPS:-9000}" --batch "${BATCH:-128}" --rate 1.5e-3
"${training[@]}" export "$work/occlusion"
