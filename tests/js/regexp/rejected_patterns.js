// A malformed pattern throws when it is constructed.
const printError = (source, flags) => {
  try {
    print(new RegExp(source, flags));
  } catch (error) {
    print(`${error.name}: ${error.message.replace('Invalid regular expression: ', '')}`);
  }
};
printError('a**'); // expect: SyntaxError: /a**/: Nothing to repeat
printError('a', 'gg'); // expect: SyntaxError: /a/gg: Unknown, repeated or incompatible flag
printError('a', 'uv'); // expect: SyntaxError: /a/uv: Unknown, repeated or incompatible flag
printError('(?i-i:a)'); // expect: SyntaxError: /(?i-i:a)/: Invalid group
printError('(?<a>)(|(?<a>))'); // expect: SyntaxError: /(?<a>)(|(?<a>))/: Duplicate capture group name
printError('\\p{lu}', 'u'); // expect: SyntaxError: /\p{lu}/u: Invalid Unicode property
printError('[(]', 'v'); // expect: SyntaxError: /[(]/v: Invalid character in character class
printError('[a--b&&c]', 'v');
// expect: SyntaxError: /[a--b&&c]/v: Invalid set operation in character class
printError('[^\\q{ab}]', 'v');
// expect: SyntaxError: /[^\q{ab}]/v: Negated character class may contain strings
printError('\\p{RGI_Emoji}', 'u');
// expect: SyntaxError: /\p{RGI_Emoji}/u: A property of strings needs the v flag and cannot be negated
