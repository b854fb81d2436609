export { installObserver } from '../agent/observer.ts';
