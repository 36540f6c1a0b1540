two: first
three: first
