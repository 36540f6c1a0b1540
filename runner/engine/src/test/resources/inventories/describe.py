"""Prints what ansible-core makes of an inventory and some patterns: describe.py SOURCE PATTERN..."""

import json
import sys

from ansible.inventory.manager import InventoryManager
from ansible.parsing.dataloader import DataLoader
from ansible.plugins.loader import init_plugin_loader
from ansible.vars.manager import VariableManager

OF_THE_RUN = {"ansible_config_file", "ansible_facts", "ansible_playbook_python", "ansible_version", "groups", "playbook_dir"}

init_plugin_loader()
loader = DataLoader()
inventory = InventoryManager(loader, [sys.argv[1]])
description = {f"group {name}": hosts for name, hosts in inventory.get_groups_dict().items()}
for host in inventory.get_hosts():
    variables = VariableManager(loader, inventory).get_vars(host=host, include_hostvars=False)
    description[f"host {host.name}"] = {name: value for name, value in variables.items() if name not in OF_THE_RUN}
for pattern in sys.argv[2:]:
    description[f"pattern {pattern}"] = [host.name for host in inventory.get_hosts(pattern)]
print(json.dumps(description))
