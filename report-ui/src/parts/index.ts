// The components that the report shares with the side panel and the leaderboard.
export { coloursIn, Swatch, WithSwatches } from './colours.tsx';
export { Brand, Icon, type IconName, Logo } from './icons.tsx';
export { Note, type Tone } from './note.tsx';
export { Section } from './section.tsx';
export { Headline, Mark } from './verdict.tsx';
export { counted, duration, runCommand } from './format.ts';
export { FailureDetails } from '../spec/failure-details.tsx';
export { Picture } from '../spec/picture.tsx';
export { ImageSources } from '../spec/image-sources.ts';
