// What a snapshot and a node are before anything has been read.
import type { SnapshotNode } from '@witness/shared-schema/evidence';
import { focusedElement } from '../dom/tree.ts';
import { idOf, type LiveSnapshot } from './live-snapshot.ts';
import { runningTime } from '../dom/running-time.ts';

export const UNREAD: Omit<SnapshotNode, 'id' | 'tag'> = {
  attributes: {},
  parts: [],
  breaksText: true,
  box: { x: 0, y: 0, width: 0, height: 0 },
  isOnScreen: false,
  isHoverOnly: false,
  styles: {},
  layout: {},
  pseudo: {},
  states: {},
  isUnread: true,
};

export function emptySnapshot(): LiveSnapshot {
  const focused = focusedElement();
  return {
    document: performance.timeOrigin,
    nodes: {},
    url: '',
    title: '',
    locale: document.documentElement?.lang || navigator.language,
    focused: focused ? idOf(focused) : undefined,
    takenAt: runningTime(),
    isSampled: false,
    unfinished: [],
    elements: new Map(),
    shadowRoots: [],
  };
}
