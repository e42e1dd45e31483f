import sys

from ginlens.cli import main

sys.exit(main())
