flavour: own
