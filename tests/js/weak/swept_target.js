// WeakRef.prototype.deref never returns an object whose property keys an atom sweep has freed.
const weakRef = new WeakRef({});
weakRef.deref()[`lost${'key'}`] = 1;
Object.setPrototypeOf(weakRef.deref(), null)[`other${'key'}`] = 2;
setTimeout(() => {
  for (let i = 0; i < 20000; i++) Object.create(null)[`temporary ${i}`] = i;
  print(weakRef.deref()); // expect: undefined
});
