// A heap of configurable size: orders with line items, strings and closures, and a Map keyed by
// order. Replaces random orders, then runs one full collection between the output lines "start" and
// "end".
'use strict';

const orderCount = gclab.size('orders', 20000, 200);
let randomState = 1;

function getRandomInt(bound) {
  randomState = (randomState * 48271) % 2147483647;
  return randomState % bound;
}

function makeOrder(id) {
  const lines = Array.from({ length: 1 + getRandomInt(6) }, (_, i) => ({
    item: `item ${id}/${i}`,
    price: i / 8,
  }));
  return { id, lines, computeTotal: () => lines.reduce((sum, line) => sum + line.price, 0) };
}

var orders = Array.from({ length: orderCount }, (_, id) => makeOrder(id));
var updateIndexByOrder = new Map();
for (let i = 0; i < orderCount; i++) {
  const id = getRandomInt(orderCount);
  updateIndexByOrder.delete(orders[id]);
  orders[id] = makeOrder(id);
  if (i % 16 === 0) updateIndexByOrder.set(orders[id], i);
}

print('start');
gc();
print('end');
print(orders.reduce((sum, order) => sum + order.computeTotal(), updateIndexByOrder.size));
