"""The long run: `python -m tests.endurance ACTIONS [SEED]`. Prints faults and memory as it goes."""

import faulthandler
import gc
import logging
import sys
import warnings
from pathlib import Path

from tests.environment import HOME  # isort: skip

from PySide6.QtCore import qInstallMessageHandler

from linreg_gui.shell.application import application
from linreg_gui.shell.window import Window
from linreg_gui.theme import Theme
from tests.bench.memory import resident_megabytes
from tests.driver import Driver

from .random_user import RandomUser

ROUND = 1000


class Faults(logging.Handler):
    """Shows each kind of fault once, and saves the experiment that it happened on."""

    def __init__(self, lab):
        super().__init__(logging.ERROR)
        self.lab, self.count, self.seen = lab, 0, set()

    def emit(self, record):
        self.count += 1
        text = self.format(record)
        if (place := tuple(text.splitlines()[-4:-1])) not in self.seen:
            self.seen.add(place)
            experiment = self.lab.experiment
            settings = experiment.model_dump(
                exclude_defaults=True, exclude={"points", "kept", "views"}
            )
            own = experiment.views.get(self.lab.window.view_id)
            print(text, len(experiment.points), settings, own, "", sep="\n", flush=True)


def main(actions, seed=0):
    warnings.simplefilter("error", RuntimeWarning)
    faulthandler.enable()
    application()
    qInstallMessageHandler(lambda _, __, text: "This plugin" in text or logging.error(text))
    lab = Driver(Window(Theme()))
    lab.window.resize(1024, 700)
    lab.window.show()
    lab.settle()
    faults, user = Faults(lab), RandomUser(lab, seed, Path(HOME.name))
    logging.getLogger().addHandler(faults)
    sys.excepthook = lambda *error: logging.error("In %s", lab.window.view_id, exc_info=error)
    for done in range(1, actions + 1):
        faulthandler.dump_traceback_later(120, exit=True)  # a hang
        try:
            user.act()
            if done % ROUND == 0:
                user.undo_everything()
                print(
                    f"{done} actions, {faults.count} faults, {resident_megabytes():.0f} MB, "
                    f"{len(gc.get_objects())} objects",
                    flush=True,
                )
        except Exception:
            sys.excepthook(*sys.exc_info())
    lab.dispose()
    return bool(faults.count)


sys.exit(main(*map(int, sys.argv[1:])))
