// The v flag, modifiers, duplicate named groups and RegExp.escape.
const findAll = (regexp, subject) => JSON.stringify(subject.match(regexp));

print(findAll(/[\p{L}--[a-z]]/gv, 'aBé1'), findAll(/[\w&&[^\d]&&\p{Lu}]/gv, 'aB1'));
// expect: ["B","é"] ["B"]
print(findAll(/[\q{abc|ab|}a]/gv, 'abcaba-'), findAll(/[\q{ab|cd}--\q{CD}]/giv, 'AB cd'));
// expect: ["abc","ab","a","",""] ["AB"]
print(findAll(/[\q{abc|ab}]c/v, 'abc'), findAll(/(?<=^[\q{a😀|😀}])b/v, 'a😀b'));
// expect: ["abc"] ["b"]
print(/^\p{RGI_Emoji}{3}$/v.test('👍🏽🇧🇪#\ufe0f\u20e3'), /\p{RGI_Emoji}/v.test('#')); // expect: true false
print(/[\q{A}--b]/iv.test('a'), /[^\P{Ll}]/iv.test('A'), /[^\P{Ll}]/iu.test('A'));
// expect: true true false
print(/a/dgimsvy.flags, /a/v.unicodeSets, /a/v.unicode, '😀'.split(/(?:)/v).length);
// expect: dgimsvy true false 1

print(findAll(/(?i:a)b/g, 'Ab AB'), findAll(/(?-i:a)b/gi, 'aB AB'), /(a)(?i:\1)/.test('aA'));
// expect: ["Ab"] ["aB"] true
print(/(?s:.)./.test('\n\n'), /(?m:^)b(?-m:$)/.test('a\nb'), /(?m-s:a$.)/s.test('a\n'));
// expect: false true false

const datePattern = /(?<year>\d{4})-(?<month>\d\d)|(?<month>\d\d)\/(?<year>\d{4})/d;
const match = datePattern.exec('03/2025');
print(JSON.stringify([match.groups, match.indices.groups]));
// expect: [{"year":"2025","month":"03"},{"year":[3,7],"month":[0,2]}]
print('03/2025'.replace(datePattern, '$<year>.$<month>')); // expect: 2025.03
print(findAll(/(?:(?<x>a)|(?<x>b))\k<x>/g, 'ab aa bb')); // expect: ["aa","bb"]

print(RegExp.escape('a1.b-c /\n\u2028\ud800😀_')); // expect: \x611\.b\x2dc\x20\/\n\u2028\ud800😀_
try {
  RegExp.escape(1);
} catch (error) {
  print(error.name); // expect: TypeError
}
