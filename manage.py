#!/usr/bin/env python
"""The same as the `treemend` command."""

from treemend.cli import main

if __name__ == "__main__":
    main()
