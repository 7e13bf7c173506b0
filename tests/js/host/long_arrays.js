// console.log allocates in proportion to the elements that it prints, not to the array's length.
const longArray = new Uint8Array(1000000);
const initialAllocatedBytes = gclab.stats().allocated_bytes;
console.log([[[longArray]]]); // expect: [ [ [ [Uint8Array] ] ] ]
print(gclab.stats().allocated_bytes - initialAllocatedBytes < 100000); // expect: true
