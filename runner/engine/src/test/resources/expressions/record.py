"""Records what ansible-core answers to the cases in the given files, and prints them with those answers.

    python record.py cases/filters-text.tsv > new.tsv

A line is a case, a tab and the answer: JSON, "undefined" or "error". In a case, ⏎ stands for a line break.
A case is a value in a playbook, unless it starts with "when: ", "file: " (a template's text) or "with_NAME: ".
The cases in extras/ also need passlib, netaddr and the collection ansible.utils on PYTHONPATH. Their answers are
those of passlib 1.7.4, netaddr 0.8.0 and ansible.utils 2.10.3.
"""

import json
import os
import pathlib
import sys

HERE = pathlib.Path(__file__).resolve().parent
os.environ.update(TZ="UTC", SITE="orion", HOME="/home/user", ANSIBLE_LOCAL_TEMP="/tmp", ANSIBLE_HOME="/tmp")

from ansible._internal._task import TaskContext
from ansible.errors import AnsibleUndefinedVariable, AnsibleValueOmittedError
from ansible.executor.task_executor import TaskExecutor
from ansible.parsing.dataloader import DataLoader
from ansible.playbook.task import Task
from ansible.plugins.loader import init_plugin_loader
from ansible.template import Templar, trust_as_template

init_plugin_loader()
LOADER = DataLoader()
LOADER.set_basedir(str(HERE))
AUTHORED = LOADER.load(trust_as_template((HERE / "variables.yaml").read_text()))
DATA = json.loads((HERE / "data.json").read_text())
VARIABLES = {**AUTHORED, **DATA, "playbook_dir": str(HERE), "ansible_search_path": [str(HERE)]}


def loop(lookup, terms, templar):
    task = Task()
    task._loader, task.action, task.loop_with = LOADER, "debug", lookup
    task.get_search_path = lambda: [str(HERE)]
    task.loop = LOADER.load(trust_as_template(terms))
    executor = TaskExecutor.__new__(TaskExecutor)
    executor._task, executor._loader, executor._job_vars = task, LOADER, templar.available_variables
    executor._task_templar = templar._engine
    with TaskContext(task):
        return executor._get_loop_items()


def evaluate(case):
    templar = Templar(loader=LOADER, variables=dict(VARIABLES))
    kind, _, text = case.partition(": ")
    if kind == "when":
        return templar.evaluate_conditional(trust_as_template(text))
    if kind == "file":
        templar = templar.copy_with_new_env(searchpath=[str(HERE / "templates")])
        result = templar.template(trust_as_template(text), escape_backslashes=False)
        return "" if result is None else str(result)
    if kind.startswith("with_"):
        return loop(kind.removeprefix("with_"), text, templar)
    return templar.template(trust_as_template(case))


def answer(case):
    try:
        return json.dumps(evaluate(case.replace("⏎", "\n")), ensure_ascii=False).replace(str(HERE), "HERE")
    except AnsibleValueOmittedError:
        return "error" if case.startswith("when: ") else "omitted"
    except AnsibleUndefinedVariable:
        return "undefined"
    except Exception:
        return "error"


for name in sys.argv[1:]:
    for line in pathlib.Path(name).read_text().splitlines():
        case = line.partition("\t")[0]
        print(f"{case}\t{answer(case)}")
