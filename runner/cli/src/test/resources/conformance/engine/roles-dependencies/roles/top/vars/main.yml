top_var: top
tone: top var
