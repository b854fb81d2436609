// Keeps a replay from sending its journey's writes again, for a command that has neither `reset` nor `allowWrites`.
import { createMask, holdsValue } from '@witness/shared-schema/secrets';
import { maskOf } from '../replay/page-secrets.ts';
import type { BrowserContext, Request } from 'playwright-core';
import { NO_CONTENT } from '../replay/network/cdp-interceptor.ts';
import { isSocketWrite, isWrite } from '../replay/network/is-write.ts';
import { withoutQuery } from '../replay/network/request-guard.ts';
import type { ReplayHooks } from '../replay/options.ts';
import { ignoreIfPageGone } from '../replay/page-gone.ts';
import { NAVIGATIONS } from '../replay/step-run.ts';
import { isOnOrigin } from '../spec/address.ts';
import { startsGesture } from '../spec/gestures.ts';
import type { LoadedSpec } from '../spec/loaded-spec.ts';

/** Pictures, scripts and the like are no writes, whatever their names say. */
const DATA_TYPES = new Set(['document', 'fetch', 'xhr', 'ping', 'other']);

/** The options of the commands that replay a journey several times. */
export interface RepeatOptions {
  /** A shell command that resets the app's data before each replay. With it, the journey's writes are sent. */
  reset?: string;
  /** Send the journey's writes in every replay, with no reset between them. */
  allowWrites?: boolean;
  /** Answer data requests from the HAR file beside the spec, and send none to a server. */
  offline?: boolean;
}

/** The journey changes data, and the command was not told how to repeat that. */
export class WritesRefused extends Error {
  /** Such as `POST http://localhost:3000/orders (step 4)`. */
  readonly writes: string[];

  constructor(name: string, writes: string[]) {
    const next =
      'Pass --reset COMMAND to restore the data before each replay, --allow-writes to repeat them as they are, or --offline to use the saved network.';
    super(`${name} has writes that each replay would repeat: ${writes.join(', ')}. ${next}`);
    this.writes = writes;
  }
}

/**
 * Adds to `hooks` a route that holds back each write, and tells `onWrite` of it. What a page sends before the first
 * input is not the journey's. A socket message can't be held back, so it is told of once it has been sent.
 */
export function holdingWrites(loaded: LoadedSpec, hooks: ReplayHooks, onWrite: (write: string) => void): ReplayHooks {
  let redact = createMask();
  let input: { number: number; circumstances: string } | undefined;
  const tell = (what: string): void => onWrite(redact(`${what} (step ${input?.number})`));

  function writes(request: Request, base: string | undefined): boolean {
    const url = request.url();
    const isToServedFolder = loaded.spec.serve !== undefined && base !== undefined && isOnOrigin(url, base);
    if (!input || isToServedFolder || !DATA_TYPES.has(request.resourceType())) return false;
    const body = request.postData() ?? '';
    const { circumstances } = input;
    return isWrite({
      method: request.method(),
      url,
      body,
      hasSecret: holdsValue(body, Object.values(loaded.secrets)),
      circumstances,
    });
  }

  async function watch(context: BrowserContext, base: string | undefined): Promise<void> {
    context.on('page', (page) =>
      page.on('websocket', (socket) =>
        socket.on('framesent', ({ payload }) => {
          if (input && isSocketWrite(payload.toString())) tell(`a message to ${withoutQuery(socket.url())}`);
        }),
      ),
    );
    await context.route('**', async (route, request) => {
      if (!writes(request, base)) return route.fallback().catch(ignoreIfPageGone);
      // No page reads the answer to a beacon, so the replay goes on without it.
      if (request.resourceType() !== 'ping') tell(`${request.method()} ${withoutQuery(request.url())}`);
      await route.fulfill({ status: NO_CONTENT }).catch(ignoreIfPageGone);
    });
  }

  return {
    ...hooks,
    async onContext(context, app) {
      redact = maskOf(context);
      await watch(context, app.base);
      await hooks.onContext?.(context, app);
    },
    async beforeStep(view) {
      await hooks.beforeStep?.(view);
      const { step, index } = view;
      if (!startsGesture(step) || (!input && NAVIGATIONS.has(step.action))) return;
      const path = URL.parse(view.page()?.url() ?? '')?.pathname;
      input = { number: index + 1, circumstances: `${path} ${'selector' in step ? step.selector : ''}` };
    },
  };
}
