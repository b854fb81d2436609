import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { installHooks } from '../hooks/install.ts';

// No global name: this runs in the page's own world.
export default defineUnlistedScript({ globalName: false, main: () => installHooks() });
