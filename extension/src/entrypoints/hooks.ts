// Entry point of the script that runs in the page's own world.
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { installHooks } from '../hooks/install.ts';

// No global name: this runs in the page's own world.
export default defineUnlistedScript({ globalName: false, main: () => installHooks() });
