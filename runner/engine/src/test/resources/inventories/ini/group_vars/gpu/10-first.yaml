driver: 550
