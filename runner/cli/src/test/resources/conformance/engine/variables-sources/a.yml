own: of a
