#!/usr/bin/env bash
# Makes the layout network, vision/models/layout.npz.
#
# Needs:   python -m training art --photos $GINLENS_PHOTOS
# Starts:  from vision/models/layout.npz of commit 3e556c7
# Data:    what the shipped pixel networks find in 8,000 rendered tables (shown twice as often) and
#          in the training photos, and 12,000 simulated tables; 1,000 held-out tables to calibrate on
# Time:    about 70 core-minutes of collecting and 12 of steps, on a CPU
# Result:  last losses of about 0.58 0.18 0.39 0.37 0.05 0.03, a calibration of about [0.74 1.57],
#          and the accuracy in models/README.md. More STEPS on these TABLES only overfit.
set -euo pipefail
work=${WORK:-work}/layout cores=${CORES:-$(getconf _NPROCESSORS_ONLN)}
out=${OUT:-vision/models/layout.npz}
collect=(python -m training.vision.layout.collect --art "${WORK:-work}/art" --cores "$cores")

"${collect[@]}" "$work/tables" --count "${TABLES:-8000}"
"${collect[@]}" "$work/real" --count 0 --photos "${PHOTOS:-$GINLENS_PHOTOS/train}"
"${collect[@]}" "$work/simulated" --simulate --seed 3 --count "${SIMULATED:-12000}"
"${collect[@]}" "$work/held-out" --held-out --seed 7 --count 1000

git show 3e556c7:vision/models/layout.npz >"$work/start.npz"
python -m training.vision.layout.fit "$work"/{simulated,tables,tables,real} --out "$out" \
  --start "$work/start.npz" --members 2 --batch 32 --rate 1e-3 --steps "${STEPS:-4000}" \
  --cores "$cores"
python -m training.vision.layout.calibrate "$work/held-out" --weights "$out"
