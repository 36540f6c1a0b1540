inventoried: group
