format: 1
arms:
  - minor
  - {name: eager, gc: "genimmix,barrier=card"}
  - {name: aging, gc: "genimmix,barrier=card,promotion-age=2"}
  - {name: small, gc: "genimmix,barrier=card,promotion-age=2,nursery=1M"}
  - {name: gencopy, gc: "gencopy,barrier=card,promotion-age=2"}
workloads:
  - {name: immutable, run: "@npm/immutable,small,rounds=3"}
  - {name: lodash, run: "@npm/lodash,small,rounds=8"}
  - {name: postcss, run: "@npm/postcss,small,rounds=6"}
  - {name: react, run: "@npm/react,small,rounds=6"}
seeds: 20
