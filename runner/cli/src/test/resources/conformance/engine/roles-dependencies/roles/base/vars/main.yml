tone: base var
