/* global _ */
/* exported reduceInput, runJob, serializeResult */

function runJob(orders) {
  const copy = _.cloneDeep(orders);
  const lines = _.flatMap(copy, ({ customer, items }) =>
    items.map((item) => _.assign({ total: item.quantity * item.cents }, item, customer)),
  );
  const regions = _(lines)
    .groupBy((line) => _.camelCase(line.region))
    .mapValues((group) => ({
      total: _.sumBy(group, 'total'),
      customers: _.uniqBy(group, 'name').length,
      best: _.map(_.orderBy(group, ['total', 'product'], ['desc', 'asc']).slice(0, 5), 'product'),
    }))
    .value();
  const latestOrderIds = _.reduce(
    copy,
    (merged, { id, customer }) => _.merge(merged, { [customer.name]: { [customer.region]: id } }),
    {},
  );
  const products = _(lines).countBy('product').toPairs().sortBy([1, 0]).chunk(10).value();
  return { regions, latest: latestOrderIds, products, isUnchanged: _.isEqual(copy, orders) };
}

function serializeResult(report) {
  return JSON.stringify(report);
}

function reduceInput(orders) {
  return orders.slice(0, 200);
}
