// Each operation iterates over the smaller operand, which determines the order of its result.
const large = new Set([1, 2, 3, 4]);
const small = new Set([5, 4, 2]);
print(...large.union(small)); // expect: 1 2 3 4 5
print(...large.intersection(small), '|', ...small.intersection(large)); // expect: 4 2 | 4 2
print(...large.difference(small), '|', ...small.difference(large)); // expect: 1 3 | 5
print(...large.symmetricDifference(small)); // expect: 1 3 5
print(small.isSubsetOf(large), large.isSupersetOf(new Map([[1, 0]]))); // expect: false true
print(large.isDisjointFrom(small), large.isDisjointFrom(new Set([9]))); // expect: false true

print(JSON.stringify(Object.groupBy(large, (n) => n % 2))); // expect: {"0":[2,4],"1":[1,3]}
print(Map.groupBy(large, (n) => (n > 1 ? large : small)).get(large)); // expect: 2,3,4
