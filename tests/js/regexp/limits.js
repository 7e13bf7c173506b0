// Patterns and subjects work up to each limit, and past it throw an error that names the limit.
// stress: off
const printError = (action) => {
  try {
    print(action());
  } catch (error) {
    print(`${error.name}: ${error.message.split(': ').at(-1)}`);
  }
};
const nestGroups = (depth) => new RegExp('('.repeat(depth) + 'a' + ')?'.repeat(depth));

print(/^.{0,70000}$/.test('a'.repeat(70000)), /^.{0,70000}$/.test('a'.repeat(70001)));
// expect: true false
print(/^(?:ab|c){20000}$/.test('abc'.repeat(10000))); // expect: true
print(nestGroups(1000).exec('a')[1000]); // expect: a
print(new RegExp('(.)'.repeat(32767)).exec('ab'.repeat(16384))[32767]); // expect: a
print(/^(a|ab)*$/.exec('ab'.repeat(100000))[1]); // expect: ab
print(/(?:B{0}|(?=(a))){2333333333,}\1$/.exec('a')); // expect: a,a

printError(() => nestGroups(1001));
// expect: SyntaxError: Groups and classes are nested more than 1000 deep
printError(() => new RegExp('['.repeat(1e5), 'v'));
// expect: SyntaxError: Groups and classes are nested more than 1000 deep
printError(() => new RegExp('()'.repeat(32768))); // expect: SyntaxError: More than 32767 captures
printError(() => new RegExp('a'.repeat(2 ** 20 + 1)));
// expect: SyntaxError: The pattern is longer than 2^20 code units
