#!/usr/bin/env bash
# Makes the occlusion classifier, spotter.*, in $work/occlusion.
#
# Needs:   python -m training art --photos $GINLENS_PHOTOS
# Starts:  from models/spotter.pt of commit 8321efc
# Data:    the corners of 10,000 rendered fans, rows and melds, each with two to five hidden cards
# Time:    about 15 core-minutes of rendering and 15 of steps, on a CPU
# Result:  last losses of about 0.17 1.19
set -euo pipefail
work=${WORK:-work} cores=${CORES:-$(getconf _NPROCESSORS_ONLN)}
training=(python -m training --work "$work")

mkdir -p "$work/start"
git archive 8321efc:models | tar -x -C "$work/start"

"${training[@]}" corners "${SCENES:-2000}" --cores "$cores"
"${training[@]}" train --occlusion --out "$work/occlusion" --start-from "$work/start" \
  --steps "${STEPS:-3500}" --batch "${BATCH:-128}" --rate 1e-3
"${training[@]}" export "$work/occlusion"
