export { restate } from '../agent/current-values.ts';
