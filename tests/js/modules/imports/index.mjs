export * from './counter.mjs';
export * as counter from '../imports/counter.mjs';
export { default as Anonymous, count as total } from './counter.mjs';
