// import() in a script, with literal and computed names.
const describeFailure = (promise) => promise.catch((error) => `${error}`.slice(0, 60));

(async () => {
  const namespace = await import('./imports/counter.mjs');
  const name = './imports/index.mjs';
  print((await import(name)).counter === namespace); // expect: true
  const language = 'en';
  console.log(await import(`./imports/locale-${language}.mjs`));
  // expect: [Object: null prototype] { greeting: 'hello' }

  print(await describeFailure(import('./imports/throws.mjs'))); // expect: RangeError: from a module
  print(await describeFailure(import('./imports/throws.mjs'))); // expect: RangeError: from a module
  print(await describeFailure(import(['.', 'imports', 'sibling.mjs'].join('/'))));
  // expect: Error: cannot import './imports/sibling.mjs': it was not amo
})();
