// A script with a top-level return is the body of an async function, and its result is printed.
var local = 1;
print('local' in globalThis); // expect: false
const value = await new Promise((resolve) => setTimeout(resolve, 5, 41));
setTimeout(print, 1, 'timer');
return { sum: value + local }; // expect: { sum: 42 }
// expect: timer
