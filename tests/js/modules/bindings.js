// Every form of import and export refers to the same live binding.
import Anonymous, { count, increment, 'string name' as renamed } from './imports/counter.mjs';
import * as index from './imports/index.mjs';

increment();
print(index.increment() === index, index.absent); // expect: true undefined
print(count, index.count, index['total'], index.counter.count, eval('count')); // expect: 2 2 2 2 2
print(Anonymous.name, index.Anonymous === Anonymous, renamed); // expect: default true renamed
print(Object.keys(index));
// expect: Anonymous,count,counter,first,increment,others,string name,total
print(Reflect.set(index, 'count', 0), Object.isSealed(index), index[Symbol.toStringTag]);
// expect: false true Module

var local = 1;
print(this, 'local' in globalThis, import.meta.url, import.meta.main);
// expect: undefined false file:///bindings.js true
eval('count = 0'); // expect error: TypeError: Assignment to constant variable
