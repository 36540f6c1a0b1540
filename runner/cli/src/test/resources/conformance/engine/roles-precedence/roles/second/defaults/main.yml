zero: second
