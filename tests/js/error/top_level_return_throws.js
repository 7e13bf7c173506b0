await null;
if (globalThis.absent) return 1;
throw new RangeError('after await'); // expect error: RangeError: after await
