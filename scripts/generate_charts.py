#!/usr/bin/env python3
"""Make the charts. This is `pushfold charts`, and takes the same arguments."""

import sys

from pushfold.cli import main

if __name__ == "__main__":
    sys.argv.insert(1, "charts")
    main()
