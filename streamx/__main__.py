import sys

from streamx.cli.main import entry_point

sys.exit(entry_point())
