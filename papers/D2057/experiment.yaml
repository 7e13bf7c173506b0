format: 1
arms:
  - {name: plain, gc: minor, plain-seal: true}
  - {name: ordered, gc: minor}
prelude: pi-prelude
workloads:
  - {name: one declaration, run: session.js}
  - {name: "1000 records", run: "session.js,records=1000"}
  - {name: "5000 names", run: "session.js,names=5000"}
seeds: 24
perturbation: pad
