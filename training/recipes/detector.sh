#!/usr/bin/env bash
# Makes the detector and the classifier, finder.* and reader.*, in $work/detector.
#
# Needs:   python -m training art --photos $GINLENS_PHOTOS
# Starts:  from models/finder.pt and models/reader.pt of commit 8321efc
# Data:    3,750 rendered windows, and 2 windows from each photo in $GINLENS_PHOTOS/train
# Time:    about 15 core-minutes of rendering and 20 of steps, on a CPU
# Result:  last losses of about 0.7 2.1 0.6 1.0 0.4 1.1 for the detector. So short a run teaches it
#          the regions and makes the rest a little worse, so it is averaged with its start. The
#          classifier gains nothing, and stays as it started. With a GPU, raise SCENES and STEPS.
set -euo pipefail
work=${WORK:-work} cores=${CORES:-$(getconf _NPROCESSORS_ONLN)}
training=(python -m training --work "$work")

mkdir -p "$work/detector"
git archive 8321efc:models finder.{pt,onnx} reader.{pt,onnx} | tar -x -C "$work/detector"

"${training[@]}" scenes "${SCENES:-3750}" --cores "$cores"
"${training[@]}" real "${PHOTOS:-$GINLENS_PHOTOS/train}" --models "$work/detector" --windows 2 \
  --cores "$cores"
"${training[@]}" train --out "$work/trained" --start-from "$work/detector" \
  --steps "${STEPS:-1100}" --batch "${BATCH:-12}" --rate 5e-4
"${training[@]}" average "$work/detector" "$work/trained" --share 0.6
"${training[@]}" export "$work/detector"
