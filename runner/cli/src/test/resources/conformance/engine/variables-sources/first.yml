shade: first
tone: first
