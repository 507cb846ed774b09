"""Both of the bundle's programs start here, and each knows itself by its name."""

import os
import sys
from pathlib import Path

from linreg_gui.shell import commands, launcher

if os.environ.pop("LINREG_PROGRAM", Path(sys.executable).stem).lower() == "linreg":
    sys.exit(commands.main())
launcher.main()
