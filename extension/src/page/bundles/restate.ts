export { restate } from '../observe/restate.ts';
