// Generated sources with tens of thousands of operands or variables, or thousands of branches.
// stress: off

const repeatSource = (count, makeFragment, separator) =>
  Array.from({ length: count }, (_, i) => makeFragment(i)).join(separator);
const evaluateBody = (body) => Function('x', body)(1);

print(evaluateBody(`return [${repeatSource(70000, () => 'x', ',')}].length`)); // expect: 70000
print(evaluateBody(`return Object.keys({${repeatSource(70000, (i) => `k${i}: x`, ',')}}).length`));
// expect: 70000
print(evaluateBody(`return ${repeatSource(70000, () => 'x', '+')}`)); // expect: 70000
print(evaluateBody(`return \`${repeatSource(70000, () => '${x}', '')}\`.length`)); // expect: 70000
print(
  evaluateBody(
    `${repeatSource(3000, (i) => `if (x === ${-i}) return 0;`, 'else ')} else return 'last'`,
  ),
);
// expect: last
print(
  evaluateBody(
    `${repeatSource(60000, (i) => `var v${i} = x;`, '')} return ${repeatSource(60000, (i) => `v${i}`, '+')}`,
  ),
); // expect: 60000
