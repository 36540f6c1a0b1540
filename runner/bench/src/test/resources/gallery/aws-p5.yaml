# Four EFA adapters for each GPU.
guest: Amazon EC2
variables: {size: p5.48xlarge}
gpus: {id: "2330", at: "0000:{53,64,75,86,97,a8,b9,ca}:00.0"}
adapters:
  - {names: "rdmap{79..82}s0 rdmap{96..99}s0 rdmap{113..116}s0 rdmap{130..133}s0 rdmap{147..150}s0 rdmap{164..167}s0
       rdmap{181..184}s0 rdmap{198..201}s0",
     at: "0000:{4f,50,51,52,60,61,62,63,71,72,73,74,82,83,84,85,93,94,95,96,a4,a5,a6,a7,b5,b6,b7,b8,c6,c7,c8,c9}:00.0",
     driver: efa, layer: Unknown, rate: 100 Gb/sec (4X EDR)}
reading:
  rails: rdmap{79..82}s0 rdmap{96..99}s0 rdmap{113..116}s0 rdmap{130..133}s0 rdmap{147..150}s0 rdmap{164..167}s0
    rdmap{181..184}s0 rdmap{198..201}s0
  kind: EFA
  reaches: 96 Gb/s
