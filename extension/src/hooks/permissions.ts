// Tells when a page gets to use the location or notifications, which the person must have allowed.
import type { StepInput } from '@witness/shared-schema';
import { followInstances, intercept } from '../page/activity/intercept.ts';

/** Returns the undo. */
export function followPermissions(onAllowed: (step: StepInput<'allow'>) => void): () => void {
  const notifications = (globalThis.Notification ?? {}) as typeof Notification;
  const noteNotifications = (): void => {
    if (notifications.permission === 'granted') onAllowed({ action: 'allow', permission: 'notifications' });
  };
  const followPosition = (name: 'getCurrentPosition' | 'watchPosition'): (() => void) =>
    intercept(Geolocation.prototype, name, (proceed, [onPosition, ...rest]) => {
      if (typeof onPosition !== 'function') return proceed(onPosition, ...rest);
      return proceed(
        (position: GeolocationPosition) => {
          const { latitude, longitude } = position.coords;
          onAllowed({ action: 'allow', permission: 'geolocation', latitude, longitude });
          onPosition(position);
        },
        ...rest,
      );
    });

  const undo = [
    followPosition('getCurrentPosition'),
    followPosition('watchPosition'),
    intercept(notifications, 'requestPermission', (proceed, args) =>
      (proceed(...args) as Promise<unknown>).finally(noteNotifications),
    ),
    followInstances('Notification', noteNotifications),
  ];
  // A page that was allowed on an earlier visit may only look whether it is.
  addEventListener('DOMContentLoaded', noteNotifications, { once: true });
  return () => undo.toReversed().forEach((restore) => restore());
}
