format: 1
arms:
  - {name: whole, gc: "marksweep,nursery=256K,major-every=0,incremental=off,lazy=off"}
  - {name: incremental, gc: "marksweep,nursery=256K,major-every=0,lazy=off"}
  - {name: lazy, gc: "marksweep,nursery=256K,major-every=0"}
workloads: pause
metrics: [instructions, peak_pages_bytes, longest_pause_instructions]
seeds: 20
quick:
  workloads: {name: pause, run: "pause,objects=200000,batches=30,batch=20000"}
