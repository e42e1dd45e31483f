"""Makes the models: art, rendered scenes, training and export. See docs/training.md."""

import os

# Ultralytics reads these when it is first imported.
os.environ["YOLO_OFFLINE"] = "1"
os.environ["YOLO_AUTOINSTALL"] = "false"
os.environ.setdefault("YOLO_VERBOSE", "false")
