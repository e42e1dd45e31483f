#!/usr/bin/env bash
# Makes the layout network, vision/models/layout.npz.
#
# Needs:   python -m training art --photos $GINLENS_PHOTOS
# Starts:  from vision/models/layout.npz of commit 78c5ae2
# Data:    what the shipped pixel networks find in 12,000 rendered tables and in the training
#          photos, and 8,000 simulated tables; 1,000 held-out tables to calibrate on
# Time:    about 60 core-minutes of collecting and 25 of training, on an AMD EPYC
# Result:  last losses of about 0.57 0.18 0.38 0.39 0.07 0.03, a calibration of about [0.83 1.73],
#          and the accuracy in models/README.md.
set -euo pipefail
work=${WORK:-work}/layout cores=${CORES:-$(getconf _NPROCESSORS_ONLN)}
out=${OUT:-vision/models/layout.npz}
collect=(python -m training.vision.layout.collect --art "${WORK:-work}/art" --cores "$cores")

"${collect[@]}" "$work/tables" --seed 2 --count "${TABLES:-12000}"
"${collect[@]}" "$work/real" --count 0 --photos "${PHOTOS:-$GINLENS_PHOTOS/train}"
"${collect[@]}" "$work/simulated" --simulate --seed 4 --count "${SIMULATED:-8000}"
"${collect[@]}" "$work/held-out" --held-out --seed 7 --count 1000

git show 78c5ae2:vision/models/layout.npz >"$work/start.npz"
python -m training.vision.layout.fit "$work"/{simulated,tables,real} --out "$out" \
  --start "$work/start.npz" --members 2 --batch 32 --rate 1e-3 --steps "${STEPS:-10000}" \
  --cores "$cores"
python -m training.vision.layout.calibrate "$work/held-out" --weights "$out"
