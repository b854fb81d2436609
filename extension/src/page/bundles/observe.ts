export { installObserver } from '../observe/observer.ts';
