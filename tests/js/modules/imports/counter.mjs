export let count = 0;
export function increment() {
  count++;
  return this;
}
export const { first, ...others } = { first: 1, second: 2 };
export default class {}
const hidden = 'renamed';
export { hidden as 'string name' };
