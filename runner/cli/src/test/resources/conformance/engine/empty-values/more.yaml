mtu: 9000
