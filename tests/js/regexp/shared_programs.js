// Patterns with equal sources share a program only if their flags are equal too.
const testFlags = (flags) => `${new RegExp('^b', flags).test('a\nB')}`;
print(['', 'i', 'm', 'im', 'imy', 'im', ''].map(testFlags).join());
// expect: false,false,false,true,false,true,false

// Recompiling a RegExp changes neither its copies nor the literal that created it.
const createLiteral = () => /a/g;
const original = createLiteral();
const copy = new RegExp(original);
original.compile('b', 'i');
print(original.test('B'), copy.test('a'), createLiteral().test('a'), new RegExp(original, '').test('B'));
// expect: true true true false

// The last match outlives its RegExp.
new RegExp('(x+)y').test('axxy');
gc();
print(RegExp.$1, RegExp.leftContext); // expect: xx a
