// Prints the recipes of @octane (see analysis/suites/recipe.h). Octane is no longer developed, and
// has no list of each program's files, so they are listed here.
/* global BenchmarkSuite */

// `runsPerRound[i]` is the number of runs of a program's benchmark i in each round. `setupCode` runs
// before the benchmarks. `checkCode` runs after them, for a program with no check of its own.
const programs = [
  {
    name: 'box2d',
    rounds: 8,
    // box2d discards its world, so capture that. The expected sum is that of Node.js, and
    // toFixed(4) tolerates last-bit differences in Math.sin and Math.cos.
    setupCode: `var lastWorld, makeWorld = MakeNewWorld;
MakeNewWorld = function () { return lastWorld = makeWorld(); };`,
    checkCode: `var positionSum = 0;
for (var body = lastWorld.GetBodyList(); body; body = body.GetNext())
  positionSum += Math.abs(body.GetPosition().x) + body.GetPosition().y;
if (positionSum.toFixed(4) !== '377.1161') throw new Error('wrong positionSum: ' + positionSum);`,
  },
  { name: 'code-load', rounds: 100 },
  { name: 'crypto', rounds: 4, runsPerRound: [16, 1] },
  { name: 'deltablue', rounds: 120 },
  { name: 'earley-boyer', rounds: 2, runsPerRound: [25, 2] },
  { name: 'gbemu', rounds: 2, files: ['gbemu-part1', 'gbemu-part2'] },
  { name: 'mandreel', rounds: 1 },
  { name: 'navier-stokes', rounds: 15, smallRounds: 15 }, // it checks its output at frame 15
  { name: 'pdfjs', rounds: 3 },
  { name: 'raytrace', rounds: 16 },
  { name: 'regexp', rounds: 8 },
  { name: 'richards', rounds: 200 },
  { name: 'splay', rounds: 250 },
  {
    name: 'typescript',
    rounds: 1,
    files: ['typescript', 'typescript-input', 'typescript-compiler'],
  },
  {
    name: 'zlib',
    rounds: 1,
    files: ['zlib', 'zlib-data'],
    setupCode: 'var read;', // its start-up code refers to this function of a shell
  },
];

// The source of this function ends every workload.
function runOctaneProgram(roundCount, runsPerRound) {
  BenchmarkSuite.ResetRNG();
  BenchmarkSuite.suites[0].benchmarks.forEach((benchmark, index) => {
    benchmark.Setup();
    for (let run = 0; run < roundCount * (runsPerRound[index] ?? 1); run++) benchmark.run();
    benchmark.TearDown();
  });
}

function createRecipe(program) {
  const { name, rounds, smallRounds = 1, runsPerRound = [], files = [name] } = program;
  const { setupCode = '', checkCode = '' } = program;
  return {
    name,
    summary: `Octane's ${name}, with a fixed amount of work`,
    parts: [
      ...['base', ...files].map((file) => ({ script: `${file}.js` })),
      `${setupCode}
(${runOctaneProgram})(gclab.size('rounds', ${rounds}, ${smallRounds}), [${runsPerRound}]);
${checkCode}
print('passed');\n`,
    ],
  };
}

print(JSON.stringify(programs.map(createRecipe)));
