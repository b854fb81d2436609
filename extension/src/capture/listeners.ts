// The type of the event listeners that each part of the recorder provides.

type Events = WindowEventMap;

/** What a part of the recorder does on each event. It is given only input that the person made. */
export type Listeners = { [Type in keyof Events]?: (event: Events[Type]) => void };
