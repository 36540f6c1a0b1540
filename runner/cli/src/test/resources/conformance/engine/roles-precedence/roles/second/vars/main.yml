two: second
