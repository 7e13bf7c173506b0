const formatValues = (...values) => JSON.stringify(values);
const runMethods = () => [
  'a1b22'.replace(/(?<digits>\d+)/g, '<$<digits>$1$2$&>'),
  'a1b22'.replace(/(\d)(x)?/g, (...args) => args.slice(0, 4).join()),
  'a😀'.replace(/(?:)/gu, '-'),
  'a1b22'.match(/\d*/g),
  'a1b22c'.split(/(\d)/, 4),
  'abc'.split(/(?:)/),
  'abc'.search(/c/y),
  [...'a1b2'.matchAll(/\d/g)].map((match) => match.index),
];
const fastPathResult = formatValues(runMethods());
print(fastPathResult);
// expect: [["a<11$21>b<2222$222>","a1,1,,1b2,2,,32,2,,4","-a-😀-",["","1","","22",""],["a","1","b","2"],["a","b","c"],-1,[1,3]]]

// Replacing `exec` forces the specification's generic algorithms, which must give the same results.
const originalExec = RegExp.prototype.exec;
let execCallCount = 0;
RegExp.prototype.exec = function (subject) {
  execCallCount++;
  return originalExec.call(this, subject);
};
print(formatValues(runMethods()) === fastPathResult, execCallCount); // expect: true 30
RegExp.prototype.exec = originalExec;

const stickyPattern = /a/y;
print(
  stickyPattern.test('aab'),
  stickyPattern.test('aab'),
  stickyPattern.lastIndex,
  stickyPattern.test('aab'),
  stickyPattern.lastIndex,
);
// expect: true true 2 false 0
const { indices } = /(?<x>b)(c)?/d.exec('ab');
print(formatValues(indices, indices.groups), new RegExp('a/\n[/]', 'ymg'));
// expect: [[[1,2],[1,2],null],{"x":[1,2]}] /a\/\n[/]/gmy
'left 12-34 right'.replace(/(\d+)-(\d+)/, '');
print(
  formatValues(RegExp.$1, RegExp.$2, RegExp.$3, RegExp.lastMatch, RegExp.leftContext, RegExp["$'"]),
);
// expect: ["12","34","","12-34","left "," right"]

// Uses 2500 distinct patterns, more than the cache's capacity.
let matchCount = 0;
for (let i = 0; i < 5000; i++) matchCount += new RegExp(`^x${i % 2500}$`).test(`x${i % 2500}`);
print(matchCount); // expect: 5000
