"""Import this first: it needs no display, and leaves the user's settings and log untouched."""

import os
import sys
import tempfile

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
HOME = tempfile.TemporaryDirectory(prefix="linreg-tests-")
os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = HOME.name

if sys.platform != "linux":  # only there does Qt go by those two variables
    from PySide6.QtCore import QSettings, QStandardPaths

    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, HOME.name)
    QStandardPaths.setTestModeEnabled(True)
