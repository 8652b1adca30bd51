"""Has eba-xbridge read a filing, without converting it, and prints how many facts it found."""

import os
import sys

from xbridge.api import load_instance

print(len(load_instance(sys.argv[1]).facts), flush=True)
# Freeing the tree is no part of reading it.
os._exit(0)
