const getResultOrErrorName = (action) => {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
};
const roundTripJson = (text) => JSON.stringify(JSON.parse(text));
print(roundTripJson('[{"a":1,"b":2},{"a":3},{"a":4,"c":5},{"a":6,"c":7,"d":8},{"c":9,"a":0},{}]'));
// expect: [{"a":1,"b":2},{"a":3},{"a":4,"c":5},{"a":6,"c":7,"d":8},{"c":9,"a":0},{}]
print(roundTripJson('{"b":1,"2":2,"b":3,"1":4,"__proto__":5,"\\u0062":6}'));
// expect: {"1":4,"2":2,"b":6,"__proto__":5}
print(roundTripJson(' [ -0, 1e3, 0.5, 12345678901, -7, "\\u20ac\\n\\/", "€", true, null ] '));
// expect: [0,1000,0.5,12345678901,-7,"€\n/","€",true,null]
print(roundTripJson('[{"a":{"a":{"x":1}},"b":1},{"a":{"b":{"y":2}},"b":2}]'));
// expect: [{"a":{"a":{"x":1}},"b":1},{"a":{"b":{"y":2}},"b":2}]
for (const text of ['', '01', '1.', '[1,]', '{"a"}', '"\t"', '"\\x"', 'nul', '1 2', '[1}', '"a']) {
  if (getResultOrErrorName(() => JSON.parse(text)) !== 'SyntaxError')
    print('expected a SyntaxError for', text);
}
print(
  JSON.stringify(
    JSON.parse('{"a":[1,2],"b":3}', (key, value) =>
      value === 1 || value === 3 ? undefined : value,
    ),
  ),
);
// expect: {"a":[null,2]}

const wideObject = Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`k${i}`, i]));
print(roundTripJson(JSON.stringify(wideObject)) === JSON.stringify(wideObject)); // expect: true
