"""The command line."""

import os

# numpy's matrices are small here, and its threads would only fight the other workers for their cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
