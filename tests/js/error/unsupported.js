print(typeof Intl, typeof Atomics); // expect: undefined undefined
new Intl.Collator(); // expect error: Intl is not supported
