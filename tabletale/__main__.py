"""`python -m tabletale`."""

import sys

if __name__ == "__main__":
    try:
        from tabletale.cli.main import main
    except KeyboardInterrupt:  # On a first run, the imports take seconds.
        sys.exit(130)
    main()
