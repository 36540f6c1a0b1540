shade: beside the inventory
