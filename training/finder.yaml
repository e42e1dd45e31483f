# One class, the corner index, with keypoints at the centres of its rank and its pip.
# Indices come in a narrow range of sizes, so one head at stride 8 is enough.
nc: 1
kpt_shape: [2, 2]
reg_max: 1 # Only the keypoints are used, so the box branch is kept as small as it can be.
activation: nn.ReLU()
backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 1, C2f, [64, True]]
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 2, C2f, [96, True]]
head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, C2f, [64, True]]
  - [[8], 1, Pose, [nc, kpt_shape]]
