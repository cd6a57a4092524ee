import sys

from streamx.cli.main import main

sys.exit(main())
