// Lets the recorder ask the hooks about the page's timers and requests.
import type { Activity } from '../page/activity/track.ts';
import { openChannel } from './channel.ts';
import type { HookCall, HookEvent } from './protocol.ts';

/** The recorder's end: the page world's activity, as if it were here. Without hooks the page seems idle. */
export function connectHooks(onEvent: (event: HookEvent) => void): Activity {
  const channel = openChannel<HookCall, HookEvent>('recorder');
  let answer: unknown;
  channel.onMessage = (event) => (event.type === 'answer' ? void (answer = event.value) : onEvent(event));
  function call<Method extends keyof Activity>(
    method: Method,
    ...args: number[]
  ): ReturnType<Activity[Method]> | undefined {
    answer = undefined;
    channel.send({ method, args });
    return answer as ReturnType<Activity[Method]> | undefined;
  }
  return {
    mark: (origin, forMs) => call('mark', origin, ...(forMs ? [forMs] : [])),
    cause: () => call('cause') ?? { origin: 0, via: 'input' },
    isInLoop: () => call('isInLoop') ?? false,
    pending: () => call('pending') ?? [],
    streams: () => call('streams') ?? [],
    loops: () => call('loops') ?? [],
    randomValues: () => call('randomValues') ?? [],
    stop: () => call('stop'),
  };
}
