more: more
