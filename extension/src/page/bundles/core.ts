// What the runner puts in every frame before the page's own scripts. Keep it small: each navigation parses it.
export { installAgent } from '../agent/agent.ts';
