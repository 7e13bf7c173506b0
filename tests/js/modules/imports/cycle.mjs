import { hoisted, late, readConstant } from '../cycle.js';

export const observations = [hoisted()];
for (const read of [() => late, readConstant]) {
  try {
    observations.push(read());
  } catch (error) {
    observations.push(error.name);
  }
}
export const readLate = () => late;
