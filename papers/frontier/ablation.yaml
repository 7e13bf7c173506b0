format: 1
arms:
  - frontier
  - {name: no-promotion, gc: "frontier,promote=off"}
  - {name: no-sweep, gc: "frontier,sweep=off"}
  - {name: no-barrier, gc: "frontier,barrier=never"}
  - {name: owned-barrier, gc: "frontier,barrier=always"}
  - {name: no-work-headroom, gc: "frontier,work-headroom=1000,old-headroom=1,least-headroom=1G"}
  - {name: no-kept-room, gc: "frontier,keep-room=off"}
  - {name: djs-capacity, gc: "frontier,capacity-growth=2,capacity-stop=on,slack=start"}
  - {name: minor-with-capacity, gc: "minor,capacity-growth=1.03,capacity-stop=off,slack=lazy"}
  - none
workloads:
  - object-alloc
  - jsonh
  - json-replacer
  - strbuild
  - {name: pi-like, run: "pi-like,rounds=50"}
  - {name: gcbench, run: "gcbench,depth=13,doubles=62500"}
  - {name: cycles, run: "cycles,rings=20000"}
  - {name: splay, run: "splay,nodes=1000,rounds=30"}
  - {name: fragment, run: "fragment,elements=50000"}
first-seed: 4000
seeds: 10
quick: {workloads: [object-alloc, jsonh]}
