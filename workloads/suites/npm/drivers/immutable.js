/* global Immutable */
/* exported reduceInput, runJob, serializeResult */

function runJob(input) {
  const { Map, OrderedMap, Set } = Immutable;
  const orders = Immutable.fromJS(input);
  // `history` retains every version of the ledger; the versions share most of their structure.
  let history = Immutable.List([Map()]);
  orders.forEach((order) => {
    const path = [order.getIn(['customer', 'region']), order.getIn(['customer', 'name'])];
    const addItem = (ledger, item) =>
      ledger
        .updateIn([...path, 'cents'], 0, (sum) => sum + item.get('quantity') * item.get('cents'))
        .updateIn([...path, 'products'], Set(), (products) => products.add(item.get('product')));
    history = history.push(order.get('items').reduce(addItem, history.last()));
  });
  const topCustomers = history.last().map((customers) =>
    OrderedMap(customers)
      .sortBy((account) => -account.get('cents'))
      .take(20)
      .map((account) => account.update('products', (products) => products.toList().sort())),
  );
  const orderCountsBySize = orders
    .groupBy((order) => order.get('items').size)
    .map((group) => group.size);
  return {
    history,
    report: Map({
      best: topCustomers,
      sizes: orderCountsBySize,
      isUnchanged: orders.equals(Immutable.fromJS(input)),
    }),
  };
}

function serializeResult({ report }) {
  return JSON.stringify(report);
}

function reduceInput(orders) {
  return orders.slice(0, 200);
}
