import sys

from thirteen_qt.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
