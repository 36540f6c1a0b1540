zero: first
one: default
inventoried: default
