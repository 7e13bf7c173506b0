// ECMAScript's matching semantics. Each pattern runs on a Latin-1 and a UTF-16 subject.
const runPattern = (regexp, subject) => {
  const utf16Subject = `${subject}${' '.repeat(300)}€`.slice(0, subject.length);
  const results = new Set([subject, utf16Subject].map((text) => JSON.stringify(regexp.exec(text))));
  return [...results].join(' or ');
};
print(runPattern(/(z)((a+)?(b+)?(c))*/, 'zaacbbbcac'), runPattern(/(?:(a)|(b))+/, 'ab'));
// expect: ["zaacbbbcac","z","ac","a",null,"c"] ["ab",null,"b"]
print(
  runPattern(/(a*)*/, 'b'),
  runPattern(/(a*)?/, 'b'),
  runPattern(/(|a)+/, 'aa'),
  runPattern(/(?:a*?)*/, 'aa'),
);
// expect: ["",null] ["",null] ["aa","a"] ["aa"]
print(
  runPattern(/(?:(a)|b)*\1c/, 'abc'),
  runPattern(/\1(a)/, 'aa'),
  runPattern(/(a\1?){2}/, 'aaa'),
);
// expect: ["abc",null] ["a","a"] ["aa","a"]
print(
  runPattern(/(?:(?=(a))a|b)+/, 'ab'),
  runPattern(/(?!(a))\1b/, 'b'),
  runPattern(/(?=(a))*/, 'a'),
);
// expect: ["ab",null] ["b",null] ["",null]
print(
  runPattern(/a$/, 'a\n'),
  runPattern(/^b$/m, 'a\rb\u2028'),
  runPattern(/a.b/, 'a\rb'),
  runPattern(/a.b/s, 'a\rb'),
);
// expect: null ["b"] null ["a\rb"]
print(
  escape(/\s+/.exec('\x85\xa0\ufeff\v')),
  runPattern(/[^]/, '\n'),
  runPattern(/[]/, 'a'),
  runPattern(/\w/, 'é'),
);
// expect: %A0%uFEFF%0B ["\n"] null null
print(
  runPattern(/k/i, '\u212a'),
  runPattern(/k/iu, '\u212a'),
  runPattern(/[à-ÿ]/i, 'Ÿ'),
  runPattern(/(é)\1/i, 'éÉ'),
);
// expect: null ["K"] ["Ÿ"] ["éÉ","é"]
print(
  runPattern(/^.$/u, '😀'),
  runPattern(/^.$/, '😀'),
  runPattern(/^.$/u, '\ud83d'),
  runPattern(/\ude00/u, '😀'),
);
// expect: ["😀"] null ["\ud83d"] null
print(
  runPattern(/[😀-😎]+/u, 'a😁😂'),
  runPattern(/\p{Lu}\P{L}/u, 'aÉ1'),
  runPattern(/\p{Script=Greek}/u, 'aβ'),
);
// expect: ["😁😂"] ["É1"] ["β"]
print(
  runPattern(/(?<=\$|EUR )\d+/, 'EUR 12'),
  runPattern(/(?<!a{1,3}b?)c./, 'abc1 c2'),
  runPattern(/(?<=.)b/u, '😀b'),
);
// expect: ["12"] ["c2"] ["b"]
print(
  runPattern(/\8\07\c{1,/, '8\x07\\c{1,'),
  runPattern(/[\d-x]+\k/, '1-xk'),
  runPattern(/a{,2}]/, 'a{,2}]'),
);
// expect: ["8\u0007\\c{1,"] ["1-xk"] ["a{,2}]"]
print(
  runPattern(/(?<=\w+\.)\d/, '.1 a.2'),
  runPattern(/\p{sc=Grek}\p{scx=Latin}\p{Emoji}/u, 'βa😀'),
);
// expect: ["2"] ["βa😀"]
print(new RegExp('[\\p{P}\\p{S}]'.repeat(100), 'u').test('€😀'.repeat(50))); // expect: true
print(
  runPattern(/(?:a|bc){1,10}/, 'abc'.repeat(9)),
  runPattern(/^(?:(ab?){0,9}?x)+$/, `ax${'a'.repeat(10)}x`),
);
// expect: ["abcabcabcabcabc"] null
print(runPattern(/(?:[ab]c|[de]f){0,999}g(?:[ab]c|[de]f){2,9999}/, 'acgdfbc')); // expect: ["acgdfbc"]
print(runPattern(/(?<=key:\s*)\w+/, 'a key:   b'), runPattern(/(?<!^(?:ab|c)*)d./, 'abcd1 d2'));
// expect: ["b"] ["d2"]

// Backreferences compare canonicalized characters.
print(runPattern(/(s)\1/i, 's\u017f'), /(\u{10400})\1/iu.test('\u{10400}\u{10428}'));
// expect: null true
print(/(\ud83d)\1/u.test('\ud83d😀'), /(?<=\1(\ude00))$/u.test('😀\ude00')); // expect: false false
print(/\p{scx=Common}/u.test('\u0640'), /\p{Bidi_Mirrored}/u.test('\u2211')); // expect: false true
print(/\p{CWKCF}/u.test('A'), /\P{Lu}/iu.test('A'), /\P{Lu}/iv.test('A')); // expect: true true false
print(/\W/iu.test('ſ'), /a\b/iu.test('aſ'), /a\b/i.test('aſ')); // expect: false false true

// A lookbehind matches from right to left.
print(runPattern(/(?<=(a+))b/, 'aab'), runPattern(/(?<=(\d+)(\d+))$/, '1053'));
// expect: ["b","aa"] ["","1","053"]
print(runPattern(/(?<=\1(ab))c/, 'abc ababc'), runPattern(/(?<=(?=(.))(?:a*)*)b/, 'aab'));
// expect: ["c","ab"] ["b","a"]

// Empty iterations, and captures in loops.
print(runPattern(/(a*)+\1/, 'aa'), runPattern(/(?:(?=(a)?).)*/, 'ab'));
// expect: ["aa","a"] ["ab",null]
print(runPattern(/(?:x?(?:(a*)|b)y?)*/, 'xyy'), runPattern(/(a|){3}b/, 'ab'));
// expect: ["xyy",""] ["ab",""]

// No search shortcut skips a match.
print(runPattern(/(a+)b\1$/, 'aaba'), runPattern(/a{1,2}b/, 'aaab'), runPattern(/\b\w+!/, 'a b!'));
// expect: ["aba","a"] ["aab"] ["b!"]
print(runPattern(/(^|[^\\])"end/, '\\"end x"end'), runPattern(/.{1,2}xy/u, '😀😀😀xy'));
// expect: ["x\"end","x"] ["😀😀xy"]
print('a😀'.replace(/\B/gu, '|'), runPattern(/[^"]*?"$/, 'a"b"')); // expect: a😀| ["b\""]
print(runPattern(/abc|xbd/i, 'abd xbc XbD'), runPattern(/[ab]{2}c?[de]/, 'abcc bad'));
// expect: ["XbD"] ["bad"]
print(runPattern(/ask/iu, '- Aſ\u212a'), runPattern(/ſ\u212ay/iu, '- sKy'));
// expect: ["AſK"] ["sKy"]
print(runPattern(/[a😀][b😀][cd]/u, '--😀😀c'), runPattern(/([ab]+)\1[cd][ef]/, '-ababce'));
// expect: ["😀😀c"] ["ababce","ab"]
