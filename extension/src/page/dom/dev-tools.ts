// Tells the badges, toolbars and error overlays that a dev server adds to a page. The app's users never see them.

/** Those of Next.js, Astro, Nuxt and Vue. */
const DEV_TOOLS = 'nextjs-portal, astro-dev-toolbar, #nuxt-devtools-container, #__vue-devtools-container__';

/** Whether this is the outermost element of such a tool. */
export const isDevTool = (element: Element): boolean => element.matches(DEV_TOOLS);
