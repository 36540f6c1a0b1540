tone: second
