const getResultOrErrorName = (action) => {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
};
const formatValues = (...values) => JSON.stringify(values);
print(
  formatValues('a,b,,c'.split(','), 'abc'.split('', 2), ''.split(''), ''.split(','), 'ab'.split()),
);
// expect: [["a","b","","c"],["a","b"],[],[""],["ab"]]
print(formatValues('x'.padStart(6, 'ab€'), 'x'.padEnd(3), 'ab'.repeat(3), ' \ufeffa b\n'.trim()));
// expect: ["ab€abx","x  ","ababab","a b"]
print('abcabc'.lastIndexOf('bc'), 'abc'.lastIndexOf('', 1), 'a€c'.indexOf('c'), 'abc'.at(-1));
// expect: 4 1 2 c
print('abcdef'.substr(-3, 2), 'abcdef'.substring(4, 1), 'abcdef'.slice(-2), 'a'.charCodeAt(1));
// expect: de bcd ef NaN
print('aXbX'.replaceAll('X', "[$`|$&|$'|$$|$1]"), 'ab'.replaceAll('', '-'));
// expect: a[a|X|bX|$|$1]b[aXb|X||$|$1] -a-b-
print('straße ǆ ÿ'.toUpperCase(), 'ΟΔΟΣ İ'.toLowerCase(), escape('a\ud800b'.toUpperCase()));
// expect: STRASSE Ǆ Ÿ οδος i̇ A%uD800B
print(escape('Å'.normalize('NFD')), 'ﬁ'.normalize('NFKC'), [...'a😀'].length);
// expect: A%u030A fi 2
print(['b', 'A', 'a', 'é', 'e', 'E', '_', '10', '9', 'f'].sort((a, b) => a.localeCompare(b)));
// expect: _,10,9,a,A,b,e,E,é,f
print(encodeURIComponent('a b/€😀'), decodeURI('%41%2F%E2%82%AC'), unescape('%u20AC%4'));
// expect: a%20b%2F%E2%82%AC%F0%9F%98%80 A%2F€ €%4
print(
  getResultOrErrorName(() => decodeURI('%C0%80')),
  getResultOrErrorName(() => encodeURI('\ud800')),
);
// expect: URIError URIError
print(
  getResultOrErrorName(() => 'a'.includes(/a/)),
  getResultOrErrorName(() => 'a'.repeat(-1)),
);
// expect: TypeError RangeError
print(getResultOrErrorName(() => 'a'.localeCompare('b', 'de'))); // expect: TypeError

// padStart() converts its receiver and each argument exactly once, from left to right.
const conversionOrder = [];
const makeLoggingValue = (value) => ({ toString: () => (conversionOrder.push(value), value) });
print(
  String.prototype.padStart.call(
    makeLoggingValue('x'),
    makeLoggingValue('3'),
    makeLoggingValue('-'),
  ),
  conversionOrder,
);
// expect: --x x,3,-
print(escape('\u0345Σ A\u0345Σ AΣ.b 𐐀Σ'.toLowerCase()), 'ŉﬁ𐐨'.toUpperCase());
// expect: %u0345%u03C3%20a%u0345%u03C2%20a%u03C3.b%20%uD801%uDC28%u03C2 ʼNFI𐐀
